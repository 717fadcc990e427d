import type { RequestContext } from '../../api/request-context.js';
import { notFound } from '../../common/errors.js';
import type { Watcher } from '../../db/revision-feed.js';
import type { StoredBelief } from '../../debate/nodes.js';
import { readerOf } from '../../debate/reader.js';

interface BeliefUpdate {
  id: string;
  belief?: StoredBelief;
}

const ENDED = { done: true, value: undefined } as const;

/**
 * The updates of one belief. Changes only raise a flag, and the belief is read when the next update is asked for:
 * so a slow subscriber gets the latest state, and nothing piles up. A generator could not be ended while it waits.
 */
class BeliefWatch implements Watcher, AsyncIterableIterator<BeliefUpdate> {
  watchedId: string;
  private changed = false;
  private ended = false;
  private isGone = false;
  private failure?: { error: unknown };
  private wake?: () => void;

  constructor(
    private readonly context: RequestContext,
    private readonly id: string,
  ) {
    this.watchedId = id;
  }

  notify(): void {
    this.changed = true;
    this.wake?.();
  }

  /** Ends it if its subscriber may no longer read the space. With other roles, they may see something else. */
  recheck(): void {
    const { context } = this;
    context.admitAgain().then(
      ({ viewer }) => String(viewer?.roles) !== String(context.viewer?.roles) && this.notify(),
      (error: unknown) => this.fail(error),
    );
  }

  fail(error: unknown): void {
    this.failure = { error };
    this.end();
  }

  end(): void {
    this.ended = true;
    this.context.feed.remove(this);
    this.wake?.();
  }

  /** After a merge it goes on with the survivor. */
  async read(): Promise<StoredBelief | undefined> {
    await this.context.refresh();
    const statement = await readerOf(this.context).find(this.id);
    this.watchedId = statement?.id ?? this.watchedId;
    return statement?.kind === 'BELIEF' ? statement : undefined;
  }

  async next(): Promise<IteratorResult<BeliefUpdate>> {
    for (;;) {
      if (!this.changed && !this.ended) await new Promise<void>((resolve) => (this.wake = resolve));
      if (this.failure) throw this.failure.error;
      if (this.ended) return ENDED;
      this.changed = false;
      const belief = await this.read().catch((error: unknown) => this.fail(error));
      const wasGone = this.isGone;
      this.isGone = !belief;
      // A second null would show that something is happening to a held belief.
      if (!this.hasEnded() && !(wasGone && this.isGone))
        return { value: { id: this.id, belief: belief ?? undefined } };
    }
  }

  return(): Promise<IteratorResult<BeliefUpdate>> {
    this.end();
    return Promise.resolve(ENDED);
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  private hasEnded(): boolean {
    return this.ended;
  }
}

export async function watchBelief(
  context: RequestContext,
  id: string,
): Promise<AsyncIterableIterator<BeliefUpdate>> {
  const watch = new BeliefWatch(context, id);
  await context.feed.add(watch);
  try {
    if (!(await watch.read())) throw notFound('belief', id);
  } catch (error) {
    watch.end();
    throw error;
  }
  return watch;
}
