// Statements and links, with no filter. Scoring reads through this, and so does the reader before it filters.

import { byId, groupBy } from '../../common/collections.js';
import { LIMITS } from '../../common/limits.js';
import type { QueryRunner } from '../../db/database.js';
import type { GraphView } from '../../db/graph-view.js';
import { queriesIn, type Query } from '../../db/queries.js';
import type { EntrySource } from '../../db/revision-cache.js';
import { batchRead, lookUp, readValue, runForRows } from '../../db/rows.js';
import type { StatementWithLinks, StoredLink, StoredStatement } from '../nodes.js';
import type { IntrinsicFigures } from '../scoring/intrinsic-figures.js';
import { type Candidate, type ScoringGraph, settledSource } from '../scoring/network.js';
import { bytesOf, decodeRows, LAYOUT, type StatementRow } from './row-codec.js';

const cypher = {
  ...queriesIn('debate/statements', ['statementsWithLinks', 'statementsById', 'survivorIds']),
  ...queriesIn('debate/links', ['linksFrom', 'idsAbove', 'idsBeneath', 'nearestBeneath']),
};

/** Neo4j walks from each start anew, so starts go in groups, without those that an earlier group has reached. */
const STARTS_PER_WALK = 256;
/** A long walk through the cache takes turns with other work. */
const WALKED_AT_ONCE = 500;
const STEPS_PER_WALKED = 100;

/** What the cache is filled from. */
export const STATEMENT_SOURCE: EntrySource<StatementWithLinks> = {
  async read(runner, ids) {
    const rows = await runForRows<{ value: StatementRow }>(runner, cypher.statementsWithLinks, ids, LAYOUT);
    return decodeRows(rows.map(({ value }) => value));
  },
  bytesOf,
};

/** Those of the statements that exist, in the order of the ids. */
export function loadStatements(view: GraphView, ids: readonly string[]): Promise<StatementWithLinks[]> {
  return view.loadCached(ids) as Promise<StatementWithLinks[]>;
}

export function peekStatement(view: GraphView, id: string): StatementWithLinks | undefined {
  return view.peekCached(id) as StatementWithLinks | undefined;
}

/** Has those of the ids that were merged away. */
export const survivorIds = batchRead<string>(cypher.survivorIds);

/** The id of a statement that was merged away gives the survivor. */
export async function loadByAnyId(
  view: GraphView,
  ids: readonly string[],
): Promise<Map<string, StoredStatement>> {
  const found = new Map((await loadStatements(view, ids)).map(({ id, node }) => [id, node]));
  const missing = ids.filter((id) => !found.has(id));
  if (missing.length === 0) return found;
  const merged = await survivorIds(view, missing);
  const survivors = byId(await loadStatements(view, [...merged.values()]));
  for (const [id, survivorId] of merged) {
    const survivor = survivors.get(survivorId);
    if (survivor) found.set(id, survivor.node);
  }
  return found;
}

/** With their origins, and from Neo4j itself. */
export const statementsById = batchRead<StoredStatement>(cypher.statementsById);

export function linksFrom(runner: QueryRunner, ids: Iterable<string>): Promise<StoredLink[]> {
  return runForRows(runner, cypher.linksFrom, [...ids]);
}

export async function linksFromEach(
  runner: QueryRunner,
  ids: readonly string[],
): Promise<Map<string, StoredLink[]>> {
  return groupBy(await linksFrom(runner, ids), ({ fromId }) => fromId);
}

/** Takes every nth item in turn, so that the first group has starts from all depths, in whatever order they came. */
function* interleaved(ids: string[]): Generator<string> {
  const stride = Math.ceil(ids.length / STARTS_PER_WALK);
  for (let offset = 0; offset < stride; offset++)
    for (let index = offset; index < ids.length; index += stride) yield ids[index] ?? '';
}

async function reachedFrom(
  runner: QueryRunner,
  query: Query,
  starts: Iterable<string>,
): Promise<Set<string>> {
  const reached = new Set<string>();
  let ids: string[] = [];
  const walkGroup = async (): Promise<void> => {
    for (const id of (await readValue<string[]>(runner, query, { ids })) ?? []) reached.add(id);
    ids = [];
  };
  for (const id of interleaved([...starts])) {
    if (!reached.has(id) && ids.push(id) === STARTS_PER_WALK) await walkGroup();
  }
  if (ids.length > 0) await walkGroup();
  return reached;
}

