import { setTimeout as sleep } from 'node:timers/promises';
import type { Clock } from '../common/time.js';
import type { QueryRunner } from './database.js';
import type { RevisionCache } from './revision-cache.js';
import { DELTA_QUERIES, isDue, positionAt, type RevisionDelta } from './revisions.js';
import type { WriteQueue } from './write-queue.js';

/** How long a revision's record may take to become visible after its number. */
const RECORD_DELAY_MS = 5;
/** While others keep writing, each revision vouches for the one before, and the lock is left to them. */
const QUIET_MS = 50;
const LOCK_PATIENCE_MS = 1_000;

/** The one query that a request needs even if all that it reads is cached. */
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
  take(): Promise<number> {
    return (this.next ??= this.running.then(() => {
      this.next = undefined;
      const checked = this.check();
      this.running = checked.catch(() => undefined);
      return checked;
    }));
  }

  async close(): Promise<void> {
    await this.running;
    await this.confirming;
  }

  private async check({ hasAged = false } = {}): Promise<number> {
    const heard = this.cache.position;
    let delta = await this.newsSince(heard?.revision);
    // A missing record costs the whole cache, so it is worth a second look.
    if (heard && delta.revision > heard.revision && positionAt(delta.revision, delta).token === undefined)
      delta = await sleep(RECORD_DELAY_MS).then(() => this.newsSince(heard.revision));
    this.cache.hear(delta, heard);
    // Every write begins by ageing the graph. Once is enough, and a node edited by hand may stay due for good.
    if (!hasAged && isDue(delta, this.clock())) {
      await this.queue.write(() => Promise.resolve());
      return this.check({ hasAged: true });
    }
    if (this.cache.isOn && !this.cache.isWhole(delta.revision))
      this.confirming ??= this.confirm(delta.revision).finally(() => (this.confirming = undefined));
    return delta.revision;
  }

  private async newsSince(heard?: number): Promise<RevisionDelta> {
    const [delta = { revision: 0, records: [] }] = await this.writer.run<RevisionDelta>(DELTA_QUERIES.delta, {
      heard,
    });
    return delta;
  }

  /** No request waits for this, and if it fails the next one starts it again. */
  private async confirm(revision: number): Promise<void> {
    await sleep(QUIET_MS);
    if (!this.cache.isWhole(revision)) await this.queue.pass(LOCK_PATIENCE_MS).catch(() => undefined);
  }
}
