import { LRUCache } from 'lru-cache';

/** Something that a cache keeps, and that it must drop when told to. */
export interface Kept {
  drop(): void;
}

/** The memory that the caches of all spaces share. What was used least recently goes first, whosever it is. */
export class CacheBudget {
  private readonly kept?: LRUCache<Kept, true>;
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
