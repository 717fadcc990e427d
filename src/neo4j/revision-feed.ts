import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy } from '../common/collections.js';
import { PublicError } from '../common/errors.js';
import type { RevisionCache } from './cache.js';
import type { Runner } from './database.js';
import type { Pulse } from './pulse.js';
import { queriesIn } from './queries.js';
import { readValues } from './rows.js';
import type { WriteDoor } from './write-door.js';

const cypher = queriesIn('graph', ['changedBetween']);

const POLL_MS = 200;

export interface Watcher {
  /** The statement that it watches. This may change. */
  statementId: string;
  notify(): void;
  fail(error: unknown): void;
}

export interface Changes {
  revision: number;
  /** Undefined if any statement may have changed. */
  changedIds?: Set<string>;
}

/** Tells of revisions, whichever instance made them. For watchers it polls, and only while there are any. */
export class RevisionFeed {
  /** Each with the revision that it has heard of. */
  private readonly watchers = new Map<Watcher, number>();
  private polling?: Promise<void>;

  constructor(
    private readonly database: Runner,
    private readonly door: WriteDoor,
    private readonly cache: RevisionCache,
    private readonly pulse: Pulse,
  ) {}

  /** Once this resolves, the watcher misses nothing. */
  async add(watcher: Watcher): Promise<void> {
    this.watchers.set(watcher, await this.pulse.take());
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
  async changesSince(heard: number | undefined, until?: number): Promise<Changes> {
    const revision = until ?? (await this.pulse.take());
    if (revision === heard) return { revision, changedIds: new Set() };
    // A commit becomes visible bit by bit, and is whole only once it has let go of the lock.
    if (!this.cache.isWhole(revision)) await this.door.pass();
    if (heard === undefined) return { revision };
    const lists = await readValues<string[] | undefined>(this.database, cypher.changedBetween, {
      heard,
      revision,
    });
    const listed = lists.filter((ids) => ids !== undefined);
    return { revision, changedIds: listed.length === revision - heard ? new Set(listed.flat()) : undefined };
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
    const groups = groupBy(this.watchers, ([, heard]) => heard);
    const latest = await this.pulse.take();
    for (const [heard, watchers] of groups) {
      const { changedIds } = await this.changesSince(heard, latest);
      for (const [watcher] of watchers.filter(([each]) => this.watchers.has(each))) {
        this.watchers.set(watcher, latest);
        if (changedIds?.has(watcher.statementId) ?? true) watcher.notify();
      }
    }
  }
}
