import type { QueryParameters, QueryRunner } from './database.js';
import type { Query } from './queries.js';
import type { CacheEntry, RevisionCache } from './revision-cache.js';

/** A store function that answers for many ids at once, and leaves out those that it does not find. */
export type BatchRead<Value, Options extends unknown[]> = (
  view: GraphView,
  ids: readonly string[],
  ...options: Options
) => Promise<ReadonlyMap<string, Value>>;

/** The graph as one request or one transaction sees it: by queries, and by entries that may come from the cache. */
export abstract class GraphView implements QueryRunner {
  /** An entry stays as it was first seen, even if the cache moves on or has no room. */
  protected readonly seen = new Map<string, CacheEntry>();

  abstract readonly now: Date;

  constructor(protected readonly cache: RevisionCache) {}

  abstract run<Row>(query: Query, parameters?: QueryParameters): Promise<Row[]>;

  /** Reads for one id. A request puts it in one batch with every load that has the same function and options. */
  abstract load<Value, Options extends unknown[]>(
    read: BatchRead<Value, Options>,
    id: string,
    ...options: Options
  ): Promise<Value | undefined>;

  /** Like `load`, for what must be there. */
  async require<Value, Options extends unknown[]>(
    read: BatchRead<Value, Options>,
    id: string,
    ...options: Options
  ): Promise<Value> {
    const value = await this.load(read, id, ...options);
    if (value === undefined) throw new Error('Nothing was found for an id that was just read');
    return value;
  }

  /** The entries that exist, in the order of the ids. */
  async loadCached(ids: readonly string[]): Promise<CacheEntry[]> {
    const missing = ids.filter((id) => !this.peekCached(id));
    if (missing.length > 0) {
      const found = await this.fetch(missing);
      for (const id of missing) {
        const entry = found.get(id);
        // Another load may have come first, and a result must depend on the entry that was used.
        if (entry && !this.seen.has(id)) this.seen.set(id, entry);
      }
    }
    return ids.map((id) => this.seen.get(id)).filter((entry) => entry !== undefined);
  }

  /** The entry, if it can be had without a query. */
  peekCached(id: string): CacheEntry | undefined {
    let entry = this.seen.get(id);
    if (!entry && this.trustsCacheFor(id)) {
      entry = this.cache.get(id);
      if (entry) this.seen.set(id, entry);
    }
    return entry;
  }

  protected abstract trustsCacheFor(id: string): boolean;

  protected abstract fetch(ids: readonly string[]): Promise<ReadonlyMap<string, CacheEntry>>;
}
