import type { Viewer } from '../access/viewer.js';
import { RequestContext } from '../api/request-context.js';
import type { Progress } from '../common/steps.js';
import type { Clock } from '../common/time.js';
import { backUp, type BackupCounts } from '../db/backup/backup.js';
import { awaitRestore, restore } from '../db/backup/restore.js';
import { CacheSync } from '../db/cache-sync.js';
import { Database, type Neo4jAddress } from '../db/database.js';
import { assertUsable, endUpgrade, migrate, readState } from '../db/migrations.js';
import type { Query } from '../db/queries.js';
import { type CacheDependencies, RevisionCache } from '../db/revision-cache.js';
import { RevisionFeed } from '../db/revision-feed.js';
import { RequestView } from '../db/views.js';
import { WriteQueue } from '../db/write-queue.js';
import type { WriteTransaction } from '../db/write-transaction.js';
import { age } from '../debate/service/ageing.js';
import { rescore } from '../debate/service/rescore.js';
import { upgradeScores } from '../debate/service/upgrade.js';
import { NEIGHBOURHOODS } from '../debate/store/neighbourhoods.js';
import type { Embedder } from '../embedding/embedder.js';
import { stampExpertise } from '../expertise/service/stamping.js';
import { Indexer } from '../search/service/indexer.js';

export interface GraphOptions {
  clock: Clock;
  writeTimeoutMs: number;
  writeQueue: number;
  cacheBytes: number;
  onQuery?: (query: Query) => void;
  /** Told how far an upgrade of stored data has come. */
  onUpgrade?: Progress;
}

/** Brings all that is derived in line with what a transaction has changed. */
async function settle(tx: WriteTransaction): Promise<void> {
  await stampExpertise(tx);
  await rescore(tx);
}

/** The composition root: it connects the features to the database, and to each other. */
export class Graph {
  private readonly cache: RevisionCache;
  private readonly queue: WriteQueue;
  private readonly cacheSync: CacheSync;
  private readonly feed: RevisionFeed;

  private constructor(
    private readonly database: Database,
    private readonly options: GraphOptions,
  ) {
    const { clock, writeTimeoutMs, writeQueue, cacheBytes } = options;
    this.cache = new RevisionCache(database.onWriter, NEIGHBOURHOODS, cacheBytes);
    this.queue = new WriteQueue(database, this.cache, {
      clock,
      timeoutMs: writeTimeoutMs,
      mostWaiting: writeQueue,
      prepare: age,
      settle,
    });
    this.cacheSync = new CacheSync(database.onWriter, this.cache, this.queue, clock);
    this.feed = new RevisionFeed(database.onWriter, this.queue, this.cache, this.cacheSync);
  }

  /** Connects, and brings the stored data to this version. */
  static async open(address: Neo4jAddress, options: GraphOptions): Promise<Graph> {
    const database = new Database(address, options.onQuery);
    const graph = new Graph(database, options);
    try {
      await awaitRestore(database);
      await graph.upgrade();
    } catch (error) {
      await graph.close();
      throw error;
    }
    return graph;
  }

  get writesWaiting(): number {
    return this.queue.waitingCount;
  }

  get cacheBytes(): number {
    return this.cache.bytes;
  }

  contextFor(viewer: Viewer | undefined): RequestContext {
    return new RequestContext(
      viewer,
      this.feed,
      this.queue,
      (isCacheCurrent) =>
        new RequestView(this.database, this.cache, this.cacheSync, this.options.clock(), isCacheCurrent),
    );
  }

  /** Whether what a call worked out still holds, after every write that has been acknowledged. */
  async isFresh(basis: CacheDependencies): Promise<boolean> {
    await this.cacheSync.take();
    return this.cache.isFresh(basis);
  }

  indexerWith(embedder: Embedder): Indexer {
    return new Indexer(this.database, this.feed, embedder);
  }

  /** Rescores what time has changed. Every read does so first. */
  async age(): Promise<void> {
    await this.cacheSync.take();
  }

  /** Rejects unless Neo4j answers, with data that this version can serve. */
  async checkReady(): Promise<void> {
    assertUsable(await readState(this.database));
  }

  backUp(save: (lines: AsyncIterable<string>) => Promise<void>): Promise<BackupCounts> {
    return backUp(this.database, this.queue, save);
  }

  async restore(open: () => AsyncIterable<string>, progress?: Progress): Promise<BackupCounts> {
    const counts = await restore(this.database, open, progress);
    await this.upgrade();
    return counts;
  }

  /** Rolls back the work in progress, which fails with the reason. */
  abandon(reason: Error): void {
    this.database.abandon(reason);
  }

  /** Lets the writes that have begun finish. */
  async close(): Promise<void> {
    await this.feed.close();
    await this.cacheSync.close();
    await this.queue.idle();
    await this.database.close();
  }

  /** Brings the stored data to this version. It goes on where an upgrade that was cut short has stopped. */
  private async upgrade(): Promise<void> {
    await migrate(this.database);
    if (!(await readState(this.database)).upgrading) return;
    await upgradeScores((work) => this.queue.upgrade(work), this.options.onUpgrade);
    await this.queue.upgrade(endUpgrade);
  }
}
