import { voteWeights } from '../../beliefs/core/merits.js';
import type { Link } from '../../beliefs/core/records.js';
import { nearestBeneath } from '../../beliefs/store/links.js';
import { type Neighbourhood, neighbourhoods } from '../../beliefs/store/neighbourhoods.js';
import { conditionsOf, type StoredStatement } from '../../beliefs/store/nodes.js';
import { walkInMemory } from '../../beliefs/store/walks.js';
import { LIMITS } from '../../common/limits.js';
import type { Runner } from '../../neo4j/database.js';
import { queriesIn } from '../../neo4j/queries.js';
import { lookUp } from '../../neo4j/rows.js';
import type { View } from '../../neo4j/view.js';
import type { Opinions } from '../core/interval.js';
import type { Scene, Staged } from '../core/scene.js';

const cypher = queriesIn('explain', ['reviewTotals']);

export interface StoredStaged extends Staged {
  own: StoredStatement;
}

export function sceneOf(topId: string, beneath: readonly Neighbourhood[]): Scene<StoredStaged> {
  const statements = new Map<string, StoredStaged>();
  const links: Link[] = [];
  for (const { id, node, targets } of beneath) {
    const { held, otherwiseValidity } = node;
    statements.set(id, {
      id,
      held,
      own: node,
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
  view: View,
  beliefIds: readonly string[],
): Promise<Map<string, Neighbourhood[] | 'tooLarge'>> {
  const most = LIMITS.explainStatements;
  const cached = new Map(beliefIds.map((id) => [id, walkInMemory(view, [id], 'down', most)]));
  const walked = await nearestBeneath(
    view,
    beliefIds.filter((id) => !cached.get(id)),
    most + 1,
  );
  const taken = new Set<string>();
  const read = async (beliefId: string): Promise<[string, Neighbourhood[] | 'tooLarge']> => {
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
  runner: Runner,
  { statements }: Scene<StoredStaged>,
): Promise<Map<string, Opinions>> {
  const reviews = await lookUp<Pick<Opinions, 'verified' | 'disputed'>>(runner, cypher.reviewTotals, [
    ...statements.keys(),
  ]);
  const opinions = new Map<string, Opinions>();
  for (const { id, own } of statements.values()) {
    if (own.kind === 'BELIEF') continue;
    const { upVotes: up, downVotes: down, upExpertise = 0, downExpertise = 0, authorExpertise = 0 } = own;
    const weights = voteWeights({ votes: { up, down, upExpertise, downExpertise }, authorExpertise });
    opinions.set(id, { ...weights, verified: 0, disputed: 0, ...reviews.get(id) });
  }
  return opinions;
}
