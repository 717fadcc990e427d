import type { Viewer } from '../access/viewer.js';
import { RequestContext } from '../api/request-context.js';
import type { Progress } from '../common/steps.js';
import type { Clock } from '../common/time.js';
import { backUp, type BackupCounts } from '../db/backup/backup.js';
import { awaitRestore, restore } from '../db/backup/restore.js';
import { Database, type Neo4jAddress } from '../db/database.js';
import {
  adoptNodes,
  assertUsable,
  endUpgrade,
  migrate,
  readState,
  spacelessCount,
} from '../db/migrations.js';
import type { Query } from '../db/queries.js';
import { Runtimes } from '../db/runtimes.js';
import { DEFAULT_SPACE, type SpaceIdentity } from '../db/space.js';
import { LONG_WORK_FACTOR, type Work } from '../db/write-queue.js';
import { purgeExpired } from '../debate/upkeep/expiry.js';
import { upgradeStatements } from '../debate/upkeep/upgrade.js';
import { STATEMENT_SOURCE, Upkeep } from '../debate/upkeep/upkeep.js';
import type { Embedder } from '../embedding/embedder.js';
import { Indexer } from '../search/service/indexer.js';
import { finishDeletions } from '../spaces/service/spaces.js';

interface GraphOptions {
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
  readonly runtimes: Runtimes;

  private constructor(
    private readonly database: Database,
    private readonly options: GraphOptions,
  ) {
    const { clock, writeTimeoutMs, writeQueue, cacheBytes } = options;
    this.runtimes = new Runtimes(database, {
      clock,
      cacheBytes,
      source: STATEMENT_SOURCE,
      timeoutMs: writeTimeoutMs,
      mostWaiting: writeQueue,
      hooksFor: (tx, changes) => new Upkeep(tx, changes),
    });
  }

  /** Connects, and brings the stored data to this version. */
  static async open(address: Neo4jAddress, options: GraphOptions): Promise<Graph> {
    const database = new Database(address, options.onQuery);
    const graph = new Graph(database, options);
    try {
      await awaitRestore(database);
      await graph.upgrade();
      await finishDeletions(graph.runtimes);
    } catch (error) {
      await graph.close();
      throw error;
    }
    return graph;
  }

  contextFor(viewer: Viewer | undefined, space: SpaceIdentity = DEFAULT_SPACE): RequestContext {
    return new RequestContext(viewer, this.runtimes.of(space));
  }

  indexerWith(embedder: Embedder): Indexer {
    return new Indexer(this.runtimes, embedder);
  }

  /** Rejects unless Neo4j's writer answers, with data that this version can serve. */
  async checkReady(): Promise<void> {
    assertUsable(await readState(this.database.promptly));
  }

  backUp(save: (lines: AsyncIterable<string>) => Promise<void>): Promise<BackupCounts> {
    const { writeTimeoutMs, clock } = this.options;
    return backUp(this.database, { timeoutMs: LONG_WORK_FACTOR * writeTimeoutMs, at: clock() }, save);
  }

  async restore(open: () => AsyncIterable<string>, progress?: Progress): Promise<BackupCounts> {
    const counts = await restore(this.database, open, progress);
    await this.upgrade();
    return counts;
  }

  /** What is done once a minute. Reads age their space too: this is for those who look in Neo4j Browser. */
  async keepHouse(): Promise<void> {
    this.runtimes.dropIdle();
    await this.runtimes.age();
    await finishDeletions(this.runtimes);
    await purgeExpired(this.runtimes, this.options.clock());
  }

  /** Rolls back the work in progress, which fails with the reason. */
  abandon(reason: Error): void {
    this.database.abandon(reason);
  }

  /** Lets the writes that have begun finish. */
  async close(): Promise<void> {
    await this.runtimes.close();
    await this.database.close();
  }

  /** Brings the stored data to this version. It goes on where an upgrade that was cut short has stopped. */
  private async upgrade(): Promise<void> {
    await migrate(this.database);
    if (!(await readState(this.database)).upgrading) return;
    const inBatch = <Value>(work: Work<Value>): Promise<Value> =>
      this.runtimes.default.queue.writeExclusive(work, { isUpgrade: true });
    // What an earlier version stored is all in the default space.
    const total = await inBatch(spacelessCount);
    for (let done = 0, adopted; (adopted = await inBatch(adoptNodes)) > 0;)
      this.options.onUpgrade?.('making the default space', (done += adopted), total);
    await upgradeStatements(inBatch, this.options.onUpgrade);
    await inBatch(endUpgrade);
  }
}
