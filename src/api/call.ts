import type { Viewer } from '../access/viewer.js';
import type { Basis } from '../neo4j/cache.js';
import type { Reader } from '../neo4j/reader.js';
import type { RevisionFeed } from '../neo4j/revision-feed.js';
import type { Work, WorkOnMany, WriteDoor } from '../neo4j/write-door.js';

/**
 * One caller's use of the graph: a GraphQL request or a command. Every service takes it first, and
 * resolvers get it from their context. What it reads after a write includes that write.
 */
export class Call {
  private currentReader?: Reader;
  private mayHaveBasis = true;

  constructor(
    readonly viewer: Viewer | undefined,
    readonly feed: RevisionFeed,
    private readonly door: WriteDoor,
    private readonly newReader: (isCacheCurrent: boolean) => Reader,
  ) {}

  get reader(): Reader {
    return (this.currentReader ??= this.newReader(false));
  }

  /** What all its answers so far rest on, if that is only cached statements. They hold for as long as those do. */
  get basis(): Basis | undefined {
    return this.mayHaveBasis ? this.currentReader?.basis : undefined;
  }

  /** Says that it has used something whose changes the cache does not hear of. */
  dropBasis(): void {
    this.mayHaveBasis = false;
  }

  write<Value>(work: Work<Value>): Promise<Value> {
    return this.thenForget(this.door.write(work));
  }

  writeAlike<Item, Value>(work: WorkOnMany<Item, Value>, item: Item): Promise<Value> {
    return this.thenForget(this.door.writeAlike(work, item));
  }

  writeAlone<Value>(work: Work<Value>): Promise<Value> {
    return this.thenForget(this.door.writeAlone(work));
  }

  inspect<Value>(work: Work<Value>): Promise<Value> {
    this.dropBasis();
    return this.door.inspect(work);
  }

  /** Makes the next read see the graph as it is then. */
  forget(): void {
    this.dropBasis();
    this.currentReader = undefined;
  }

  private thenForget<Value>(written: Promise<Value>): Promise<Value> {
    return written
      .finally(() => this.forget())
      .then((value) => {
        // A write has held the lock, and told the cache of all before it and of itself.
        this.currentReader = this.newReader(true);
        return value;
      });
  }
}
