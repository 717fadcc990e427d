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
import type { Runtime } from '../db/request-view.js';
import { RevisionCache } from '../db/revision-cache.js';
import { RevisionFeed } from '../db/revision-feed.js';
import { type Work, WriteQueue } from '../db/write-queue.js';
import { upgradeStatements } from '../debate/upkeep/upgrade.js';
import { STATEMENT_SOURCE, Upkeep } from '../debate/upkeep/upkeep.js';
import type { Embedder } from '../embedding/embedder.js';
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

/** The composition root: it connects the features to the database. */
export class Graph {
  readonly runtime: Runtime;

  private constructor(
    private readonly database: Database,
    private readonly options: GraphOptions,
  ) {
    const { clock, writeTimeoutMs, writeQueue, cacheBytes } = options;
    const cache = new RevisionCache(database.onWriter, STATEMENT_SOURCE, cacheBytes);
    const queue = new WriteQueue(database, {
      cache,
      clock,
      timeoutMs: writeTimeoutMs,
      mostWaiting: writeQueue,
      hooksFor: (tx, changes) => new Upkeep(tx, changes),
    });
    const cacheSync = new CacheSync(database.promptly, cache, queue, clock);
    const feed = new RevisionFeed(database.onWriter, queue, cache, cacheSync);
    this.runtime = { database, cache, cacheSync, queue, feed, clock };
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

  contextFor(viewer: Viewer | undefined): RequestContext {
    return new RequestContext(viewer, this.runtime);
  }

  indexerWith(embedder: Embedder): Indexer {
    return new Indexer(this.database, this.runtime.feed, embedder);
  }

  /** Rejects unless Neo4j's writer answers, with data that this version can serve. */
  async checkReady(): Promise<void> {
    assertUsable(await readState(this.database.promptly));
  }

  backUp(save: (lines: AsyncIterable<string>) => Promise<void>): Promise<BackupCounts> {
    return backUp(this.database, this.runtime.queue, save);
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
    await this.runtime.feed.close();
    await this.runtime.cacheSync.close();
    await this.runtime.queue.idle();
    await this.database.close();
  }

  /** Brings the stored data to this version. It goes on where an upgrade that was cut short has stopped. */
  private async upgrade(): Promise<void> {
    await migrate(this.database);
    if (!(await readState(this.database)).upgrading) return;
    const inBatch = <Value>(work: Work<Value>): Promise<Value> =>
      this.runtime.queue.writeExclusive(work, { isUpgrade: true });
    await upgradeStatements(inBatch, this.options.onUpgrade);
    await inBatch(endUpgrade);
  }
}
