// Who sees which statement, and the walks that step around what is hidden.

import { byId, compareText, groupBy, sum } from '../../common/collections.js';
import { reachable } from '../../common/graph.js';
import type { Steps } from '../../common/steps.js';
import type { QueryRunner } from '../../db/database.js';
import type { GraphView } from '../../db/graph-view.js';
import { queriesIn } from '../../db/queries.js';
import { batchRead } from '../../db/rows.js';
import type { Link } from '../model/records.js';
import { downwards, waysDown } from '../model/topology.js';
import type { StoredStatement } from '../nodes.js';
import { idsBeneath, linksFrom, loadStatements, nearestBeneath, walk } from './graph.js';
import { allIds } from './records.js';

const cypher = queriesIn('debate/statements', ['heldAmong']);

const STEPS = { perLink: 150, perPathItem: 50 };

/** Which held statements someone sees: all, or their own. It is the parameter of the fragment `isVisible`. */
export interface VisibilityFilter {
  includeHeld: boolean;
  personId?: string;
}

export const NOTHING_HELD: VisibilityFilter = { includeHeld: false };

/** The same as questions, which are asked only when a held statement is met. Until then, who reads makes no difference. */
export interface VisibilityPolicy {
  /** Tells one policy's batched loads from another's. */
  readonly key: string;
  includesAllHeld(): boolean;
  includesHeldBy(authorId: string): boolean;
  asFilter(): VisibilityFilter;
}

export function policyOf(filter: VisibilityFilter): VisibilityPolicy {
  return {
    key: JSON.stringify(filter),
    includesAllHeld: () => filter.includeHeld,
    includesHeldBy: (authorId) => authorId === filter.personId,
    asFilter: () => filter,
  };
}

type Holding = Pick<StoredStatement, 'held' | 'authorId'>;

/** The fragment `isVisible` says the same in Cypher. */
export function isVisible({ held, authorId }: Holding, policy: VisibilityPolicy): boolean {
  return !held || policy.includesAllHeld() || (authorId !== undefined && policy.includesHeldBy(authorId));
}

const heldAmong = batchRead<Holding>(cypher.heldAmong);

async function hiddenAmong(
  runner: QueryRunner,
  ids: Iterable<string>,
  visibility: VisibilityPolicy,
): Promise<Set<string>> {
  const held = await heldAmong(runner, [...ids]);
  return new Set([...held].flatMap(([id, holding]) => (isVisible(holding, visibility) ? [] : id)));
}

export async function allVisible(runner: QueryRunner, visibility: VisibilityPolicy): Promise<Set<string>> {
  const ids = await allIds(runner);
  const hidden = await hiddenAmong(runner, ids, visibility);
  return new Set(ids.filter((id) => !hidden.has(id)));
}

/** Looks up the reasons of a statement among these, apart from the hidden ones. */
async function visibleReasons(
  runner: QueryRunner,
  ids: Set<string>,
  hidden: Set<string>,
): Promise<(id: string) => string[]> {
  return downwards(
    await linksFrom(
      runner,
      [...ids].filter((id) => !hidden.has(id)),
    ),
  );
}

export async function visibleBeneath(
  runner: QueryRunner,
  topIds: readonly string[],
  visibility: VisibilityPolicy,
): Promise<Set<string>> {
  const ids = await idsBeneath(runner, topIds);
  const hidden = await hiddenAmong(runner, ids, visibility);
  return hidden.size === 0 ? ids : reachable(topIds, await visibleReasons(runner, ids, hidden));
}

/** Like `nearestBeneath`. Neo4j's quick walk cannot step around a statement, so one that meets a hidden one is redone. */
export async function nearestVisible(
  runner: QueryRunner,
  ids: readonly string[],
  visibility: VisibilityPolicy,
  limit: number,
): Promise<Map<string, string[]>> {
  const nearest = await nearestBeneath(runner, ids, limit);
  const met = await hiddenAmong(runner, new Set([...nearest.values()].flat()), visibility);
  const redoneIds = [...nearest].flatMap(([id, near]) => (near.some((each) => met.has(each)) ? id : []));
  const all = await idsBeneath(runner, redoneIds);
  const beneath = await visibleReasons(runner, all, await hiddenAmong(runner, all, visibility));
  for (const id of redoneIds) nearest.set(id, [...reachable([id], beneath)].slice(0, limit));
  return nearest;
}

export interface DebateMap {
  statements: StoredStatement[];
  links: Required<Link>[];
  truncated: boolean;
}

export async function pathsTo(
  view: GraphView,
  ids: readonly string[],
  visibility: VisibilityPolicy,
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
  // The paths of a chain's statements together grow with the square of its length.
  function* paths(): Steps<Map<string, StoredStatement[]>> {
    const found = new Map<string, StoredStatement[]>();
    yield links.length * STEPS.perLink;
    for (const id of ids) {
      const way = wayTo(id);
      found.set(
        id,
        way.flatMap((step) => statements.get(step) ?? []),
      );
      yield way.length * STEPS.perPathItem;
    }
    return found;
  }
  return view.budget.runTimeSliced(paths());
}

function highestScoreFirst(a: StoredStatement, b: StoredStatement): number {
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
      (linksTo.get(id) ?? []).flatMap(({ fromId }) => take(fromId)).sort(highestScoreFirst),
    );
  }
  return levels.flat();
}

export async function mapsOf(
  view: GraphView,
  ids: readonly string[],
  visibility: VisibilityPolicy,
  first: number,
  depth: number | undefined,
): Promise<Map<string, DebateMap>> {
  const nearest = await nearestVisible(view, ids, visibility, first + 1);
  const stored = byId(await loadStatements(view, [...new Set([...nearest.values()].flat())]));
  const among = (statements: StoredStatement[]): Omit<DebateMap, 'truncated'> => {
    const shown = new Set(statements.map(({ id }) => id));
    const links = statements
      .flatMap(({ id }) => stored.get(id)?.targets ?? [])
      .filter(({ toId }) => shown.has(toId));
    return { statements, links };
  };
  function* maps(): Steps<Map<string, DebateMap>> {
    const found = new Map<string, DebateMap>();
    for (const [id, nearIds] of nearest) {
      yield sum(nearIds, (nearId) => 1 + (stored.get(nearId)?.targets.length ?? 0)) * STEPS.perLink;
      const near = among(nearIds.flatMap((nearId) => stored.get(nearId)?.node ?? []));
      const shown = breadthFirst(id, near, depth ?? Infinity).slice(0, first);
      yield shown.length * STEPS.perLink;
      found.set(id, { ...among(shown), truncated: shown.length < nearIds.length });
    }
    return found;
  }
  return view.budget.runTimeSliced(maps());
}
