// The lists of what bears on a statement, and of what it bears on.

import type { RequestContext } from '../../api/request-context.js';
import { type Page, type PageRequest, readPage, type Window, windowOf } from '../../common/paging.js';
import type { RequestView } from '../../db/views.js';
import type { Link, Stance } from '../model/records.js';
import type { Effect } from '../scoring/conclusion.js';
import { effectOn } from '../scoring/figures.js';
import { type LinkRow, REASON_ORDERS, reasonCounts, type ReasonOrder, reasonRows } from '../store/lists.js';
import { NEIGHBOURHOODS, neighbourhoods, type StatementWithLinks } from '../store/neighbourhoods.js';
import type { StoredStatement } from '../store/nodes.js';
import { isVisible, type VisibilityFilter } from '../store/sight.js';
import { visibilityOf } from './lookups.js';

type Edge = LinkRow & Partial<Effect>;

export type ReasonPage = Page<StoredStatement, Edge>;

export interface ReasonsRequest extends PageRequest {
  stance?: Stance | null;
  orderBy: ReasonOrder;
}

/** Beyond this many reasons, Neo4j picks a page sooner than it sends them all. */
const MOST_SORTED_HERE = 500;

async function neighbourhoodOf(view: RequestView, id: string): Promise<StatementWithLinks | undefined> {
  return view.peek(NEIGHBOURHOODS, id) ?? (await neighbourhoods(view, [id]))[0];
}

/** The visible statements at one end of the links. */
async function rowsAt(
  view: RequestView,
  links: readonly Link[],
  end: 'fromId' | 'toId',
  visibility: VisibilityFilter,
  order: ReasonOrder,
): Promise<LinkRow[]> {
  await neighbourhoods(
    view,
    links.map((link) => link[end]),
  );
  const rows: LinkRow[] = [];
  for (const link of links) {
    const node = view.peek(NEIGHBOURHOODS, link[end])?.node;
    const { stance, premise, unconfirmed } = link;
    if (node && isVisible(node, visibility))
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
  { view, viewer }: RequestContext,
  statement: StoredStatement,
  request: ReasonsRequest,
): Promise<ReasonPage> {
  const [stance, order] = [request.stance ?? undefined, request.orderBy];
  const visibility = visibilityOf(viewer);
  const { reasons = [] } = (await neighbourhoodOf(view, statement.id)) ?? {};
  const links = stance ? reasons.filter((link) => link.stance === stance) : reasons;
  const rows =
    links.length <= MOST_SORTED_HERE ? await rowsAt(view, links, 'fromId', visibility, order) : undefined;
  return readPage(request, {
    order: order === 'WEIGHTED_SCORE' ? 'reasons' : `reasons ${order}`,
    read: async (window) =>
      (rows
        ? highestFirst(rows, window)
        : await view.load(reasonRows, statement.id, visibility, stance, order, window)
      )?.map((row) => withEffect(row, statement, row.node)),
    count: async () => rows?.length ?? view.load(reasonCounts, statement.id, visibility, stance),
  });
}

export async function listTargets(
  { view, viewer }: RequestContext,
  statement: StoredStatement,
  request: PageRequest,
): Promise<ReasonPage> {
  const { targets = [] } = (await neighbourhoodOf(view, statement.id)) ?? {};
  const rows = await rowsAt(view, targets, 'toId', visibilityOf(viewer), 'WEIGHTED_SCORE');
  return readPage(request, {
    order: 'bearsOn',
    read: (window) =>
      Promise.resolve(highestFirst(rows, window).map((row) => withEffect(row, row.node, statement))),
    count: () => Promise.resolve(rows.length),
  });
}
