import { sum } from '../common/collections.js';
import { PublicError } from '../common/errors.js';
import { limitExceeded, LIMITS } from '../common/limits.js';
import type { Embedder, ModelSettings } from './embedder.js';
import { MODEL } from './model.js';
import { provideModel } from './provide-model.js';
import { startThread, type Thread } from './thread.js';

/** For so long after a failed start, callers get its error without another try. */
export const RETRY_AFTER_MS = 60_000;

interface Job {
  texts: readonly string[];
  vectors: Float32Array[];
  resolve: (vectors: Float32Array[]) => void;
  reject: (error: unknown) => void;
}

/** Shares one thread, started on first use. Callers take turns text by text, so a long job delays no short one. */
export class QueuedEmbedder implements Embedder {
  private readonly queues = { foreground: new Set<Job>(), background: new Set<Job>() };
  private readonly closing = new AbortController();
  private thread?: Thread;
  private working?: Promise<void>;
  private failedStart?: { error: unknown; at: number };

  constructor(
    private readonly start: (signal: AbortSignal) => Promise<Thread>,
    private readonly report: (message: string) => void,
  ) {}

  async embed(
    texts: readonly string[],
    priority: 'foreground' | 'background' = 'foreground',
  ): Promise<Float32Array[]> {
    this.closing.signal.throwIfAborted();
    if (texts.length === 0) return [];
    if (texts.length > LIMITS.waitingTexts) throw limitExceeded('waitingTexts', 'The number of sentences');
    if (this.failedStart && Date.now() - this.failedStart.at < RETRY_AFTER_MS) throw this.failedStart.error;
    const queue = this.queues[priority];
    const waiting = sum([...queue], (job) => job.texts.length - job.vectors.length);
    if (waiting + texts.length > LIMITS.waitingTexts) {
      throw new PublicError('UNAVAILABLE', 'The language model has too much to do. Try again in a minute.');
    }
    return new Promise((resolve, reject) => {
      queue.add({ texts, vectors: [], resolve, reject });
      this.working ??= this.work();
    });
  }

  async close(): Promise<void> {
    this.closing.abort(new PublicError('UNAVAILABLE', 'The language model is shutting down. Try again.'));
    this.rejectAll(this.closing.signal.reason);
    await this.working;
    await this.thread?.end();
  }

  private async work(): Promise<void> {
    const { foreground, background } = this.queues;
    do {
      const queue = foreground.size > 0 ? foreground : background;
      const [job] = queue;
      await (this.thread && job ? this.takeTurn(this.thread, queue, job) : this.startThread());
    } while (foreground.size + background.size > 0);
    this.working = undefined;
  }

  private async startThread(): Promise<void> {
    try {
      this.thread = await this.start(this.closing.signal);
    } catch (cause) {
      const error = cause instanceof PublicError ? cause : this.breakdown('could not be loaded', cause);
      this.failedStart = { error, at: Date.now() };
      this.rejectAll(error);
    }
  }

  /** A crash costs only the job whose turn it was. The next one starts a new thread. */
  private async takeTurn(thread: Thread, queue: Set<Job>, job: Job): Promise<void> {
    try {
      job.vectors.push(await thread.embed(job.texts[job.vectors.length] ?? ''));
      if (job.vectors.length === job.texts.length) job.resolve(job.vectors);
      const isWanted = queue.delete(job);
      if (isWanted && job.vectors.length < job.texts.length) queue.add(job);
    } catch (cause) {
      this.thread = undefined;
      queue.delete(job);
      job.reject(this.breakdown('stopped', cause));
      await thread.end();
    }
  }

  private breakdown(what: string, cause: unknown): PublicError {
    this.report(`The language model ${what}: ${String(cause)}`);
    const message = `The language model ${what}. It needs about 600 MB of memory. Try again in a minute.`;
    return new PublicError('UNAVAILABLE', message, {}, { cause });
  }

  private rejectAll(error: unknown): void {
    for (const queue of Object.values(this.queues)) {
      for (const job of queue) job.reject(error);
      queue.clear();
    }
  }
}

/** Nothing is fetched or loaded before the first text. `report` is told of downloads and crashes. */
export function openEmbedder(settings: ModelSettings, report: (message: string) => void): Embedder {
  return new QueuedEmbedder(async (signal) => {
    const paths = await provideModel({ model: MODEL, settings, report, signal });
    signal.throwIfAborted();
    return startThread(paths);
  }, report);
}
