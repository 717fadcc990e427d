import { byId } from '../common/collections.js';
import type { CacheBudget, Kept } from './cache-budget.js';
import type { QueryRunner } from './database.js';
import { ReadBatcher } from './read-batcher.js';
import { follows, markAt, type RevisionDelta, type RevisionMark, type RevisionRecord } from './revisions.js';

/** What the cache keeps for an id. Any write that could change it must invalidate that id. */
export interface CacheEntry {
  id: string;
}

export interface EntrySource<Entry extends CacheEntry = CacheEntry> {
  /** Leaves out the ids that it does not find. */
  read(runner: QueryRunner, ids: readonly string[]): Promise<Entry[]>;
  bytesOf(entry: Entry): number;
}

/** What a result was worked out from. */
export interface CacheDependencies {
  /** It stays right for as long as these entries stay in the cache. Without them, it lasts until the next revision. */
  readonly ids?: readonly string[];
  /** An entry with a higher version has replaced the one that was used. */
  readonly version: number;
  /** Where the cache stood when they were last found to be fresh. */
  checkedAt?: RevisionMark;
}

class VersionedEntry implements Kept {
  constructor(
    readonly entry: CacheEntry,
    readonly version: number,
    private readonly entries: Map<string, VersionedEntry>,
  ) {}

  drop(): void {
    this.entries.delete(this.entry.id);
  }
}

/** Ids of which a query may return an old state, so that its result must not be cached. */
type UncacheableIds = Pick<ReadonlySet<string>, 'has'>;

const EVERY_ID: UncacheableIds = { has: () => true };

/**
 * A space's entries as of one revision, shared by all of an instance's requests.
 *
 * Every write stores a record of the ids that it has changed. Before its first read, a request fetches the records
 * that the cache has not seen (see `CacheSync`), and the cache evicts those ids. It must never hold an entry that is
 * older than its revision, and three rules see to that:
 *
 * 1. It moves to a revision only by the records of all revisions between. Where one is missing, because it has
 *    expired or the database was replaced, it evicts everything.
 * 2. Neo4j makes a commit visible bit by bit, so one query can see the new revision number beside an old node. If
 *    that node were cached, no later record would evict it. So what the newest revision changed is served but not
 *    cached, until that revision is known to be fully visible: this instance committed it, a later one has been
 *    seen, or the write lock has been held since.
 * 3. A slow load can return a node that was changed, and evicted, while the load was under way. So every load notes
 *    the evictions that happen before it ends, and caches none of those ids.
 *
 * An entry can be newer than the cache's revision. That is safe, as the record of the newer revision evicts it.
 */
export class RevisionCache {
  private readonly entries = new Map<string, VersionedEntry>();
  /** For each load under way, the ids that it must not cache. */
  private readonly loads = new Set<UncacheableIds[]>();
  private current?: RevisionMark;
  /** What the newest revision changed, until it is known to be fully visible. */
  private uncacheable?: UncacheableIds = EVERY_ID;
  private readonly batcher = new ReadBatcher((ids) => this.loadAndKeep(ids));

  constructor(
    /** A cluster's writer: another server may lag behind the revision. */
    private readonly writer: QueryRunner,
    readonly source: EntrySource,
    private readonly budget: CacheBudget,
  ) {}

  get lastSeen(): RevisionMark | undefined {
    return this.current;
  }

  get isOn(): boolean {
    return this.budget.isOn;
  }

  admits(key: string): boolean {
    return this.budget.admits(key);
  }

  isFullyVisible(revision: number): boolean {
    const newest = this.current?.revision ?? -1;
    return revision < newest || (revision === newest && !this.uncacheable);
  }

  get(id: string): CacheEntry | undefined {
    return this.use(id)?.entry;
  }

  /** Undefined unless these very entries are in the cache. */
  dependenciesOn(entries: readonly CacheEntry[]): CacheDependencies | undefined {
    if (entries.some((entry) => this.entries.get(entry.id)?.entry !== entry)) return undefined;
    return { ids: entries.map(({ id }) => id), version: this.budget.version, checkedAt: this.current };
  }

  /** For a result that may rest on anything in the space, and was read from this mark on. */
  dependenciesAt(mark: RevisionMark): CacheDependencies {
    return { version: this.budget.version, checkedAt: mark };
  }

  /** Whether nothing has been written since, or else none of the entries has been evicted or replaced. */
  isFresh(dependencies: CacheDependencies): boolean {
    const { ids, version, checkedAt } = dependencies;
    if (checkedAt === this.current) return true;
    if (!ids || ids.some((id) => (this.use(id)?.version ?? Infinity) > version)) return false;
    dependencies.checkedAt = this.current;
    return true;
  }

  /** Reads from Neo4j. The map may have others' entries too. */
  load(ids: readonly string[]): Promise<ReadonlyMap<string, CacheEntry>> {
    return this.batcher.load(ids);
  }

  /** Takes in a delta. `since` is where the cache stood when that was asked for. */
  apply(delta: RevisionDelta, since: RevisionMark | undefined, { underLock = false } = {}): void {
    const { revision } = delta;
    const from = since && follows(delta, since) ? this.current?.revision : undefined;
    if (from === undefined || revision > from) {
      const records = delta.records.filter((record) => from !== undefined && record.revision > from);
      const isComplete = from !== undefined && records.length === revision - from;
      const evicted = isComplete ? records.map((record) => this.evict(record)) : [this.evict({})];
      this.current = markAt(revision, delta);
      this.uncacheable = evicted.at(-1);
    }
    if (underLock && revision === this.current?.revision) this.uncacheable = undefined;
  }

  /** Takes in a revision that this instance has committed, with entries as it left them. */
  commit({ revision, token, invalidatedIds }: RevisionRecord, entries: Iterable<CacheEntry>): void {
    // A request may have seen it already, or even a later one.
    const newest = this.current?.revision;
    if (newest !== revision && newest !== revision - 1) return;
    this.evict({ invalidatedIds });
    this.current = { revision, token };
    this.uncacheable = undefined;
    for (const entry of entries) this.keep(entry);
  }

  /** Gives its memory back to the other spaces. */
  clear(): void {
    this.evict({});
  }

  private use(id: string): VersionedEntry | undefined {
    const kept = this.entries.get(id);
    if (kept) this.budget.touch(kept);
    return kept;
  }

  private keep(entry: CacheEntry): void {
    if (!this.isOn) return;
    this.release(entry.id);
    const kept = new VersionedEntry(entry, this.budget.version + 1, this.entries);
    if (this.budget.keep(kept, this.source.bytesOf(entry))) this.entries.set(entry.id, kept);
  }

  private release(id: string): void {
    const kept = this.entries.get(id);
    if (kept) this.budget.release(kept);
  }

  private evict({ invalidatedIds }: Pick<RevisionRecord, 'invalidatedIds'>): UncacheableIds {
    for (const id of invalidatedIds ?? this.entries.keys()) this.release(id);
    const evicted = invalidatedIds ? new Set(invalidatedIds) : EVERY_ID;
    for (const uncacheable of this.loads) uncacheable.push(evicted);
    return evicted;
  }

  private async loadAndKeep(ids: readonly string[]): Promise<Map<string, CacheEntry>> {
    const uncacheable = this.uncacheable ? [this.uncacheable] : [];
    this.loads.add(uncacheable);
    const loaded = await this.source.read(this.writer, ids).finally(() => this.loads.delete(uncacheable));
    for (const entry of loaded) if (!uncacheable.some((each) => each.has(entry.id))) this.keep(entry);
    return byId(loaded);
  }
}
