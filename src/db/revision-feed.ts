import { groupBy } from '../common/collections.js';
import { PublicError } from '../common/errors.js';
import type { CacheSync } from './cache-sync.js';
import type { QueryRunner } from './database.js';
import { queriesIn } from './queries.js';
import type { RevisionCache } from './revision-cache.js';
import { readValues } from './rows.js';
import { ACCESS_CHANGED } from './space.js';
import type { WriteQueue } from './write-queue.js';

const cypher = queriesIn('revisions', ['changedBetween']);

export interface Watcher {
  /** This may change while it watches. */
  watchedId: string;
  notify(): void;
  /** Who may do what in the space may have changed. */
  recheck(): void;
  fail(error: unknown): void;
}

export interface Changes {
  revision: number;
  /** Undefined if anything may have changed. */
  changedIds?: Set<string>;
}

/** Tells of a space's revisions, whichever instance made them. */
export class RevisionFeed {
  /** Each with the revision that it has last seen. */
  private readonly watchers = new Map<Watcher, number>();
  private telling?: Promise<void>;

  constructor(
    private readonly database: QueryRunner,
    private readonly queue: WriteQueue,
    private readonly cache: RevisionCache,
    private readonly cacheSync: CacheSync,
    /** Has `onPolled` called for as long as this is watched. */
    private readonly startPolling: () => void,
  ) {}

  get isWatched(): boolean {
    return this.watchers.size > 0;
  }

  /** Once this resolves, the watcher misses nothing. */
  async add(watcher: Watcher): Promise<void> {
    this.watchers.set(watcher, await this.cacheSync.catchUp());
    this.startPolling();
  }

  remove(watcher: Watcher): void {
    this.watchers.delete(watcher);
  }

  async close(): Promise<void> {
    this.watchers.clear();
    await this.telling;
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

  /** Takes the space's newest revision, or undefined if the space has gone. It makes a query only if there is news. */
  onPolled(revision: number | undefined): void {
    if (!this.cacheSync.isDue && [...this.watchers.values()].every((lastSeen) => lastSeen === revision))
      return;
    this.telling ??= this.tell()
      .catch((error: unknown) => this.onFailure(error))
      .finally(() => (this.telling = undefined));
  }

  onFailure(error: unknown): void {
    // While Neo4j is away the watchers wait, and then hear of all that they have missed.
    if (error instanceof PublicError && error.code === 'UNAVAILABLE') return;
    for (const watcher of this.watchers.keys()) watcher.fail(error);
  }

  private async tell(): Promise<void> {
    const groups = groupBy(this.watchers, ([, lastSeen]) => lastSeen);
    const latest = await this.cacheSync.catchUp();
    for (const [lastSeen, watchers] of groups) {
      const { changedIds } = await this.changesSince(lastSeen, latest);
      for (const [watcher] of watchers.filter(([each]) => this.watchers.has(each))) {
        this.watchers.set(watcher, latest);
        if (changedIds?.has(ACCESS_CHANGED) ?? true) watcher.recheck();
        if (changedIds?.has(watcher.watchedId) ?? true) watcher.notify();
      }
    }
  }
}
