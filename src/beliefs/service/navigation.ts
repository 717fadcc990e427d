import type { Call } from '../../api/call.js';
import { byId, compareText, groupBy } from '../../common/collections.js';
import { badInput } from '../../common/errors.js';
import { checkFirst } from '../../common/paging.js';
import type { Runner } from '../../neo4j/database.js';
import type { Link } from '../core/records.js';
import { waysDown } from '../core/topology.js';
import { idsAbove, linksFrom } from '../store/links.js';
import type { StoredStatement } from '../store/nodes.js';
import { isVisible, nearestVisible, type Sight } from '../store/sight.js';
import { statementsById } from '../store/statements.js';
import { sightOf } from './lookups.js';

export interface DebateMap {
  statements: StoredStatement[];
  links: Link[];
  truncated: boolean;
}

async function statementsAndLinks(
  runner: Runner,
  ids: Set<string>,
): Promise<[Map<string, StoredStatement>, Link[]]> {
  return Promise.all([statementsById(runner, [...ids]), linksFrom(runner, ids)]);
}

async function pathsTo(
  runner: Runner,
  ids: readonly string[],
  sight: Sight,
): Promise<Map<string, StoredStatement[]>> {
  const [statements, links] = await statementsAndLinks(runner, await idsAbove(runner, ids));
  for (const [id, statement] of statements) if (!isVisible(statement, sight)) statements.delete(id);
  const beliefIds = [...statements.values()].filter(({ kind }) => kind === 'BELIEF').map(({ id }) => id);
  const wayTo = waysDown(
    beliefIds,
    links.filter(({ fromId }) => statements.has(fromId)),
  );
  return new Map(ids.map((id) => [id, wayTo(id).flatMap((step) => statements.get(step) ?? [])]));
}

export async function readPath(
  { reader, viewer }: Call,
  statement: StoredStatement,
): Promise<StoredStatement[]> {
  return statement.kind === 'BELIEF'
    ? [statement]
    : ((await reader.load(pathsTo, statement.id, sightOf(viewer))) ?? [statement]);
}

function strongestFirst(a: StoredStatement, b: StoredStatement): number {
  return b.weightedScore - a.weightedScore || compareText(a.id, b.id);
}

/** Lists a debate level by level from its top, and each statement's reasons as `reasons` does. */
function breadthFirst(topId: string, debate: Omit<DebateMap, 'truncated'>, depth: number): StoredStatement[] {
  const unlisted = byId(debate.statements);
  const linksTo = groupBy(debate.links, ({ toId }) => toId);
  const take = (id: string): StoredStatement[] => {
    const statement = unlisted.get(id);
    return statement && unlisted.delete(id) ? [statement] : [];
  };
  const levels: StoredStatement[][] = [];
  for (let level = take(topId); level.length > 0 && levels.length <= depth;) {
    levels.push(level);
    level = level.flatMap(({ id }) =>
      (linksTo.get(id) ?? []).flatMap(({ fromId }) => take(fromId)).sort(strongestFirst),
    );
  }
  return levels.flat();
}

async function mapsOf(
  runner: Runner,
  ids: readonly string[],
  sight: Sight,
  first: number,
  depth: number | undefined,
): Promise<Map<string, DebateMap>> {
  const nearest = await nearestVisible(runner, ids, sight, first + 1);
  const [stored, allLinks] = await statementsAndLinks(runner, new Set([...nearest.values()].flat()));
  const linksBySource = groupBy(allLinks, ({ fromId }) => fromId);
  const among = (statements: StoredStatement[]): Omit<DebateMap, 'truncated'> => {
    const shown = new Set(statements.map(({ id }) => id));
    const links = statements
      .flatMap(({ id }) => linksBySource.get(id) ?? [])
      .filter(({ toId }) => shown.has(toId));
    return { statements, links };
  };
  return new Map(
    [...nearest].map(([id, nearIds]) => {
      const near = among(nearIds.flatMap((nearId) => stored.get(nearId) ?? []));
      const shown = breadthFirst(id, near, depth ?? Infinity).slice(0, first);
      return [id, { ...among(shown), truncated: shown.length < nearIds.length }];
    }),
  );
}

export function readMap(
  { reader, viewer }: Call,
  beliefId: string,
  first: number,
  depth?: number,
): Promise<DebateMap | undefined> {
  if (depth !== undefined && depth < 0) throw badInput('depth', `must be 0 or more, but is ${depth}`);
  return reader.load(mapsOf, beliefId, sightOf(viewer), checkFirst(first, 'mapSize'), depth);
}