/** Those of the statements that exist, and all that they bear on, at any distance. */
export function idsAbove(runner: QueryRunner, ids: Iterable<string>): Promise<Set<string>> {
  return reachedFrom(runner, cypher.idsAbove, ids);
}

/** Those of the statements that exist, and all that bears on them, at any distance. */
export function idsBeneath(runner: QueryRunner, ids: Iterable<string>): Promise<Set<string>> {
  return reachedFrom(runner, cypher.idsBeneath, ids);
}

/** For each statement, itself and those nearest beneath it, `limit` in all. */
export function nearestBeneath(
  runner: QueryRunner,
  ids: readonly string[],
  limit: number,
): Promise<Map<string, string[]>> {
  return lookUp(runner, cypher.nearestBeneath, ids, { limit });
}

const DIRECTIONS = {
  up: { next: ({ targets }: StatementWithLinks) => targets.map(({ toId }) => toId), query: idsAbove },
  down: { next: ({ reasons }: StatementWithLinks) => reasons.map(({ fromId }) => fromId), query: idsBeneath },
};

type Direction = keyof typeof DIRECTIONS;

/** The statements and all above or beneath them, nearest first, if that takes no query and they are few enough. */
async function walkInMemory(
  view: GraphView,
  ids: readonly string[],
  direction: Direction,
  most = Infinity,
): Promise<StatementWithLinks[] | undefined> {
  const reached = new Set(ids);
  const found: StatementWithLinks[] = [];
  for (const id of reached) {
    const each = peekStatement(view, id);
    if (!each || found.push(each) > most) return undefined;
    for (const nextId of DIRECTIONS[direction].next(each)) reached.add(nextId);
    if (found.length % WALKED_AT_ONCE > 0) continue;
    view.budget.book(WALKED_AT_ONCE * STEPS_PER_WALKED);
    await view.budget.pause();
  }
  return found;
}

/** Those of the statements that exist, and all above or beneath them. It takes a few queries at any depth. */
export async function walk(
  view: GraphView,
  ids: readonly string[],
  direction: Direction,
): Promise<StatementWithLinks[]> {
  const starts = (await loadStatements(view, ids)).map(({ id }) => id);
  return (
    (await walkInMemory(view, starts, direction)) ??
    loadStatements(view, [...(await DIRECTIONS[direction].query(view, starts))])
  );
}

/** The graph in which these statements are scored anew, and their other reasons keep their stored figures. */
export async function scoringGraphOf(
  view: GraphView,
  statements: readonly StatementWithLinks[],
  intrinsicOf = (node: StoredStatement): IntrinsicFigures => node,
): Promise<ScoringGraph<Candidate & { intrinsic: IntrinsicFigures }>> {
  const ids = new Set(statements.map(({ id }) => id));
  const inward = statements.flatMap(({ reasons }) => reasons).filter(({ fromId }) => !ids.has(fromId));
  const others = await loadStatements(view, [...new Set(inward.map(({ fromId }) => fromId))]);
  // A held statement bears on nothing, and one that a write has just deleted is not found.
  const counted = byId(
    others
      .filter(({ node }) => !node.held)
      .map(({ id, node, targets }) => settledSource(id, node, node, targets)),
  );
  return {
    statements: statements.map(({ id, node }) => ({ id, held: node.held, intrinsic: intrinsicOf(node) })),
    links: [
      ...statements.flatMap(({ targets }) => targets),
      ...inward.filter(({ fromId }) => counted.has(fromId)),
    ],
    settled: [...counted.values()],
  };
}

/** What is beneath each belief, or `tooLarge` for those that the limit leaves no room for, in their order. */
export async function beneathEach(
  view: GraphView,
  beliefIds: readonly string[],
): Promise<Map<string, StatementWithLinks[] | 'tooLarge'>> {
  const most = LIMITS.explainStatements;
  const cached = new Map<string, StatementWithLinks[] | undefined>();
  for (const id of beliefIds) cached.set(id, await walkInMemory(view, [id], 'down', most));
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
    return [beliefId, known ?? (await loadStatements(view, ids))];
  };
  return new Map(await Promise.all(beliefIds.map(read)));
}
