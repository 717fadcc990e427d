import { setTimeout as sleep } from 'node:timers/promises';
import { sum } from '../common/collections.js';
import { CacheBudget } from './cache-budget.js';
import { CacheSync } from './cache-sync.js';
import type { Database } from './database.js';
import { queriesIn } from './queries.js';
import type { Runtime } from './request-view.js';
import { type EntrySource, RevisionCache } from './revision-cache.js';
import { RevisionFeed } from './revision-feed.js';
import { lookUp, readValue, readValues } from './rows.js';
import { SpaceDatabase } from './space-database.js';
import { DEFAULT_SPACE, NoSuchSpace, SPACE_ID, SpaceGone, type SpaceIdentity } from './space.js';
import { Turns } from './turns.js';
import { WriteQueue, type WriteQueueOptions } from './write-queue.js';

const cypher = queriesIn('revisions', ['liveSpace', 'currentRevisions', 'spacesDue']);

const POLL_MS = 200;
const IDLE_MS = 10 * 60_000;

export interface RuntimeOptions extends Omit<WriteQueueOptions, 'space' | 'cache'> {
  source: EntrySource;
  cacheBytes: number;
}

/**
 * The queue, cache and feed of each space that is in use. They are made on first use and dropped when idle, and share
 * one budget of memory and one poll. A request may keep one that has been dropped: it is then like another instance's.
 */
export class Runtimes {
  readonly cacheBudget: CacheBudget;
  private readonly open = new Map<string, { runtime: Runtime; usedAt: number }>();
  private readonly writeTurns = new Turns();
  private polling?: Promise<void>;

  constructor(
    readonly database: Database,
    private readonly options: RuntimeOptions,
  ) {
    this.cacheBudget = new CacheBudget(options.cacheBytes);
  }

  get default(): Runtime {
    return this.of(DEFAULT_SPACE);
  }

  get size(): number {
    return this.open.size;
  }

  get waitingWrites(): number {
    return sum(this.all(), ({ queue }) => queue.waitingCount);
  }

  of({ id, uid }: SpaceIdentity): Runtime {
    const known = this.open.get(id)?.runtime;
    if (known && known.space.uid !== uid) this.drop(known);
    const runtime = known?.space.uid === uid ? known : this.create({ id, uid });
    this.open.set(id, { runtime, usedAt: this.options.clock().getTime() });
    return runtime;
  }

  /** Takes no query if the space is in use. It may then have been deleted since, which its first read or write tells. */
  async find(id: string): Promise<Runtime> {
    const known = id === DEFAULT_SPACE.id ? DEFAULT_SPACE : this.open.get(id)?.runtime.space;
    if (known) return this.of(known);
    const stored =
      SPACE_ID.test(id) &&
      (await readValue<SpaceIdentity>(this.database.promptly, cypher.liveSpace, { space: id }));
    if (!stored) throw new NoSuchSpace();
    return this.of(stored);
  }

  /** Its subscribers are told that it has gone. */
  drop(runtime: Runtime): void {
    if (this.open.get(runtime.space.id)?.runtime === runtime) this.open.delete(runtime.space.id);
    runtime.feed.onFailure(new SpaceGone());
    runtime.cache.clear();
  }

  dropIdle(): void {
    const longAgo = this.options.clock().getTime() - IDLE_MS;
    for (const { runtime, usedAt } of this.open.values())
      if (
        usedAt < longAgo &&
        runtime.space.id !== DEFAULT_SPACE.id &&
        runtime.queue.isIdle &&
        !runtime.feed.isWatched
      )
        this.drop(runtime);
  }

  /** Rescores what time alone has changed, in every space. One whose lock is taken holds up no other for long. */
  async age(): Promise<void> {
    const due = await readValues<SpaceIdentity>(this.database, cypher.spacesDue, {
      now: this.options.clock(),
    });
    for (const space of due)
      await Promise.race([this.of(space).cacheSync.catchUp(), sleep(1_000, 0, { ref: false })]);
  }

  /** Lets the writes that have begun finish. */
  async close(): Promise<void> {
    for (const { feed, cacheSync, queue } of this.all()) {
      await feed.close();
      await cacheSync.close();
      await queue.idle();
    }
    await this.polling;
  }

  private all(): Runtime[] {
    return [...this.open.values()].map(({ runtime }) => runtime);
  }

  private create(space: SpaceIdentity): Runtime {
    const { source, clock } = this.options;
    const database = new SpaceDatabase(this.database, space.id);
    const cache = new RevisionCache(database.onWriter, source, this.cacheBudget);
    const queue = new WriteQueue(database, { ...this.options, space, cache }, this.writeTurns);
    const cacheSync = new CacheSync(database.promptly, space, cache, queue, clock);
    const startPolling = (): void => void (this.polling ??= this.pollWhileWatched());
    const feed = new RevisionFeed(database.onWriter, queue, cache, cacheSync, startPolling);
    return { space, database, cache, cacheSync, queue, feed, clock };
  }

  private async pollWhileWatched(): Promise<void> {
    for (;;) {
      await sleep(POLL_MS);
      const watched = this.all().filter(({ feed }) => feed.isWatched);
      if (watched.length === 0) break;
      try {
        const ids = watched.map(({ space }) => space.id);
        const stored = await lookUp<{ uid: string; revision: number }>(
          this.database.promptly,
          cypher.currentRevisions,
          ids,
        );
        for (const { space, feed } of watched) {
          const current = stored.get(space.id);
          feed.onPolled(current?.uid === space.uid ? current.revision : undefined);
        }
      } catch (error) {
        for (const { feed } of watched) feed.onFailure(error);
      }
    }
    this.polling = undefined;
  }
}
