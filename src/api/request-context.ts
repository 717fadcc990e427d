import { Audience } from '../access/audience.js';
import type { Permission } from '../access/permissions.js';
import type { Viewer } from '../access/viewer.js';
import { WorkBudget } from '../common/work-budget.js';
import { RequestView, type Runtime } from '../db/request-view.js';
import type { CacheDependencies } from '../db/revision-cache.js';
import type { RevisionFeed } from '../db/revision-feed.js';
import type { SpaceIdentity } from '../db/space.js';
import type { BatchWork, Work } from '../db/write-queue.js';

/**
 * One caller's use of one space: a GraphQL request or a command. Every service takes it first, and it is the
 * context of every resolver. What it reads after a write includes that write.
 */
export class RequestContext {
  /** Who else may be sent what this request is answered. */
  readonly audience = new Audience();
  private currentView?: RequestView;
  private isCacheable = true;

  constructor(
    private currentViewer: Viewer | undefined,
    protected readonly runtime: Runtime,
    /** All its reading, computing and writing draws on this. */
    public budget = new WorkBudget(),
    /** Given if the cache has already caught up for this request. */
    syncedRevision?: number,
  ) {
    if (syncedRevision !== undefined) this.currentView = this.viewAt(syncedRevision);
  }

  /** An answer that has looked at this is the viewer's alone. `viewerIs` and `viewerMay` leave it fit to be shared. */
  get viewer(): Viewer | undefined {
    this.audience.isPersonal = true;
    return this.currentViewer;
  }

  get view(): RequestView {
    return (this.currentView ??= this.viewAt());
  }

  get space(): SpaceIdentity {
    return this.runtime.space;
  }

  get feed(): RevisionFeed {
    return this.runtime.feed;
  }

  /** What all its results so far depend on, if the cache hears of every change to that. */
  get dependencies(): CacheDependencies | undefined {
    return this.isCacheable ? this.currentView?.dependencies : undefined;
  }

  viewerIs(personId: string): boolean {
    return this.audience.askIs(this.currentViewer, personId);
  }

  viewerMay(permission: Permission): boolean {
    return this.audience.askMay(this.currentViewer, permission);
  }

  /** Says that it has used something whose changes the cache does not hear of. */
  markUncacheable(): void {
    this.isCacheable = false;
  }

  write<Value>(work: Work<Value>): Promise<Value> {
    return this.writing(() => this.runtime.queue.write(work, this.budget));
  }

  writeBatched<Item, Value>(work: BatchWork<Item, Value>, item: Item): Promise<Value> {
    return this.writing(() => this.runtime.queue.writeBatched(work, item, this.budget));
  }

  writeExclusive<Value>(work: Work<Value>): Promise<Value> {
    return this.writing(() => this.runtime.queue.writeExclusive(work, { budget: this.budget }));
  }

  readLocked<Value>(work: Work<Value>): Promise<Value> {
    this.markUncacheable();
    return this.budget.runAlone(() => {
      this.budget.assertMayWrite();
      return this.runtime.queue.readLocked(work, this.budget);
    });
  }

  /** For a request that lasts: makes its next read see the graph as it is now. Rejects if it may no longer read it. */
  async refresh(): Promise<void> {
    const { viewer, syncedRevision } = await this.admitAgain();
    this.currentViewer = viewer;
    this.resetLoaders(syncedRevision);
  }

  /** Who the viewer would be if they asked now. A command's always stays the same. */
  admitAgain(): Promise<{ viewer?: Viewer; syncedRevision?: number }> {
    return Promise.resolve({ viewer: this.viewer });
  }

  /** Goes on with the same revision, as a request of its own. That is for an update to a subscriber. */
  renewBudget(budget: WorkBudget): void {
    this.budget = budget;
    this.currentView = this.viewAt(this.currentView?.revision);
  }

  /** If a write has been committed since its first read, starts its reads afresh, on what is left of its budget. */
  async restartIfOvertaken(): Promise<boolean> {
    const revision = await this.currentView?.overtakenBy();
    if (revision !== undefined) this.currentView = this.viewAt(revision);
    return revision !== undefined;
  }

  private resetLoaders(revision?: number): void {
    this.markUncacheable();
    this.currentView = this.viewAt(revision);
  }

  private viewAt(revision?: number): RequestView {
    return new RequestView(this.runtime, this.budget, revision);
  }

  private async writing<Value>(write: () => Promise<Value>): Promise<Value> {
    this.budget.assertMayWrite();
    const value = await write().finally(() => this.resetLoaders());
    // A write has held the lock, and told the cache of all before it and of itself.
    this.resetLoaders(this.runtime.cache.lastSeen?.revision);
    return value;
  }
}
