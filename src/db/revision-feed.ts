import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy } from '../common/collections.js';
import { PublicError } from '../common/errors.js';
import type { CacheSync } from './cache-sync.js';
import type { QueryRunner } from './database.js';
import { queriesIn } from './queries.js';
import type { RevisionCache } from './revision-cache.js';
import { readValues } from './rows.js';
import type { WriteQueue } from './write-queue.js';

const cypher = queriesIn('graph', ['changedBetween']);

const POLL_MS = 200;

export interface Watcher {
  /** This may change while it watches. */
  watchedId: string;
  notify(): void;
  fail(error: unknown): void;
}

export interface Changes {
  revision: number;
  /** Undefined if anything may have changed. */
  changedIds?: Set<string>;
}

/** Tells of revisions, whichever instance made them. For watchers it polls, and only while there are any. */
export class RevisionFeed {
  /** Each with the revision that it has last seen. */
  private readonly watchers = new Map<Watcher, number>();
  private polling?: Promise<void>;

  constructor(
    private readonly database: QueryRunner,
    private readonly queue: WriteQueue,
    private readonly cache: RevisionCache,
    private readonly cacheSync: CacheSync,
  ) {}

  /** Once this resolves, the watcher misses nothing. */
  async add(watcher: Watcher): Promise<void> {
    this.watchers.set(watcher, await this.cacheSync.catchUp());
    this.polling ??= this.pollWhileWatched();
  }

  remove(watcher: Watcher): void {
    this.watchers.delete(watcher);
  }

  async close(): Promise<void> {
    this.watchers.clear();
    await this.polling;
  }

  /** What has changed after a revision, up to the latest or the given one. All of that can then be read. */
  async changesSince(lastSeen: number | undefined, until?: number): Promise<Changes> {
    const revision = until ?? (await this.cacheSync.catchUp());
    if (revision === lastSeen) return { revision, changedIds: new Set() };
    // A commit becomes visible bit by bit, and is fully visible only once it has let go of the lock.
    if (!this.cache.isFullyVisible(revision)) await this.queue.awaitCommitted();
    if (lastSeen === undefined) return { revision };
    const lists = await readValues<string[] | undefined>(this.database, cypher.changedBetween, {
      lastSeen,
      revision,
    });
    const listed = lists.filter((ids) => ids !== undefined);
    return {
      revision,
      changedIds: listed.length === revision - lastSeen ? new Set(listed.flat()) : undefined,
    };
  }

  private async pollWhileWatched(): Promise<void> {
    while (this.watchers.size > 0) {
      await this.poll().catch((error: unknown) => {
        // While Neo4j is away the watchers wait, and then hear of all that they have missed.
        if (error instanceof PublicError && error.code === 'UNAVAILABLE') return;
        for (const watcher of this.watchers.keys()) watcher.fail(error);
      });
      await sleep(POLL_MS);
    }
    this.polling = undefined;
  }

  private async poll(): Promise<void> {
    const groups = groupBy(this.watchers, ([, lastSeen]) => lastSeen);
    const latest = await this.cacheSync.catchUp();
    for (const [lastSeen, watchers] of groups) {
      const { changedIds } = await this.changesSince(lastSeen, latest);
      for (const [watcher] of watchers.filter(([each]) => this.watchers.has(each))) {
        this.watchers.set(watcher, latest);
        if (changedIds?.has(watcher.watchedId) ?? true) watcher.notify();
      }
    }
  }
}
