import { compareText } from './collections.js';
import { badInput } from './errors.js';
import { limitExceeded, LIMITS } from './limits.js';

export interface PageRequest {
  first: number;
  after?: string | null;
}

/** Where a row stands in its list: its sort key, and its id to tell apart rows with equal keys. */
export interface Position {
  key: number | string;
  id: string;
}

/** What a store needs to read one page. `limit` is one more than asked for, which tells whether more follow. */
export interface Window {
  limit: number;
  after?: Position;
}

export interface Row<Node> {
  key: Position['key'];
  node: Node;
}

export interface Page<Node, Edge = unknown> {
  edges: (Edge & { cursor: string; node: Node })[];
  nodes: Node[];
  pageInfo: { hasNextPage: boolean; hasPreviousPage: boolean; startCursor?: string; endCursor?: string };
  /** Counted only when it is asked for. */
  totalCount: () => Promise<number>;
}

export function checkFirst(first: number, limit: 'pageSize' | 'mapSize' = 'pageSize'): number {
  if (first < 0) throw badInput('first', `must be from 0 to ${LIMITS[limit]}, but is ${first}`);
  if (first > LIMITS[limit]) throw limitExceeded(limit, `first (${first})`);
  return first;
}

type KeyType = 'number' | 'string';

function encodeCursor(order: string, { key, id }: Position): string {
  return Buffer.from(JSON.stringify([order, key, id])).toString('base64url');
}

function decodeCursor(order: string, keyType: KeyType, cursor: string): Position {
  try {
    const [cursorOrder, key, id] = JSON.parse(Buffer.from(cursor, 'base64url').toString()) as unknown[];
    const isKey =
      typeof key === 'string' || (typeof key === 'number' && Math.abs(key) <= Number.MAX_SAFE_INTEGER);
    if (cursorOrder === order && isKey && typeof key === keyType && typeof id === 'string')
      return { key, id };
  } catch {
    // Refused below, like any other text that is not a cursor.
  }
  throw badInput('after', 'must be a cursor from the same list in the same order');
}

export interface List<Node, Edge> {
  /** Names the list and its order, so that a cursor from another is refused. */
  order: string;
  keyType?: KeyType;
  read: (window: Window) => Promise<(Row<Node> & Edge)[] | undefined>;
  count: () => Promise<number | undefined>;
}

/** Most queries ask for the nodes alone, so cursors are made on demand. */
class KeysetPage<Node extends { id: string }, Edge> implements Page<Node, Edge> {
  readonly nodes: Node[];
  private readonly rows: (Row<Node> & Edge)[];
  private readonly hasNextPage: boolean;

  constructor(
    private readonly list: Pick<List<Node, Edge>, 'order' | 'count'>,
    found: (Row<Node> & Edge)[],
    first: number,
    private readonly hasPreviousPage: boolean,
  ) {
    this.rows = found.slice(0, first);
    this.nodes = this.rows.map(({ node }) => node);
    this.hasNextPage = found.length > first;
  }

  get edges(): Page<Node, Edge>['edges'] {
    return this.rows.map((row) => ({ ...row, cursor: this.cursorOf(row) }));
  }

  get pageInfo(): Page<Node>['pageInfo'] {
    const { hasNextPage, hasPreviousPage, rows } = this;
    const [startCursor, endCursor] = [rows[0], rows.at(-1)].map((row) => row && this.cursorOf(row));
    return { hasNextPage, hasPreviousPage, startCursor, endCursor };
  }

  readonly totalCount = async (): Promise<number> => (await this.list.count()) ?? 0;

  private cursorOf({ key, node }: Row<Node>): string {
    return encodeCursor(this.list.order, { key, id: node.id });
  }
}

function windowFor({ first, after }: PageRequest, order: string, keyType: KeyType = 'number'): Window {
  const position = typeof after === 'string' ? decodeCursor(order, keyType, after) : undefined;
  return { limit: checkFirst(first) + 1, after: position };
}

/** Reads one page by keyset, so that rows added or removed meanwhile neither repeat nor hide others. */
export async function readPage<Node extends { id: string }, Edge = unknown>(
  request: PageRequest,
  list: List<Node, Edge>,
): Promise<Page<Node, Edge>> {
  const window = windowFor(request, list.order, list.keyType);
  return new KeysetPage(list, (await list.read(window)) ?? [], request.first, window.after !== undefined);
}

/** The rows of a list in memory that fall within a window. Equal keys go by id, in either direction. */
function windowOf<Listed extends Row<{ id: string }>>(
  rows: readonly Listed[],
  { after, limit }: Window,
  direction: 'ascending' | 'descending',
): Listed[] {
  const sign = direction === 'ascending' ? 1 : -1;
  const compare = (row: Listed, key: Position['key'], id: string): number =>
    sign * (Number(row.key) - Number(key)) || compareText(row.node.id, id);
  return rows
    .filter((row) => !after || compare(row, after.key, after.id) > 0)
    .sort((a, b) => compare(a, b.key, b.node.id))
    .slice(0, limit);
}

/** One page of rows that are in memory. Only the rows on it are made into edges. */
export function pageInMemory<Listed extends Row<{ id: string }>, Edge>(
  request: PageRequest,
  order: string,
  rows: readonly Listed[],
  direction: 'ascending' | 'descending',
  toEdge: (row: Listed) => Row<Listed['node']> & Edge,
): Page<Listed['node'], Edge> {
  const window = windowFor(request, order);
  const [list, found] = [
    { order, count: () => Promise.resolve(rows.length) },
    windowOf(rows, window, direction),
  ];
  return new KeysetPage<Listed['node'], Edge>(
    list,
    found.map(toEdge),
    request.first,
    window.after !== undefined,
  );
}

/** The same for plain rows, the lowest key first. */
export function pageOf<Node extends { id: string }>(
  request: PageRequest,
  order: string,
  rows: readonly { key: number; node: Node }[],
): Page<Node> {
  return pageInMemory(request, order, rows, 'ascending', (row) => row);
}

/** The same page, with something else in the place of each node. */
export async function mapPage<From, To>(
  page: Page<From>,
  map: (node: From) => To | Promise<To>,
): Promise<Page<To>> {
  const edges = await Promise.all(
    page.edges.map(async ({ cursor, node }) => ({ cursor, node: await map(node) })),
  );
  return {
    edges,
    nodes: edges.map(({ node }) => node),
    pageInfo: page.pageInfo,
    totalCount: page.totalCount,
  };
}
