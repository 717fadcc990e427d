import { setTimeout as sleep } from 'node:timers/promises';
import type { Clock } from '../common/time.js';
import type { QueryRunner } from './database.js';
import type { RevisionCache } from './revision-cache.js';
import { DELTA_QUERIES, isDue, markAt, type RevisionDelta, type Snapshot } from './revisions.js';
import { liveState, type SpaceIdentity } from './space.js';
import type { WriteQueue } from './write-queue.js';

/** How long a revision's record may take to become visible after its number. */
const RECORD_DELAY_MS = 5;
/** While others keep writing, each revision vouches for the one before, and the lock is left to them. */
const QUIET_MS = 50;
const LOCK_PATIENCE_MS = 1_000;

/** Brings the cache up to the newest revision. That is the one query that a request needs even if all is cached. */
export class CacheSync {
  private running: Promise<unknown> = Promise.resolve();
  private next?: Promise<Snapshot>;
  /** The callers who wait for the next check. */
  private readonly personIds = new Set<string>();
  private dueAt?: number;
  private confirming?: Promise<void>;

  constructor(
    /** A cluster's writer, which alone is sure to have other instances' commits. */
    private readonly writer: QueryRunner,
    private readonly space: SpaceIdentity,
    private readonly cache: RevisionCache,
    private readonly queue: WriteQueue,
    private readonly clock: Clock,
  ) {}

  /**
   * Resolves to the newest revision, once reads will see every write acknowledged before the call and all that
   * time has changed. A check under way may have begun before such a write, so callers share the next one.
   */
  async catchUp(): Promise<number> {
    return (await this.snapshot()).revision;
  }

  /** Catches up, and in the same query reads the space and a caller's place in it. Rejects if the space has gone. */
  snapshot(personId?: string): Promise<Snapshot> {
    if (personId !== undefined) this.personIds.add(personId);
    return (this.next ??= this.running.then(() => {
      const checked = this.check([...this.personIds]);
      this.next = undefined;
      this.personIds.clear();
      this.running = checked.catch(() => undefined);
      return checked;
    }));
  }

  /** Whether time alone has called for a write since the last check. */
  get isDue(): boolean {
    return isDue({ dueAt: this.dueAt }, this.clock());
  }

  /** Waits for a commit that is under way, but not for a long write. */
  awaitCommitted(): Promise<void> {
    return this.queue.awaitCommitted(LOCK_PATIENCE_MS).catch(() => undefined);
  }

  async close(): Promise<void> {
    await this.running;
    await this.confirming;
  }

  private async check(personIds: string[], { hasWritten = false } = {}): Promise<Snapshot> {
    const lastSeen = this.cache.lastSeen;
    let delta = await this.deltaSince(lastSeen?.revision, personIds);
    // A missing record costs the whole cache, so it is worth a second look.
    if (lastSeen && delta.revision > lastSeen.revision && markAt(delta.revision, delta).token === undefined)
      delta = await sleep(RECORD_DELAY_MS).then(() => this.deltaSince(lastSeen.revision, personIds));
    this.cache.apply(delta, lastSeen);
    this.dueAt = delta.dueAt;
    // Every write begins by doing what has fallen due. Once is enough, and a node edited by hand may stay due for good.
    if (!hasWritten && isDue(delta, this.clock())) {
      await this.queue.write(() => Promise.resolve());
      return this.check(personIds, { hasWritten: true });
    }
    if (this.cache.isOn && !this.cache.isFullyVisible(delta.revision))
      this.confirming ??= this.confirm(delta.revision).finally(() => (this.confirming = undefined));
    return delta;
  }

  private async deltaSince(
    lastSeen: number | undefined,
    personIds: string[],
  ): Promise<RevisionDelta & Snapshot> {
    const [delta] = await this.writer.run<RevisionDelta & Pick<Snapshot, 'people'>>(DELTA_QUERIES.delta, {
      lastSeen,
      personIds,
    });
    if (!delta) throw new Error('The delta query returned no row');
    return { ...delta, space: liveState(this.space, delta.space) };
  }

  /** No request waits for this, and if it fails the next one starts it again. */
  private async confirm(revision: number): Promise<void> {
    await sleep(QUIET_MS);
    if (!this.cache.isFullyVisible(revision)) await this.awaitCommitted();
  }
}
