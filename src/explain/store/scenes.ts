import { LIMITS } from '../../common/limits.js';
import type { QueryRunner } from '../../db/database.js';
import { queriesIn } from '../../db/queries.js';
import { lookUp } from '../../db/rows.js';
import type { GraphView } from '../../db/views.js';
import type { Link } from '../../debate/model/records.js';
import { voteWeights } from '../../debate/scoring/intrinsic-scores.js';
import { nearestBeneath } from '../../debate/store/links.js';
import { neighbourhoods, type StatementWithLinks } from '../../debate/store/neighbourhoods.js';
import { conditionsOf, type StoredStatement } from '../../debate/store/nodes.js';
import { walkInMemory } from '../../debate/store/walks.js';
import type { Opinions } from '../core/interval.js';
import type { DebateSlice, SliceNode } from '../core/slice.js';

const cypher = queriesIn('explain', ['reviewTotals']);

export interface StoredSliceNode extends SliceNode {
  intrinsic: StoredStatement;
}

export function sliceOf(topId: string, beneath: readonly StatementWithLinks[]): DebateSlice<StoredSliceNode> {
  const statements = new Map<string, StoredSliceNode>();
  const links: Link[] = [];
  for (const { id, node, targets } of beneath) {
    const { held, otherwiseValidity } = node;
    statements.set(id, {
      id,
      held,
      intrinsic: node,
      stored: node,
      conditions: node.conditions && conditionsOf(node),
      otherwiseValidity,
    });
    for (const link of targets) links.push(link);
  }
  return { topId, statements, links };
}

/** What is beneath each belief, or `tooLarge` for those that the limit leaves no room for, in their order. */
export async function beneathEach(
  view: GraphView,
  beliefIds: readonly string[],
): Promise<Map<string, StatementWithLinks[] | 'tooLarge'>> {
  const most = LIMITS.explainStatements;
  const cached = new Map(beliefIds.map((id) => [id, walkInMemory(view, [id], 'down', most)]));
  const walked = await nearestBeneath(
    view,
    beliefIds.filter((id) => !cached.get(id)),
    most + 1,
  );
  const taken = new Set<string>();
  const read = async (beliefId: string): Promise<[string, StatementWithLinks[] | 'tooLarge']> => {
    const known = cached.get(beliefId);
    if (known && beliefIds.length === 1) return [beliefId, known];
    const ids = known?.map(({ id }) => id) ?? walked.get(beliefId) ?? [];
    if (taken.size + ids.filter((id) => !taken.has(id)).length > most) return [beliefId, 'tooLarge'];
    for (const id of ids) taken.add(id);
    return [beliefId, known ?? (await neighbourhoods(view, ids))];
  };
  return new Map(await Promise.all(beliefIds.map(read)));
}

export async function opinionsIn(
  runner: QueryRunner,
  { statements }: DebateSlice<StoredSliceNode>,
): Promise<Map<string, Opinions>> {
  const reviews = await lookUp<Pick<Opinions, 'verified' | 'disputed'>>(runner, cypher.reviewTotals, [
    ...statements.keys(),
  ]);
  const opinions = new Map<string, Opinions>();
  for (const { id, intrinsic } of statements.values()) {
    if (intrinsic.kind === 'BELIEF') continue;
    const {
      upVotes: up,
      downVotes: down,
      upExpertise = 0,
      downExpertise = 0,
      authorExpertise = 0,
    } = intrinsic;
    const weights = voteWeights({ votes: { up, down, upExpertise, downExpertise }, authorExpertise });
    opinions.set(id, { ...weights, verified: 0, disputed: 0, ...reviews.get(id) });
  }
  return opinions;
}
