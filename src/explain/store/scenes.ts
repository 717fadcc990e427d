import { voteWeights } from '../../beliefs/core/merits.js';
import { nearestBeneath } from '../../beliefs/store/links.js';
import { type Neighbourhood, neighbourhoods, walkInMemory } from '../../beliefs/store/neighbourhoods.js';
import { conditionsOf, type StoredStatement } from '../../beliefs/store/nodes.js';
import { LIMITS } from '../../common/limits.js';
import type { Runner } from '../../neo4j/database.js';
import { queriesIn } from '../../neo4j/queries.js';
import { runForRows } from '../../neo4j/rows.js';
import type { View } from '../../neo4j/view.js';
import type { Opinions } from '../core/interval.js';
import type { Scene, Staged } from '../core/scene.js';

const cypher = queriesIn('explain', ['opinions']);

export interface StoredStaged extends Staged {
  own: StoredStatement;
}

export function sceneOf(topId: string, beneath: readonly Neighbourhood[]): Scene<StoredStaged> {
  const statements = new Map<string, StoredStaged>();
  for (const { id, node } of beneath) {
    const { held, otherwiseValidity } = node;
    statements.set(id, {
      id,
      held,
      own: node,
      conditions: node.conditions && conditionsOf(node),
      otherwiseValidity,
    });
  }
  return { topId, statements, links: beneath.flatMap(({ targets }) => targets) };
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
    const ids = cached.get(beliefId)?.map(({ id }) => id) ?? walked.get(beliefId) ?? [];
    if (taken.size + ids.filter((id) => !taken.has(id)).length > most) return [beliefId, 'tooLarge'];
    for (const id of ids) taken.add(id);
    return [beliefId, cached.get(beliefId) ?? (await neighbourhoods(view, ids))];
  };
  return new Map(await Promise.all(beliefIds.map(read)));
}

interface OpinionsRow extends Record<'up' | 'down' | 'upExpertise' | 'downExpertise', number> {
  id: string;
  authorExpertise: number;
  verified: number;
  disputed: number;
}

/** Has those of the statements on which anyone has an opinion. */
export async function opinionsOn(runner: Runner, ids: readonly string[]): Promise<Map<string, Opinions>> {
  const rows = await runForRows<OpinionsRow>(runner, cypher.opinions, ids);
  return new Map(
    rows.map(({ id, authorExpertise, verified, disputed, ...votes }) => [
      id,
      { ...voteWeights({ votes, authorExpertise }), verified, disputed },
    ]),
  );
}
