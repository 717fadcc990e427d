import { setTimeout as sleep } from 'node:timers/promises';
import type { Clock } from '../common/time.js';
import type { RevisionCache } from './cache.js';
import type { Runner } from './database.js';
import { isDue, type News, NEWS_QUERIES, positionAt } from './news.js';
import type { WriteDoor } from './write-door.js';

/** How long a revision's record may take to become visible after its number. */
const RECORD_DELAY_MS = 5;
/** While others keep writing, each revision vouches for the one before, and the lock is left to them. */
const QUIET_MS = 50;
const LOCK_PATIENCE_MS = 1_000;

/** The one query that a request needs even if all that it reads is cached. */
export class Pulse {
  private running: Promise<unknown> = Promise.resolve();
  private next?: Promise<number>;
  private confirming?: Promise<void>;

  constructor(
    /** A cluster's writer, which alone is sure to have other instances' commits. */
    private readonly writer: Runner,
    private readonly cache: RevisionCache,
    private readonly door: WriteDoor,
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
    let news = await this.newsSince(heard?.revision);
    // A missing record costs the whole cache, so it is worth a second look.
    if (heard && news.revision > heard.revision && positionAt(news.revision, news).token === undefined)
      news = await sleep(RECORD_DELAY_MS).then(() => this.newsSince(heard.revision));
    this.cache.hear(news, heard);
    // Every write begins by ageing the graph. Once is enough, and a node edited by hand may stay due for good.
    if (!hasAged && isDue(news, this.clock())) {
      await this.door.write(() => Promise.resolve());
      return this.check({ hasAged: true });
    }
    if (this.cache.isOn && !this.cache.isWhole(news.revision))
      this.confirming ??= this.confirm(news.revision).finally(() => (this.confirming = undefined));
    return news.revision;
  }

  private async newsSince(heard?: number): Promise<News> {
    const [news = { revision: 0, records: [] }] = await this.writer.run<News>(NEWS_QUERIES.news, { heard });
    return news;
  }

  /** No request waits for this, and if it fails the next one starts it again. */
  private async confirm(revision: number): Promise<void> {
    await sleep(QUIET_MS);
    if (!this.cache.isWhole(revision)) await this.door.pass(LOCK_PATIENCE_MS).catch(() => undefined);
  }
}
