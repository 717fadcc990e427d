import type { Viewer } from '../access/viewer.js';
import { RequestView, type Runtime } from '../db/request-view.js';
import type { CacheDependencies } from '../db/revision-cache.js';
import type { RevisionFeed } from '../db/revision-feed.js';
import type { BatchWork, Work } from '../db/write-queue.js';
import { WorkBudget } from './work-budget.js';

/**
 * One caller's use of the graph: a GraphQL request or a command. Every service takes it first, and it is the
 * context of every resolver. What it reads after a write includes that write.
 */
export class RequestContext {
  /** Long computing draws on this. Each write, and each update to a subscriber, brings a new one. */
  budget = new WorkBudget();
  private currentView?: RequestView;
  private isCacheable = true;

  constructor(
    readonly viewer: Viewer | undefined,
    private readonly runtime: Runtime,
    /** Given if the cache has already caught up for this request. */
    syncedRevision?: number,
  ) {
    if (syncedRevision !== undefined) this.currentView = new RequestView(runtime, syncedRevision);
  }

  get view(): RequestView {
    return (this.currentView ??= new RequestView(this.runtime));
  }

  get feed(): RevisionFeed {
    return this.runtime.feed;
  }

  /** What all its results so far depend on, if that is only cached entries. */
  get dependencies(): CacheDependencies | undefined {
    return this.isCacheable ? this.currentView?.dependencies : undefined;
  }

  /** Says that it has used something whose changes the cache does not hear of. */
  markUncacheable(): void {
    this.isCacheable = false;
  }

  write<Value>(work: Work<Value>): Promise<Value> {
    return this.afterWrite(this.runtime.queue.write(work));
  }

  writeBatched<Item, Value>(work: BatchWork<Item, Value>, item: Item): Promise<Value> {
    return this.afterWrite(this.runtime.queue.writeBatched(work, item));
  }

  writeExclusive<Value>(work: Work<Value>): Promise<Value> {
    return this.afterWrite(this.runtime.queue.writeExclusive(work));
  }

  readLocked<Value>(work: Work<Value>): Promise<Value> {
    this.markUncacheable();
    return this.runtime.queue.readLocked(work);
  }

  /** Makes the next read see the graph as it is then. */
  resetLoaders(): void {
    this.markUncacheable();
    this.currentView = undefined;
    this.budget = new WorkBudget();
  }

  /** If a write has been committed since its first read, starts its reads afresh, on what is left of its budget. */
  async restartIfOvertaken(): Promise<boolean> {
    const revision = await this.currentView?.overtakenBy();
    if (revision !== undefined) this.currentView = new RequestView(this.runtime, revision);
    return revision !== undefined;
  }

  private async afterWrite<Value>(written: Promise<Value>): Promise<Value> {
    const value = await written.finally(() => this.resetLoaders());
    // A write has held the lock, and told the cache of all before it and of itself.
    this.currentView = new RequestView(this.runtime, this.runtime.cache.lastSeen?.revision);
    return value;
  }
}
