import { setTimeout as sleep } from 'node:timers/promises';
import type { Clock } from '../common/time.js';
import type { QueryRunner } from './database.js';
import type { RevisionCache } from './revision-cache.js';
import { DELTA_QUERIES, isDue, markAt, type RevisionDelta } from './revisions.js';
import type { WriteQueue } from './write-queue.js';

/** How long a revision's record may take to become visible after its number. */
const RECORD_DELAY_MS = 5;
/** While others keep writing, each revision vouches for the one before, and the lock is left to them. */
const QUIET_MS = 50;
const LOCK_PATIENCE_MS = 1_000;

/** Brings the cache up to the newest revision. That is the one query that a request needs even if all is cached. */
export class CacheSync {
  private running: Promise<unknown> = Promise.resolve();
  private next?: Promise<number>;
  private confirming?: Promise<void>;

  constructor(
    /** A cluster's writer, which alone is sure to have other instances' commits. */
    private readonly writer: QueryRunner,
    private readonly cache: RevisionCache,
    private readonly queue: WriteQueue,
    private readonly clock: Clock,
  ) {}

  /**
   * Resolves to the newest revision, once reads will see every write acknowledged before the call and all that
   * time has changed. A check under way may have begun before such a write, so callers share the next one.
   */
  catchUp(): Promise<number> {
    return (this.next ??= this.running.then(() => {
      this.next = undefined;
      const checked = this.check();
      this.running = checked.catch(() => undefined);
      return checked;
    }));
  }

  /** Waits for a commit that is under way, but not for a long write. */
  awaitCommitted(): Promise<void> {
    return this.queue.awaitCommitted(LOCK_PATIENCE_MS).catch(() => undefined);
  }

  async close(): Promise<void> {
    await this.running;
    await this.confirming;
  }

  private async check({ hasWritten = false } = {}): Promise<number> {
    const lastSeen = this.cache.lastSeen;
    let delta = await this.deltaSince(lastSeen?.revision);
    // A missing record costs the whole cache, so it is worth a second look.
    if (lastSeen && delta.revision > lastSeen.revision && markAt(delta.revision, delta).token === undefined)
      delta = await sleep(RECORD_DELAY_MS).then(() => this.deltaSince(lastSeen.revision));
    this.cache.apply(delta, lastSeen);
    // Every write begins by doing what has fallen due. Once is enough, and a node edited by hand may stay due for good.
    if (!hasWritten && isDue(delta, this.clock())) {
      await this.queue.write(() => Promise.resolve());
      return this.check({ hasWritten: true });
    }
    if (this.cache.isOn && !this.cache.isFullyVisible(delta.revision))
      this.confirming ??= this.confirm(delta.revision).finally(() => (this.confirming = undefined));
    return delta.revision;
  }

  private async deltaSince(lastSeen?: number): Promise<RevisionDelta> {
    const [delta = { revision: 0, records: [] }] = await this.writer.run<RevisionDelta>(DELTA_QUERIES.delta, {
      lastSeen,
    });
    return delta;
  }

  /** No request waits for this, and if it fails the next one starts it again. */
  private async confirm(revision: number): Promise<void> {
    await sleep(QUIET_MS);
    if (!this.cache.isFullyVisible(revision)) await this.awaitCommitted();
  }
}
