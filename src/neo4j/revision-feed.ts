import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy } from '../common/collections.js';
import { PublicError } from '../common/errors.js';
import type { Runner } from './database.js';
import { queriesIn } from './queries.js';
import { readValue, readValues } from './rows.js';
import type { WriteDoor } from './write-door.js';

const cypher = queriesIn('graph', ['revision', 'changedBetween']);

const POLL_MS = 200;

export interface Watcher {
  /** The statement that it watches. This may change. */
  statementId: string;
  notify(): void;
  fail(error: unknown): void;
}

/** Tells watchers of revisions, whichever instance made them. It polls, and only while anyone is watching. */
export class RevisionFeed {
  /** Each with the revision that it has heard of. */
  private readonly watchers = new Map<Watcher, number>();
  private polling?: Promise<void>;

  constructor(
    private readonly database: Runner,
    private readonly door: WriteDoor,
    /** Makes the revisions that time alone calls for. */
    private readonly tick: () => Promise<void>,
  ) {}

  /** Once this resolves, the watcher misses nothing. */
  async add(watcher: Watcher): Promise<void> {
    this.watchers.set(watcher, await this.revision());
    this.polling ??= this.pollWhileWatched();
  }

  remove(watcher: Watcher): void {
    this.watchers.delete(watcher);
  }

  async close(): Promise<void> {
    this.watchers.clear();
    await this.polling;
  }

  private async revision(): Promise<number> {
    return (await readValue<number>(this.database, cypher.revision)) ?? 0;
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
    await this.tick();
    const revision = await this.revision();
    const behind = groupBy(
      [...this.watchers].filter(([, heard]) => heard < revision),
      ([, heard]) => heard,
    );
    if (behind.size === 0) return;
    // A commit becomes visible bit by bit, and is whole only once it has let go of the lock.
    await this.door.inspect(() => Promise.resolve());
    for (const [heard, watchers] of behind) {
      const lists = await readValues<string[] | undefined>(this.database, cypher.changedBetween, {
        heard,
        revision,
      });
      const isListed = lists.length === revision - heard && !lists.includes(undefined);
      const changed = new Set(lists.flat());
      for (const [watcher] of watchers.filter(([each]) => this.watchers.has(each))) {
        this.watchers.set(watcher, revision);
        if (!isListed || changed.has(watcher.statementId)) watcher.notify();
      }
    }
  }
}
