// Pages of the statements at the other end of a statement's links.

import { type Page, pageInMemory, type PageRequest, readPage } from '../common/paging.js';
import type { GraphView } from '../db/graph-view.js';
import type { Link, Stance } from './model/records.js';
import type { StatementOutline, StatementWithLinks, StoredStatement } from './nodes.js';
import type { Effect } from './scoring/conclusion.js';
import { effectOn } from './scoring/figures.js';
import { loadStatements, peekStatement } from './store/graph.js';
import { type LinkRow, REASON_ORDERS, reasonCounts, type ReasonOrder, reasonRows } from './store/lists.js';
import { reasonOutlines, sideKey } from './store/outlines.js';
import { isVisible, type VisibilityPolicy } from './store/visibility.js';

type Edge = LinkRow & Partial<Effect>;
export type ReasonPage = Page<StoredStatement, Edge>;

export interface ReasonsRequest extends PageRequest {
  stance?: Stance | null;
  orderBy: ReasonOrder;
}

/** Beyond this many reasons, Neo4j picks a page sooner than it sends them all. */
const MOST_SORTED_HERE = 500;

const asItIs = (row: LinkRow): Edge => row;

function withEffect(row: LinkRow, target: StoredStatement, reason: StoredStatement): Edge {
  const { key, node, stance, premise = false, unconfirmed = false } = row;
  if (target.kind !== 'BELIEF') return { key, node, stance, premise, unconfirmed };
  const { effect, backfires } = effectOn(target, reason, stance, reason.held);
  return { key, node, stance, premise, unconfirmed, effect, backfires };
}

function listNameOf(order: ReasonOrder): string {
  return order === 'WEIGHTED_SCORE' ? 'reasons' : `reasons ${order}`;
}

/** A page has dozens of these lists, so one whose statements are all in memory is made without a single `await`. */
export class ReasonLists {
  constructor(
    private readonly view: GraphView,
    private readonly policy: VisibilityPolicy,
  ) {}

  async reasons(target: StoredStatement, request: ReasonsRequest): Promise<ReasonPage> {
    const toEdge = (row: LinkRow): Edge => withEffect(row, target, row.node);
    return this.cachedReasons(target.id, request, toEdge) ?? this.loadReasons(target.id, request, toEdge);
  }

  /** Statements that the cache would not keep are not read whole. */
  async outlines(id: string, request: ReasonsRequest): Promise<Page<StatementOutline>> {
    const cached = this.cachedReasons(id, request, asItIs);
    if (cached) return cached;
    const key = sideKey(id, request.stance ?? undefined);
    const outlines = this.view.isWorthCaching(key) ? undefined : await this.view.load(reasonOutlines, key);
    if (!outlines) return this.loadReasons(id, request, asItIs);
    const rows = outlines
      .filter((node) => isVisible(node, this.policy))
      .map((node) => ({ key: node[REASON_ORDERS[request.orderBy]], node }));
    return pageInMemory(request, listNameOf(request.orderBy), rows, 'descending', (row) => row);
  }

  async targets(reason: StoredStatement, request: PageRequest): Promise<ReasonPage> {
    const links = (await loadStatements(this.view, [reason.id]))[0]?.targets ?? [];
    const rows = await this.loadRows(links, 'toId', 'WEIGHTED_SCORE');
    return pageInMemory(request, 'bearsOn', rows, 'descending', (row) => withEffect(row, row.node, reason));
  }

  private cachedReasons(
    id: string,
    request: ReasonsRequest,
    toEdge: (row: LinkRow) => Edge,
  ): ReasonPage | undefined {
    const target = peekStatement(this.view, id);
    const links = target && this.linksInto(target, request);
    if (!links || links.length > MOST_SORTED_HERE) return undefined;
    const reasons = links.map(({ fromId }) => peekStatement(this.view, fromId));
    if (reasons.includes(undefined)) return undefined;
    const rows = this.visibleRows(links, reasons, request.orderBy);
    return pageInMemory(request, listNameOf(request.orderBy), rows, 'descending', toEdge);
  }

  private async loadReasons(
    id: string,
    request: ReasonsRequest,
    toEdge: (row: LinkRow) => Edge,
  ): Promise<ReasonPage> {
    const [{ view, policy }, { orderBy }] = [this, request];
    const [target] = await loadStatements(view, [id]);
    const links = target ? this.linksInto(target, request) : [];
    if (links.length <= MOST_SORTED_HERE) {
      const rows = await this.loadRows(links, 'fromId', orderBy);
      return pageInMemory(request, listNameOf(orderBy), rows, 'descending', toEdge);
    }
    const [filter, stance] = [policy.asFilter(), request.stance ?? undefined];
    return readPage(request, {
      order: listNameOf(orderBy),
      read: async (window) => (await view.load(reasonRows, id, filter, stance, orderBy, window))?.map(toEdge),
      count: () => view.load(reasonCounts, id, filter, stance),
    });
  }

  private linksInto({ reasons }: StatementWithLinks, { stance }: ReasonsRequest): readonly Link[] {
    if (!stance) return reasons;
    this.view.budget.spend(reasons.length);
    return reasons.filter((link) => link.stance === stance);
  }

  private async loadRows(
    links: readonly Link[],
    end: 'fromId' | 'toId',
    order: ReasonOrder,
  ): Promise<LinkRow[]> {
    const ids = links.map((link) => link[end]);
    await loadStatements(this.view, ids);
    return this.visibleRows(
      links,
      ids.map((id) => peekStatement(this.view, id)),
      order,
    );
  }

  /** `ends` has the statement at the other end of each link, unless that has just been deleted. */
  private visibleRows(
    links: readonly Link[],
    ends: readonly (StatementWithLinks | undefined)[],
    order: ReasonOrder,
  ): LinkRow[] {
    const rows: LinkRow[] = [];
    links.forEach(({ stance, premise, unconfirmed }, place) => {
      const node = ends[place]?.node;
      if (node && isVisible(node, this.policy))
        rows.push({ key: node[REASON_ORDERS[order]], stance, premise, unconfirmed, node });
    });
    return rows;
  }
}
