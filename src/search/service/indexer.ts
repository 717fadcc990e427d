import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from '../../db/database.js';
import type { RevisionFeed } from '../../db/revision-feed.js';
import type { Embedder } from '../../embedding/embedder.js';
import { deleteOrphans, outOfStep, saveEmbeddings, textsToEmbed } from '../store/embeddings.js';

const BATCH_SIZE = 32;
const IDLE_MS = 1_000;
const AFTER_FAILURE_MS = 30_000;
/** A caller waits no longer than this for the indexer, which a long import can hold up. */
const PATIENCE_MS = 2_000;

/**
 * Keeps an embedding for every statement, in the background. Writers do nothing for it: it compares all at its
 * start, and then what each revision has changed. So it resumes after a restart, and follows other instances.
 */
export class Indexer {
  private readonly backlog = new Set<string>();
  private readonly stopping = new AbortController();
  private lastSeen?: number;
  private looking?: Promise<void>;
  private working?: Promise<void>;
  private running?: Promise<void>;

  constructor(
    private readonly database: Database,
    private readonly feed: RevisionFeed,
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
    await Promise.allSettled([this.running, this.looking, this.working]);
  }

  /** How many statements await an embedding, or its removal. */
  async backlogSize(): Promise<number> {
    await briefly(this.lookAfresh());
    return this.backlog.size;
  }

  /** Finishes a short backlog, so that what was just written is found. A long one is left to the background. */
  async catchUp(): Promise<void> {
    if ((await this.backlogSize()) > 2 * BATCH_SIZE) return;
    const finish = async (): Promise<void> => {
      for (let batches = 3; batches > 0 && this.backlog.size > 0; batches--) await this.work();
    };
    await briefly(finish());
  }

  private async run(onFailure: (error: unknown) => void): Promise<void> {
    const { signal } = this.stopping;
    const isRunning = (): boolean => !signal.aborted;
    let failing = false;
    while (isRunning()) {
      try {
        await this.look();
        if (this.backlog.size > 0) await this.work();
        failing = false;
      } catch (error) {
        if (isRunning() && !failing) onFailure(error);
        failing = true;
      }
      if (failing || this.backlog.size === 0)
        await sleep(failing ? AFTER_FAILURE_MS : IDLE_MS, undefined, { signal }).catch(() => undefined);
    }
  }

  /** A look that is under way may have begun before the caller's last write. */
  private async lookAfresh(): Promise<void> {
    await this.looking;
    await this.look();
  }

  private look(): Promise<void> {
    const look = async (): Promise<void> => {
      const { revision, changedIds } = await this.feed.changesSince(this.lastSeen);
      for (const id of await outOfStep(this.database, changedIds)) this.backlog.add(id);
      this.lastSeen = revision;
    };
    return (this.looking ??= look().finally(() => (this.looking = undefined)));
  }

  private work(): Promise<void> {
    return (this.working ??= this.embedBatch().finally(() => (this.working = undefined)));
  }

  private async embedBatch(): Promise<void> {
    const ids: string[] = [];
    for (const id of this.backlog) if (ids.push(id) === BATCH_SIZE) break;
    const due = await textsToEmbed(this.database, ids);
    if (due.length < ids.length) await deleteOrphans(this.database, ids);
    if (due.length > 0) {
      const vectors = await this.embedder.embed(
        due.map(({ text }) => text),
        'background',
      );
      await saveEmbeddings(
        this.database,
        due.map((each, index) => ({ ...each, vector: [...(vectors[index] ?? [])] })),
      );
    }
    // One may have been edited or deleted while it was being embedded.
    const again = new Set(await outOfStep(this.database, ids));
    for (const id of ids) if (!again.has(id)) this.backlog.delete(id);
  }
}

/** Waits for the work, but not for long. Its failure is the background's to report. */
async function briefly(work: Promise<void>): Promise<void> {
  await Promise.race([work.catch(() => undefined), sleep(PATIENCE_MS, undefined, { ref: false })]);
}
