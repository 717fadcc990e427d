import DataLoader from 'dataloader';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Clock } from '../common/time.js';
import type { WorkBudget } from '../common/work-budget.js';
import type { CacheSync } from './cache-sync.js';
import type { QueryParameters } from './database.js';
import { type BatchRead, GraphView } from './graph-view.js';
import type { Query } from './queries.js';
import type { CacheDependencies, CacheEntry, RevisionCache } from './revision-cache.js';
import type { RevisionFeed } from './revision-feed.js';
import type { RevisionMark } from './revisions.js';
import type { SharedRead, SpaceDatabase } from './space-database.js';
import type { SpaceIdentity } from './space.js';
import type { WriteQueue } from './write-queue.js';

/** What an instance shares among the requests to one space. */
export interface Runtime {
  space: SpaceIdentity;
  database: SpaceDatabase;
  cache: RevisionCache;
  cacheSync: CacheSync;
  queue: WriteQueue;
  feed: RevisionFeed;
  clock: Clock;
}

/** A query is counted in full only once it has run, so a request must not have all of its own under way at once. */
const QUERIES_AT_ONCE = 4;

/**
 * Only the clock shows what a query costs Neo4j, as a count may read a whole graph for one number. It is asked only
 * when a request repeats a query, by when that has been planned, and a slow Neo4j cannot fail a request of a few.
 */
const REPEATS = { stepsPerMs: 20_000, mostSteps: 5_000_000 };

/** All that wait for one batch go on in one slice. */
const LOADS_PER_BATCH = 2_000;
const STEPS_PER_LOAD = 100;

/** When DataLoader would send a batch: once all promises that can settle without waiting have done so. */
function afterMicrotasks(): Promise<void> {
  return Promise.resolve().then(() => new Promise((resolve) => process.nextTick(resolve)));
}

/** The reads of one request between its writes: batched, remembered, and all as of one instant. */
export class RequestView extends GraphView {
  private readonly loaders = new Map<unknown, Map<string, DataLoader<string, unknown>>>();
  private readonly instant: Date;
  private inQueue?: LimitFunction;
  private catchingUp?: Promise<void>;
  private readonly queriesRun = new Set<Query>();
  private loadCount = 0;
  private hasRunQuery = false;
  private hasUsedTime = false;
  private beganSettled = true;
  /** Its revision's mark, if that was the newest and fully visible when it began to read. */
  private settledMark?: RevisionMark;

  constructor(
    private readonly runtime: Runtime,
    budget: WorkBudget,
    /** The revision to which the cache has caught up for this request. Without it, the first read sees to that. */
    public revision?: number,
  ) {
    super(runtime.cache, budget);
    this.instant = runtime.clock();
    if (revision !== undefined) this.beginAt(revision);
  }

  /**
   * The newest revision, if a commit may have landed while this view was being read. A commit becomes visible bit by
   * bit, and its number may show before the rest of it or after. So the view's own revision counts unless it was known
   * to be fully visible, and only the lock can tell that no other is under way.
   */
  async overtakenBy(): Promise<number | undefined> {
    if (this.revision === undefined) return undefined;
    const { cacheSync } = this.runtime;
    if ((await cacheSync.catchUp()) === this.revision) await cacheSync.awaitCommitted();
    const newest = this.cache.lastSeen?.revision;
    return newest === this.revision && this.beganSettled ? undefined : newest;
  }

  /** A result that uses the time changes without any write, so asking for it keeps the response from being cached. */
  get now(): Date {
    this.hasUsedTime = true;
    return this.instant;
  }

  /**
   * What its reads have depended on: their cached entries, or after a query the whole space at its revision. Reads that
   * have met no statement are not worth caching.
   */
  get dependencies(): CacheDependencies | undefined {
    if (this.hasUsedTime || this.seen.size === 0) return undefined;
    if (!this.hasRunQuery) return this.cache.dependenciesOn([...this.seen.values()]);
    return this.settledMark && this.cache.dependenciesAt(this.settledMark);
  }

  async run<Row>(query: Query, parameters?: QueryParameters): Promise<Row[]> {
    this.hasRunQuery = true;
    if (this.revision === undefined) await this.catchUp();
    return (this.inQueue ??= pLimit(QUERIES_AT_ONCE))(async () => {
      await this.budget.pause();
      const [start, isRepeat] = [performance.now(), this.queriesRun.has(query)];
      const rows = await this.runCounted<Row>(this.runtime.database, query, parameters);
      this.queriesRun.add(query);
      if (isRepeat)
        this.budget.spend(Math.min(REPEATS.stepsPerMs * (performance.now() - start), REPEATS.mostSteps));
      return rows;
    });
  }

  override async readShared<Value>(
    read: SharedRead<Value>,
    keys: readonly string[],
  ): Promise<ReadonlyMap<string, Value>> {
    this.hasRunQuery = true;
    if (this.revision === undefined) await this.catchUp();
    const found = await this.runtime.database.readShared(read, keys);
    this.countReceived(keys.map((key) => found.get(key)));
    return found;
  }

  override loadCached(ids: readonly string[]): Promise<CacheEntry[]> {
    return this.revision === undefined
      ? this.catchUp().then(() => super.loadCached(ids))
      : super.loadCached(ids);
  }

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
      const readBatch = async (ids: readonly string[]): Promise<(Value | undefined)[]> => {
        // Without an `await` where there is no turn to wait for, the next request sees what this read has cost.
        const turn = this.budget.pause();
        if (turn) await turn;
        const values = await read(this, ids, ...options);
        this.budget.book(ids.length * STEPS_PER_LOAD);
        await this.budget.pause();
        return ids.map((each) => values.get(each));
      };
      loader = new DataLoader(readBatch, {
        maxBatchSize: LOADS_PER_BATCH,
        batchScheduleFn: (dispatch) => void this.untilAllHaveAsked().then(dispatch, dispatch),
      });
      byOptions.set(key, loader);
    }
    this.loadCount++;
    return loader.load(id) as Promise<Value | undefined>;
  }

  protected trustsCacheFor(): boolean {
    return this.revision !== undefined;
  }

  protected fetch(ids: readonly string[]): Promise<ReadonlyMap<string, CacheEntry>> {
    return this.cache.load(ids);
  }

  /** A long list is built over several slices, and its loads should share a query all the same. */
  private async untilAllHaveAsked(): Promise<void> {
    await afterMicrotasks();
    for (let counted = 0, turn; counted < this.loadCount && (turn = this.budget.pause());) {
      counted = this.loadCount;
      await turn;
      await afterMicrotasks();
    }
  }

  /** Once, before the first read. A request that reads nothing needs no database. */
  private catchUp(): Promise<void> {
    return (this.catchingUp ??= this.runtime.cacheSync.catchUp().then((revision) => this.beginAt(revision)));
  }

  private beginAt(revision: number): void {
    const { lastSeen } = this.cache;
    this.revision = revision;
    this.beganSettled = this.cache.isFullyVisible(revision);
    if (this.beganSettled && lastSeen?.revision === revision) this.settledMark = lastSeen;
  }
}
