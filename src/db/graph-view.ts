import { chunks, sum } from '../common/collections.js';
import type { WorkBudget } from '../common/work-budget.js';
import type { QueryParameters, QueryRunner } from './database.js';
import type { Query } from './queries.js';
import type { CacheEntry, RevisionCache } from './revision-cache.js';
import type { SharedRead } from './space-database.js';

/** What reading costs. Each figure includes the little that is usually done with what has been read. */
const STEPS = { perEntry: 50, perFetchedByte: 1, perQuery: 50_000, perValue: 100 };
/** One fetch holds the event loop, and takes its memory, before any of it can be counted. */
const ENTRIES_PER_FETCH = 1_000;

/** A store function that answers for many ids at once, and leaves out those that it does not find. */
export type BatchRead<Value, Options extends unknown[]> = (
  view: GraphView,
  ids: readonly string[],
  ...options: Options
) => Promise<ReadonlyMap<string, Value>>;

function stepsOf(value: unknown): number {
  if (typeof value === 'string') return STEPS.perValue + value.length;
  let steps = STEPS.perValue;
  if (typeof value === 'object' && value !== null)
    for (const each of Object.values(value)) steps += stepsOf(each);
  return steps;
}

/** The graph as one request or one transaction sees it: by queries, and by entries that may come from the cache. */
export abstract class GraphView implements QueryRunner {
  /** An entry stays as it was first seen, even if the cache moves on or has no room. */
  protected readonly seen = new Map<string, CacheEntry>();

  abstract readonly now: Date;

  constructor(
    protected readonly cache: RevisionCache,
    readonly budget: WorkBudget,
  ) {}

  abstract run<Row>(query: Query, parameters?: QueryParameters): Promise<Row[]>;

  /** Reads for one id. A request puts it in one batch with every load that has the same function and options. */
  abstract load<Value, Options extends unknown[]>(
    read: BatchRead<Value, Options>,
    id: string,
    ...options: Options
  ): Promise<Value | undefined>;

  /** A request may share this query with other requests. */
  readShared<Value>(read: SharedRead<Value>, keys: readonly string[]): Promise<ReadonlyMap<string, Value>> {
    return read(this, keys);
  }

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
    for (const part of chunks(missing, ENTRIES_PER_FETCH)) {
      if (missing.length > ENTRIES_PER_FETCH) await this.budget.pause();
      const found = await this.fetch(part);
      // Another load may have come first, and a result must depend on the entry that was used.
      const entries = part.flatMap((id) => (this.seen.has(id) ? [] : (found.get(id) ?? [])));
      for (const entry of entries) this.seen.set(entry.id, entry);
      this.budget.spend(STEPS.perFetchedByte * sum(entries, (entry) => this.cache.source.bytesOf(entry)));
    }
    return ids.map((id) => this.seen.get(id)).filter((entry) => entry !== undefined);
  }

  /** The entry, if it can be had without a query. */
  peekCached(id: string): CacheEntry | undefined {
    this.budget.spend(STEPS.perEntry);
    let entry = this.seen.get(id);
    if (!entry && this.trustsCacheFor(id)) {
      entry = this.cache.get(id);
      if (entry) this.seen.set(id, entry);
    }
    return entry;
  }

  /** Asked on a miss: whether what the key stands for should be read in the form that the cache keeps. */
  isWorthCaching(key: string): boolean {
    return this.cache.admits(key);
  }

  /** Runs a query, and counts it with all that it sends and receives. */
  protected async runCounted<Row>(
    runner: QueryRunner,
    query: Query,
    parameters?: QueryParameters,
  ): Promise<Row[]> {
    this.budget.spend(STEPS.perQuery + stepsOf(parameters));
    const rows = await runner.run<Row>(query, parameters);
    this.budget.spend(stepsOf(rows));
    return rows;
  }

  protected countReceived(values: unknown): void {
    this.budget.spend(STEPS.perQuery + stepsOf(values));
  }

  protected abstract trustsCacheFor(id: string): boolean;

  protected abstract fetch(ids: readonly string[]): Promise<ReadonlyMap<string, CacheEntry>>;
}
