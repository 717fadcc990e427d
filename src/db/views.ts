import DataLoader from 'dataloader';
import type { CacheSync } from './cache-sync.js';
import type { Parameters, QueryRunner } from './database.js';
import type { Query } from './queries.js';
import type { CacheDependencies, CacheEntry, EntrySource, RevisionCache } from './revision-cache.js';

/** The graph as one request or one transaction sees it: by queries, and by entries that may come from the cache. */
export abstract class GraphView implements QueryRunner {
  /** What it has seen stays as it was seen, even if the cache moves on or has no room. */
  protected readonly seen = new Map<string, CacheEntry>();

  constructor(protected readonly cache: RevisionCache) {}

  abstract run<Row>(query: Query, parameters?: Parameters): Promise<Row[]>;

  /** The entries that exist, in the order of the ids. */
  async recall<Kept extends CacheEntry>(source: EntrySource<Kept>, ids: readonly string[]): Promise<Kept[]> {
    const missing = ids.filter((id) => !this.peek(source, id));
    if (missing.length > 0) {
      const found = await this.fetch(missing);
      for (const id of missing) {
        const entry = found.get(id);
        // Another recall may have come first, and a `Basis` must name the entry that was used.
        if (entry && !this.seen.has(id)) this.seen.set(id, entry);
      }
    }
    return ids.map((id) => this.seen.get(id)).filter((entry): entry is Kept => entry !== undefined);
  }

  /** The entry, if it can be had without a query. */
  peek<Kept extends CacheEntry>(source: EntrySource<Kept>, id: string): Kept | undefined {
    if (source !== this.cache.source) throw new Error('The cache keeps another kind of entry');
    let entry = this.seen.get(id);
    if (!entry && this.trustsCacheFor(id)) {
      entry = this.cache.get(id);
      if (entry) this.seen.set(id, entry);
    }
    return entry as Kept | undefined;
  }

  protected abstract trustsCacheFor(id: string): boolean;

  protected abstract fetch(ids: readonly string[]): Promise<ReadonlyMap<string, CacheEntry>>;
}

/** A store function that answers for many ids at once, and leaves out those that it does not find. */
export type BatchRead<Value, Options extends unknown[]> = (
  view: GraphView,
  ids: readonly string[],
  ...options: Options
) => Promise<ReadonlyMap<string, Value>>;

/** The reads of one request between its writes: batched, remembered, and all as of one instant. */
export class RequestView extends GraphView {
  private readonly loaders = new Map<unknown, Map<string, DataLoader<string, unknown>>>();
  private catchingUp?: Promise<void>;
  private usedEntriesOnly = true;

  constructor(
    private readonly database: QueryRunner,
    cache: RevisionCache,
    private readonly cacheSync: CacheSync,
    private readonly instant: Date,
    /** Whether the cache has heard of all that this must see. */
    private isCurrent = false,
  ) {
    super(cache);
  }

  get now(): Date {
    this.usedEntriesOnly = false;
    return this.instant;
  }

  /** All that its reads have depended on, if that is cached entries alone: no query, and not the time. */
  get basis(): CacheDependencies | undefined {
    return this.usedEntriesOnly && this.seen.size > 0
      ? this.cache.basisOf([...this.seen.values()])
      : undefined;
  }

  async run<Row>(query: Query, parameters?: Parameters): Promise<Row[]> {
    this.usedEntriesOnly = false;
    await this.catchUp();
    return this.database.run(query, parameters);
  }

  override recall<Kept extends CacheEntry>(
    source: EntrySource<Kept>,
    ids: readonly string[],
  ): Promise<Kept[]> {
    return this.isCurrent ? super.recall(source, ids) : this.catchUp().then(() => super.recall(source, ids));
  }

  /** Reads for one id, in one batch with every other load that has the same function and options. */
  load<Value, Options extends unknown[]>(
    read: BatchRead<Value, Options>,
    id: string,
    ...options: Options
  ): Promise<Value | undefined> {
    const byOptions = this.loaders.get(read) ?? new Map<string, DataLoader<string, unknown>>();
    this.loaders.set(read, byOptions);
    const key = JSON.stringify(options);
    let loader = byOptions.get(key);
    if (!loader) {
      loader = new DataLoader(async (ids) => {
        const values = await read(this, ids, ...options);
        return ids.map((each) => values.get(each));
      });
      byOptions.set(key, loader);
    }
    return loader.load(id) as Promise<Value | undefined>;
  }

  /** Like `load`, for what must be there. */
  async require<Value, Options extends unknown[]>(
    read: BatchRead<Value, Options>,
    id: string,
    ...options: Options
  ): Promise<Value> {
    const value = await this.load(read, id, ...options);
    if (value === undefined) throw new Error(`${read.name} found nothing for an id that was just read`);
    return value;
  }

  protected trustsCacheFor(): boolean {
    return this.isCurrent;
  }

  protected fetch(ids: readonly string[]): Promise<ReadonlyMap<string, CacheEntry>> {
    return this.cache.load(ids);
  }

  /** Once, before the first read. A request that reads nothing needs no database. */
  private catchUp(): Promise<void> {
    return (this.catchingUp ??= this.cacheSync.take().then(() => void (this.isCurrent = true)));
  }
}
