// The lists of what bears on a statement, and of what it bears on.

import type { Call } from '../../api/call.js';
import { type Page, type PageRequest, readPage, type Window, windowOf } from '../../common/paging.js';
import type { Reader } from '../../neo4j/reader.js';
import type { Effect } from '../core/conclusion.js';
import { effectOn } from '../core/figures.js';
import type { Link, Stance } from '../core/records.js';
import { type LinkRow, REASON_ORDERS, reasonCounts, type ReasonOrder, reasonRows } from '../store/lists.js';
import { type Neighbourhood, NEIGHBOURHOODS, neighbourhoods } from '../store/neighbourhoods.js';
import type { StoredStatement } from '../store/nodes.js';
import { isVisible, type Sight } from '../store/sight.js';
import { sightOf } from './lookups.js';

type Edge = LinkRow & Partial<Effect>;

export type ReasonPage = Page<StoredStatement, Edge>;

export interface ReasonsRequest extends PageRequest {
  stance?: Stance | null;
  orderBy: ReasonOrder;
}

/** Beyond this many reasons, Neo4j picks a page sooner than it sends them all. */
const MOST_SORTED_HERE = 500;

async function neighbourhoodOf(reader: Reader, id: string): Promise<Neighbourhood | undefined> {
  return reader.peek(NEIGHBOURHOODS, id) ?? (await neighbourhoods(reader, [id]))[0];
}

/** The visible statements at one end of the links. */
async function rowsAt(
  reader: Reader,
  links: readonly Link[],
  end: 'fromId' | 'toId',
  sight: Sight,
  order: ReasonOrder,
): Promise<LinkRow[]> {
  await neighbourhoods(
    reader,
    links.map((link) => link[end]),
  );
  const rows: LinkRow[] = [];
  for (const link of links) {
    const node = reader.peek(NEIGHBOURHOODS, link[end])?.node;
    const { stance, premise, unconfirmed } = link;
    if (node && isVisible(node, sight))
      rows.push({ key: node[REASON_ORDERS[order]], stance, premise, unconfirmed, node });
  }
  return rows;
}

/** The fragment `highestFirst` says the same in Cypher. */
function highestFirst(rows: LinkRow[], window: Window): LinkRow[] {
  return windowOf(rows, window, 'descending');
}

function withEffect(row: LinkRow, target: StoredStatement, reason: StoredStatement): Edge {
  const { key, node, stance, premise = false, unconfirmed = false } = row;
  if (target.kind !== 'BELIEF') return { key, node, stance, premise, unconfirmed };
  const { effect, backfires } = effectOn(target, reason, stance, reason.held);
  return { key, node, stance, premise, unconfirmed, effect, backfires };
}

export async function listReasons(
  { reader, viewer }: Call,
  statement: StoredStatement,
  request: ReasonsRequest,
): Promise<ReasonPage> {
  const [stance, order] = [request.stance ?? undefined, request.orderBy];
  const sight = sightOf(viewer);
  const { reasons = [] } = (await neighbourhoodOf(reader, statement.id)) ?? {};
  const links = stance ? reasons.filter((link) => link.stance === stance) : reasons;
  const rows =
    links.length <= MOST_SORTED_HERE ? await rowsAt(reader, links, 'fromId', sight, order) : undefined;
  return readPage(request, {
    order: order === 'WEIGHTED_SCORE' ? 'reasons' : `reasons ${order}`,
    read: async (window) =>
      (rows
        ? highestFirst(rows, window)
        : await reader.load(reasonRows, statement.id, sight, stance, order, window)
      )?.map((row) => withEffect(row, statement, row.node)),
    count: async () => rows?.length ?? reader.load(reasonCounts, statement.id, sight, stance),
  });
}

export async function listTargets(
  { reader, viewer }: Call,
  statement: StoredStatement,
  request: PageRequest,
): Promise<ReasonPage> {
  const { targets = [] } = (await neighbourhoodOf(reader, statement.id)) ?? {};
  const rows = await rowsAt(reader, targets, 'toId', sightOf(viewer), 'WEIGHTED_SCORE');
  return readPage(request, {
    order: 'bearsOn',
    read: (window) =>
      Promise.resolve(highestFirst(rows, window).map((row) => withEffect(row, row.node, statement))),
    count: () => Promise.resolve(rows.length),
  });
}
