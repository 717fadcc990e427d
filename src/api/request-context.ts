import type { Viewer } from '../access/viewer.js';
import type { CacheDependencies } from '../db/revision-cache.js';
import type { RevisionFeed } from '../db/revision-feed.js';
import type { RequestView } from '../db/views.js';
import type { BatchWork, Work, WriteQueue } from '../db/write-queue.js';

/**
 * One caller's use of the graph: a GraphQL request or a command. Every service takes it first, and
 * resolvers get it from their context. What it reads after a write includes that write.
 */
export class RequestContext {
  private currentReader?: RequestView;
  private mayHaveBasis = true;

  constructor(
    readonly viewer: Viewer | undefined,
    readonly feed: RevisionFeed,
    private readonly queue: WriteQueue,
    private readonly newReader: (isCacheCurrent: boolean) => RequestView,
  ) {}

  get view(): RequestView {
    return (this.currentReader ??= this.newReader(false));
  }

  /** What all its answers so far rest on, if that is only cached statements. They hold for as long as those do. */
  get basis(): CacheDependencies | undefined {
    return this.mayHaveBasis ? this.currentReader?.basis : undefined;
  }

  /** Says that it has used something whose changes the cache does not hear of. */
  markUncacheable(): void {
    this.mayHaveBasis = false;
  }

  write<Value>(work: Work<Value>): Promise<Value> {
    return this.thenForget(this.queue.write(work));
  }

  writeBatched<Item, Value>(work: BatchWork<Item, Value>, item: Item): Promise<Value> {
    return this.thenForget(this.queue.writeBatched(work, item));
  }

  writeExclusive<Value>(work: Work<Value>): Promise<Value> {
    return this.thenForget(this.queue.writeExclusive(work));
  }

  inspect<Value>(work: Work<Value>): Promise<Value> {
    this.markUncacheable();
    return this.queue.inspect(work);
  }

  /** Makes the next read see the graph as it is then. */
  forget(): void {
    this.markUncacheable();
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
