import { LRUCache } from 'lru-cache';

/** Something that a cache keeps, and that it must drop when told to. */
export interface Kept {
  drop(): void;
}

const NEARLY_FULL = 0.95;
const REMEMBERED_MISSES = 10_000;

/** The memory that the caches of all spaces share. What was used least recently goes first, whosever it is. */
export class CacheBudget {
  private readonly kept?: LRUCache<Kept, true>;
  private readonly missed = new LRUCache<string, true>({ max: REMEMBERED_MISSES });
  private lastVersion = 0;

  constructor(mostBytes: number) {
    if (mostBytes > 0) this.kept = new LRUCache({ maxSize: mostBytes, dispose: (_, kept) => kept.drop() });
  }

  get bytes(): number {
    return this.kept?.calculatedSize ?? 0;
  }

  get isOn(): boolean {
    return this.kept !== undefined;
  }

  /** It rises with everything that is kept, so that it also tells apart the entries of two caches of one space. */
  get version(): number {
    return this.lastVersion;
  }

  /** Notes a miss. A full cache makes room only for what has been missed before, so one pass over much data evicts nothing. */
  admits(key: string): boolean {
    if (!this.kept) return false;
    if (this.bytes < NEARLY_FULL * this.kept.maxSize || this.missed.delete(key)) return true;
    this.missed.set(key, true);
    return false;
  }

  /** Tells whether there is room for it at all. */
  keep(kept: Kept, bytes: number): boolean {
    this.lastVersion++;
    return this.kept?.set(kept, true, { size: bytes }).has(kept) ?? false;
  }

  touch(kept: Kept): void {
    this.kept?.get(kept);
  }

  release(kept: Kept): void {
    this.kept?.delete(kept);
  }
}
