import type { Entry, EntrySource, RevisionCache } from './cache.js';
import type { Parameters, Runner } from './database.js';
import type { Query } from './queries.js';

/** The graph as one request or one transaction sees it: by queries, and by entries that may come from the cache. */
export abstract class View implements Runner {
  /** What it has seen stays as it was seen, even if the cache moves on or has no room. */
  protected readonly seen = new Map<string, Entry>();

  constructor(protected readonly cache: RevisionCache) {}

  abstract run<Row>(query: Query, parameters?: Parameters): Promise<Row[]>;

  /** The entries that exist, in the order of the ids. */
  async recall<Kept extends Entry>(source: EntrySource<Kept>, ids: readonly string[]): Promise<Kept[]> {
    const missing = ids.filter((id) => !this.peek(source, id));
    if (missing.length > 0) {
      const found = await this.fetch(missing);
      for (const id of missing) {
        const entry = found.get(id);
        // Another recall may have come first, and a `Basis` must name the entry that was used.
        if (entry && !this.seen.has(id)) this.seen.set(id, entry);
      }
    }
    return ids.map((id) => this.seen.get(id)).filter((entry): entry is Kept => entry !== undefined);
  }

  /** The entry, if it can be had without a query. */
  peek<Kept extends Entry>(source: EntrySource<Kept>, id: string): Kept | undefined {
    if (source !== this.cache.source) throw new Error('The cache keeps another kind of entry');
    let entry = this.seen.get(id);
    if (!entry && this.trustsCacheFor(id)) {
      entry = this.cache.get(id);
      if (entry) this.seen.set(id, entry);
    }
    return entry as Kept | undefined;
  }

  protected abstract trustsCacheFor(id: string): boolean;

  protected abstract fetch(ids: readonly string[]): Promise<ReadonlyMap<string, Entry>>;
}
