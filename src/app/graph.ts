import type { Viewer } from '../access/viewer.js';
import { Call } from '../api/call.js';
import { age } from '../beliefs/service/ageing.js';
import { rescore } from '../beliefs/service/rescore.js';
import { upgradeScores } from '../beliefs/service/upgrade.js';
import { NEIGHBOURHOODS } from '../beliefs/store/neighbourhoods.js';
import type { Progress } from '../common/progress.js';
import type { Clock } from '../common/time.js';
import type { Embedder } from '../embedding/embedder.js';
import { stampExpertise } from '../expertise/service/stamping.js';
import { backUp, type Counts } from '../neo4j/backup/backup.js';
import { awaitRestore, restore } from '../neo4j/backup/restore.js';
import { type Basis, RevisionCache } from '../neo4j/cache.js';
import { Database } from '../neo4j/database.js';
import { endUpgrade, migrate, readState, refuseUnusable } from '../neo4j/migrations.js';
import { Pulse } from '../neo4j/pulse.js';
import type { Query } from '../neo4j/queries.js';
import { Reader } from '../neo4j/reader.js';
import { RevisionFeed } from '../neo4j/revision-feed.js';
import type { Neo4jAddress } from '../neo4j/settings.js';
import { WriteDoor } from '../neo4j/write-door.js';
import type { Write } from '../neo4j/write.js';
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
async function settle(write: Write): Promise<void> {
  await stampExpertise(write);
  await rescore(write);
}

/** The composition root: it connects the features to the database, and to each other. */
export class Graph {
  private readonly cache: RevisionCache;
  private readonly door: WriteDoor;
  private readonly pulse: Pulse;
  private readonly feed: RevisionFeed;

  private constructor(
    private readonly database: Database,
    private readonly options: GraphOptions,
  ) {
    const { clock, writeTimeoutMs, writeQueue, cacheBytes } = options;
    this.cache = new RevisionCache(database.onWriter, NEIGHBOURHOODS, cacheBytes);
    this.door = new WriteDoor(database, this.cache, {
      clock,
      timeoutMs: writeTimeoutMs,
      mostWaiting: writeQueue,
      prepare: age,
      settle,
    });
    this.pulse = new Pulse(database.onWriter, this.cache, this.door, clock);
    this.feed = new RevisionFeed(database.onWriter, this.door, this.cache, this.pulse);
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
    return this.door.waitingCount;
  }

  get cacheBytes(): number {
    return this.cache.bytes;
  }

  callBy(viewer: Viewer | undefined): Call {
    return new Call(
      viewer,
      this.feed,
      this.door,
      (isCacheCurrent) =>
        new Reader(this.database, this.cache, this.pulse, this.options.clock(), isCacheCurrent),
    );
  }

  /** Whether what a call worked out still holds, after every write that has been acknowledged. */
  async stillHolds(basis: Basis): Promise<boolean> {
    await this.pulse.take();
    return this.cache.stillHas(basis);
  }

  indexerWith(embedder: Embedder): Indexer {
    return new Indexer(this.database, this.feed, embedder);
  }

  /** Rescores what time has changed. Every read does so first. */
  async age(): Promise<void> {
    await this.pulse.take();
  }

  /** Rejects unless Neo4j answers, with data that this version can serve. */
  async checkReady(): Promise<void> {
    refuseUnusable(await readState(this.database));
  }

  backUp(save: (lines: AsyncIterable<string>) => Promise<void>): Promise<Counts> {
    return backUp(this.database, this.door, save);
  }

  async restore(open: () => AsyncIterable<string>, progress?: Progress): Promise<Counts> {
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
    await this.pulse.close();
    await this.door.idle();
    await this.database.close();
  }

  /** Brings the stored data to this version. It goes on where an upgrade that was cut short has stopped. */
  private async upgrade(): Promise<void> {
    await migrate(this.database);
    if (!(await readState(this.database)).upgrading) return;
    await upgradeScores((work) => this.door.upgrade(work), this.options.onUpgrade);
    await this.door.upgrade(endUpgrade);
  }
}
