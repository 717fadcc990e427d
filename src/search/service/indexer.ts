import { setTimeout as sleep } from 'node:timers/promises';
import { sum } from '../../common/collections.js';
import type { Runtime } from '../../db/request-view.js';
import type { Runtimes } from '../../db/runtimes.js';
import { NoSuchSpace, type SpaceIdentity } from '../../db/space.js';
import type { Embedder } from '../../embedding/embedder.js';
import { spacesBehind } from '../store/embeddings.js';
import { Backlog, BATCH_SIZE } from './backlog.js';

const IDLE_MS = 1_000;
const AFTER_FAILURE_MS = 30_000;
/** Nobody waits longer than this for one space, which a long import can hold up. */
const PATIENCE_MS = 2_000;

/** Keeps an embedding for every statement, in the background. One query finds the spaces that are behind, and they take turns. */
export class Indexer {
  /** Each goes with its runtime, once its space is idle. */
  private readonly backlogs = new WeakMap<Runtime, Backlog>();
  private readonly underWay = new Map<Backlog, Promise<void>>();
  private readonly stopping = new AbortController();
  private running?: Promise<void>;

  constructor(
    private readonly runtimes: Runtimes,
    private readonly embedder: Embedder,
  ) {}

  get isRunning(): boolean {
    return this.running !== undefined;
  }

  start(onFailure: (error: unknown) => void): void {
    this.running ??= this.run(onFailure);
  }

  /** Close the embedder too, or this waits for the batch at hand. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await this.running;
    await Promise.allSettled(this.underWay.values());
  }

  /** How many statements await an embedding, or its removal, in all spaces. NaN if Neo4j does not say in time. */
  async backlogSize(): Promise<number> {
    let size = NaN;
    const count = async (): Promise<void> => {
      const backlogs = await this.behind();
      for (const backlog of backlogs) await backlog.lookAfresh();
      size = sum(backlogs, (backlog) => backlog.size);
    };
    await briefly(count().catch(() => undefined));
    return size;
  }

  /** Finishes a space's short backlog, so that what was just written is found. A long one is left to the background. */
  async catchUp(space: SpaceIdentity): Promise<void> {
    const backlog = this.backlogOf(space);
    const finish = async (): Promise<void> => {
      await backlog.lookAfresh();
      if (backlog.size > 2 * BATCH_SIZE) return;
      for (let batches = 3; batches > 0 && backlog.size > 0; batches--) await backlog.work();
    };
    // A failure is the background's to report.
    await briefly(finish().catch(() => undefined));
  }

  private backlogOf(space: SpaceIdentity): Backlog {
    const runtime = this.runtimes.of(space);
    const backlog = this.backlogs.get(runtime) ?? new Backlog(runtime, this.embedder);
    this.backlogs.set(runtime, backlog);
    return backlog;
  }

  private async behind(): Promise<Backlog[]> {
    return (await spacesBehind(this.runtimes.database.onWriter)).map((space) => this.backlogOf(space));
  }

  private async advance(backlog: Backlog): Promise<void> {
    const step = this.underWay.get(backlog) ?? backlog.advance().finally(() => this.underWay.delete(backlog));
    this.underWay.set(backlog, step);
    await briefly(step).catch((error: unknown) => {
      if (!(error instanceof NoSuchSpace)) throw error;
    });
  }

  private async run(onFailure: (error: unknown) => void): Promise<void> {
    const { signal } = this.stopping;
    const isRunning = (): boolean => !signal.aborted;
    let failing = false;
    while (isRunning()) {
      let backlogs: Backlog[] = [];
      try {
        backlogs = await this.behind();
        for (const backlog of backlogs) if (isRunning()) await this.advance(backlog);
        failing = false;
      } catch (error) {
        if (isRunning() && !failing) onFailure(error);
        failing = true;
      }
      if (failing || backlogs.every(({ size }) => size === 0))
        await sleep(failing ? AFTER_FAILURE_MS : IDLE_MS, undefined, { signal }).catch(() => undefined);
    }
  }
}

/** Waits for the work, but not for long. */
async function briefly(work: Promise<void>): Promise<void> {
  await Promise.race([work, sleep(PATIENCE_MS, undefined, { ref: false })]);
}
