import { reachable } from '../../common/graph.js';
import type { QueryRunner } from '../../db/database.js';
import { queriesIn } from '../../db/queries.js';
import { lookUp } from '../../db/rows.js';
import { downwards } from '../model/topology.js';
import { idsBeneath, linksFrom, nearestBeneath } from './links.js';
import type { StoredStatement } from './nodes.js';
import { allIds } from './scoring.js';

const cypher = queriesIn('debate/statements', ['hiddenAmong']);

/** Which held statements someone sees: all, or their own. The fragment `isVisible` says the same in Cypher. */
export interface VisibilityFilter {
  includeHeld: boolean;
  personId?: string;
}

export function isVisible(
  { held, authorId }: StoredStatement,
  { includeHeld, personId }: VisibilityFilter,
): boolean {
  return !held || includeHeld || (authorId !== undefined && authorId === personId);
}

async function hiddenAmong(
  runner: QueryRunner,
  ids: Iterable<string>,
  visibility: VisibilityFilter,
): Promise<Set<string>> {
  return new Set(
    visibility.includeHeld ? [] : (await lookUp(runner, cypher.hiddenAmong, [...ids], { visibility })).keys(),
  );
}

export async function allVisible(runner: QueryRunner, visibility: VisibilityFilter): Promise<Set<string>> {
  const ids = await allIds(runner);
  const hidden = await hiddenAmong(runner, ids, visibility);
  return new Set(ids.filter((id) => !hidden.has(id)));
}

/** For each statement, itself and what bears on it by way of visible statements only, the nearest first. */
async function walkVisible(
  runner: QueryRunner,
  topIds: string[],
  ids: Set<string>,
  hidden: Set<string>,
): Promise<Set<string>[]> {
  const beneath = downwards(
    await linksFrom(
      runner,
      [...ids].filter((id) => !hidden.has(id)),
    ),
  );
  return topIds.map((id) => reachable([id], beneath));
}

export async function visibleBeneath(
  runner: QueryRunner,
  id: string,
  visibility: VisibilityFilter,
): Promise<Set<string>> {
  const ids = await idsBeneath(runner, [id]);
  const hidden = await hiddenAmong(runner, ids, visibility);
  return hidden.size === 0 ? ids : ((await walkVisible(runner, [id], ids, hidden))[0] ?? ids);
}

/** Like `nearestBeneath`. Neo4j's quick walk cannot step around a statement, so one that meets a hidden one is redone. */
export async function nearestVisible(
  runner: QueryRunner,
  ids: readonly string[],
  visibility: VisibilityFilter,
  limit: number,
): Promise<Map<string, string[]>> {
  const nearest = await nearestBeneath(runner, ids, limit);
  const met = await hiddenAmong(runner, new Set([...nearest.values()].flat()), visibility);
  const redoneIds = [...nearest].flatMap(([id, near]) => (near.some((each) => met.has(each)) ? id : []));
  const all = await idsBeneath(runner, redoneIds);
  const walks = await walkVisible(runner, redoneIds, all, await hiddenAmong(runner, all, visibility));
  redoneIds.forEach((id, index) => nearest.set(id, [...(walks[index] ?? [])].slice(0, limit)));
  return nearest;
}
