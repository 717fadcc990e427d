import type { RequestContext } from '../../api/request-context.js';
import { byId, compareText, groupBy } from '../../common/collections.js';
import { badInput } from '../../common/errors.js';
import { checkFirst } from '../../common/paging.js';
import { id as anId, validate } from '../../common/validation.js';
import type { GraphView } from '../../db/views.js';
import type { Link } from '../model/records.js';
import { waysDown } from '../model/topology.js';
import { neighbourhoods } from '../store/neighbourhoods.js';
import type { StoredStatement } from '../store/nodes.js';
import { isVisible, nearestVisible, type VisibilityFilter } from '../store/sight.js';
import { walk } from '../store/walks.js';
import { visibilityOf } from './lookups.js';
import { findStatement } from './reading.js';

export interface DebateMap {
  statements: StoredStatement[];
  links: Required<Link>[];
  truncated: boolean;
}

async function pathsTo(
  view: GraphView,
  ids: readonly string[],
  visibility: VisibilityFilter,
  topId: string | undefined,
): Promise<Map<string, StoredStatement[]>> {
  const above = (await walk(view, ids, 'up')).filter(({ node }) => isVisible(node, visibility));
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
  context: RequestContext,
  statement: StoredStatement,
  from?: string,
): Promise<StoredStatement[]> {
  const top = from === undefined ? undefined : await findStatement(context, validate(anId, from, 'from'));
  if (statement.kind === 'BELIEF' && !top) return [statement];
  return (
    (await context.view.load(pathsTo, statement.id, visibilityOf(context.viewer), top?.id)) ?? [statement]
  );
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
  view: GraphView,
  ids: readonly string[],
  visibility: VisibilityFilter,
  first: number,
  depth: number | undefined,
): Promise<Map<string, DebateMap>> {
  const nearest = await nearestVisible(view, ids, visibility, first + 1);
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
  { view, viewer }: RequestContext,
  beliefId: string,
  first: number,
  depth?: number,
): Promise<DebateMap | undefined> {
  if (depth !== undefined && depth < 0) throw badInput('depth', `must be 0 or more, but is ${depth}`);
  return view.load(mapsOf, beliefId, visibilityOf(viewer), checkFirst(first, 'mapSize'), depth);
}
