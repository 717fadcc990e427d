import DataLoader from 'dataloader';
import { LRUCache } from 'lru-cache';
import type { QueryRunner } from './database.js';
import {
  follows,
  type RevisionDelta,
  type RevisionMark,
  positionAt,
  type RevisionRecord,
} from './revisions.js';

/** What the cache keeps for an id. It must depend on nothing but that statement's node, author and links. */
export interface CacheEntry {
  id: string;
}

export interface EntrySource<Kept extends CacheEntry = CacheEntry> {
  /** Leaves out the ids that it does not find. */
  read(runner: QueryRunner, ids: readonly string[]): Promise<Kept[]>;
  bytesOf(entry: Kept): number;
}

/** The entries that something was worked out from, and nothing else. */
export interface CacheDependencies {
  readonly ids: readonly string[];
  readonly stamp: number;
  /** Where the cache stood when it last had them all. */
  heldAt?: RevisionMark;
}

interface Stamped {
  entry: CacheEntry;
  /** Higher for each entry that is kept. */
  stamp: number;
}

/** Ids of which a query may return an old state. */
type Doubt = Pick<ReadonlySet<string>, 'has'>;

const EVERY_ID: Doubt = { has: () => true };

/**
 * Statements as of one revision, shared by all requests. Three rules keep it right:
 *
 * 1. It moves to a revision only by the records of all revisions between, and evicts what they altered.
 *    Where a record is missing, it evicts everything.
 * 2. Neo4j makes a commit visible bit by bit, so a query can see the new revision beside an old statement.
 *    What the newest revision altered is not kept until that is known to be whole: it was committed here,
 *    a later one has been seen, or the lock has been held since.
 * 3. A load keeps nothing that was altered while it was under way.
 *
 * An entry can be newer than the revision, never older. The news of that newer revision evicts it.
 */
export class RevisionCache {
  private readonly entries?: LRUCache<string, Stamped>;
  private readonly loads = new Set<Doubt[]>();
  private stamp = 0;
  private current?: RevisionMark;
  private doubt?: Doubt = EVERY_ID;

  /** Requests that miss at the same moment share a query. */
  private readonly batches = new DataLoader<readonly string[], Map<string, CacheEntry>>(
    async (wanted) => {
      const found = await this.loadAndKeep([...new Set(wanted.flat())]);
      return wanted.map(() => found);
    },
    { cache: false },
  );

  constructor(
    /** A cluster's writer: another server may lag behind the revision. */
    private readonly writer: QueryRunner,
    readonly source: EntrySource,
    mostBytes: number,
  ) {
    if (mostBytes > 0)
      this.entries = new LRUCache({
        maxSize: mostBytes,
        sizeCalculation: ({ entry }) => source.bytesOf(entry),
      });
  }

  get position(): RevisionMark | undefined {
    return this.current;
  }

  get bytes(): number {
    return this.entries?.calculatedSize ?? 0;
  }

  get isOn(): boolean {
    return this.entries !== undefined;
  }

  /** Whether all of a revision is known to be visible. */
  isWhole(revision: number): boolean {
    const newest = this.current?.revision ?? -1;
    return revision < newest || (revision === newest && !this.doubt);
  }

  get(id: string): CacheEntry | undefined {
    return this.entries?.get(id)?.entry;
  }

  /** Undefined unless these very entries are kept. */
  basisOf(entries: readonly CacheEntry[]): CacheDependencies | undefined {
    const areKept = entries.every((entry) => this.get(entry.id) === entry);
    return areKept
      ? { ids: entries.map(({ id }) => id), stamp: this.stamp, heldAt: this.current }
      : undefined;
  }

  /** Whether none of its entries has been evicted or replaced. */
  isFresh(basis: CacheDependencies): boolean {
    if (basis.heldAt === this.current) return true;
    if (basis.ids.some((id) => (this.entries?.get(id)?.stamp ?? Infinity) > basis.stamp)) return false;
    basis.heldAt = this.current;
    return true;
  }

  /** Reads from Neo4j. The map may have others' entries too. */
  load(ids: readonly string[]): Promise<ReadonlyMap<string, CacheEntry>> {
    return this.batches.load(ids);
  }

  /** Takes in the news since `heard`, which was the position when they were asked for. */
  hear(delta: RevisionDelta, heard: RevisionMark | undefined, { underLock = false } = {}): void {
    const { revision } = delta;
    const from = heard && follows(delta, heard) ? this.current?.revision : undefined;
    if (from === undefined || revision > from) {
      const records = delta.records.filter((record) => from !== undefined && record.revision > from);
      const isComplete = from !== undefined && records.length === revision - from;
      const evicted = isComplete ? records.map((record) => this.evict(record)) : [this.evict({})];
      this.current = positionAt(revision, delta);
      this.doubt = evicted.at(-1);
    }
    if (underLock && revision === this.current?.revision) this.doubt = undefined;
  }

  /** Takes in a revision that this instance has committed, with entries as it left them. */
  commit({ revision, token, alteredIds }: RevisionRecord, entries: Iterable<CacheEntry>): void {
    // A request may have heard of it already, or even of a later one.
    const newest = this.current?.revision;
    if (newest !== revision && newest !== revision - 1) return;
    this.evict({ alteredIds });
    this.current = { revision, token };
    this.doubt = undefined;
    for (const entry of entries) this.keep(entry);
  }

  private keep(entry: CacheEntry): void {
    this.entries?.set(entry.id, { entry, stamp: ++this.stamp });
  }

  private evict({ alteredIds }: Pick<RevisionRecord, 'alteredIds'>): Doubt {
    if (alteredIds) for (const id of alteredIds) this.entries?.delete(id);
    else this.entries?.clear();
    const doubt = alteredIds ? new Set(alteredIds) : EVERY_ID;
    for (const doubts of this.loads) doubts.push(doubt);
    return doubt;
  }

  private async loadAndKeep(ids: readonly string[]): Promise<Map<string, CacheEntry>> {
    const doubts = this.doubt ? [this.doubt] : [];
    this.loads.add(doubts);
    const loaded = await this.source.read(this.writer, ids).finally(() => this.loads.delete(doubts));
    const found = new Map<string, CacheEntry>();
    for (const entry of loaded) {
      found.set(entry.id, entry);
      if (!doubts.some((doubt) => doubt.has(entry.id))) this.keep(entry);
    }
    return found;
  }
}
