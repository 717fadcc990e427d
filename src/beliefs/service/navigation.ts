import type { Call } from '../../api/call.js';
import { byId, compareText, groupBy } from '../../common/collections.js';
import { badInput } from '../../common/errors.js';
import { checkFirst } from '../../common/paging.js';
import { id as anId, validate } from '../../common/validation.js';
import type { View } from '../../neo4j/view.js';
import type { Link } from '../core/records.js';
import { waysDown } from '../core/topology.js';
import { neighbourhoods } from '../store/neighbourhoods.js';
import type { StoredStatement } from '../store/nodes.js';
import { isVisible, nearestVisible, type Sight } from '../store/sight.js';
import { walk } from '../store/walks.js';
import { sightOf } from './lookups.js';
import { findStatement } from './reading.js';

export interface DebateMap {
  statements: StoredStatement[];
  links: Required<Link>[];
  truncated: boolean;
}

async function pathsTo(
  view: View,
  ids: readonly string[],
  sight: Sight,
  topId: string | undefined,
): Promise<Map<string, StoredStatement[]>> {
  const above = (await walk(view, ids, 'up')).filter(({ node }) => isVisible(node, sight));
  const statements = byId(above.map(({ node }) => node));
  const links = above.flatMap(({ targets }) => targets);
  const beliefIds = [...statements.values()].filter(({ kind }) => kind === 'BELIEF').map(({ id }) => id);
  const [fromBelief, fromTop] = [
    waysDown(beliefIds, links),
    topId === undefined ? undefined : waysDown([topId], links),
  ];
  const wayTo = (id: string): string[] => [fromTop?.(id)].find((way) => way?.[0] === topId) ?? fromBelief(id);
  return new Map(ids.map((id) => [id, wayTo(id).flatMap((step) => statements.get(step) ?? [])]));
}

/** It starts at `from` if that is above the statement, and otherwise at the nearest belief. */
export async function readPath(
  call: Call,
  statement: StoredStatement,
  from?: string,
): Promise<StoredStatement[]> {
  const top = from === undefined ? undefined : await findStatement(call, validate(anId, from, 'from'));
  if (statement.kind === 'BELIEF' && !top) return [statement];
  return (await call.reader.load(pathsTo, statement.id, sightOf(call.viewer), top?.id)) ?? [statement];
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
  view: View,
  ids: readonly string[],
  sight: Sight,
  first: number,
  depth: number | undefined,
): Promise<Map<string, DebateMap>> {
  const nearest = await nearestVisible(view, ids, sight, first + 1);
  const stored = byId(await neighbourhoods(view, [...new Set([...nearest.values()].flat())]));
  const among = (statements: StoredStatement[]): Omit<DebateMap, 'truncated'> => {
    const shown = new Set(statements.map(({ id }) => id));
    const links = statements
      .flatMap(({ id }) => stored.get(id)?.targets ?? [])
      .filter(({ toId }) => shown.has(toId));
    return { statements, links };
  };
  return new Map(
    [...nearest].map(([id, nearIds]) => {
      const near = among(nearIds.flatMap((nearId) => stored.get(nearId)?.node ?? []));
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
