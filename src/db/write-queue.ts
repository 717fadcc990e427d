import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy } from '../common/collections.js';
import { PublicError } from '../common/errors.js';
import type { WorkBudget } from '../common/work-budget.js';
import type { SpaceDatabase } from './space-database.js';
import type { Turns } from './turns.js';
import { type TransactionOptions, WriteTransaction } from './write-transaction.js';

/** A change to the graph. It may run more than once, so it must have no effect outside its transaction. */
export type Work<Value> = (tx: WriteTransaction) => Promise<Value>;

/** Makes many like changes at once. It answers each item in order, and stores nothing for one that it refuses. */
export type BatchWork<Item, Value> = (
  tx: WriteTransaction,
  items: Item[],
) => Promise<(Value | PublicError)[]>;

export interface WriteQueueOptions extends TransactionOptions {
  /** Neo4j ends a transaction after this long, so that a frozen instance cannot keep the lock. */
  timeoutMs: number;
  /** How many writes may wait. Beyond that they are refused, so that an overload cannot fill the memory. */
  mostWaiting: number;
}

interface Waiting {
  work: BatchWork<unknown, unknown>;
  item: unknown;
  budget?: WorkBudget;
  /** When it is refused, unless its transaction has begun. */
  deadline: number;
  resolve: (value: unknown) => void;
  reject: (error: unknown) => void;
}

const MOST_PER_TRANSACTION = 256;
const GATHERING_MS = { each: 1.5, most: 50 };
/** Work on the whole graph, such as an import, gets this many time-outs. */
export const LONG_WORK_FACTOR = 15;

/**
 * The one way to change a space. Its writes take one lock in the database, so they have one order across all
 * instances; those that wait here share the next transaction (a group commit), and with it one run of the hooks.
 */
export class WriteQueue {
  private readonly waiting: Waiting[] = [];
  private expected = { count: 0, until: 0 };
  private draining?: Promise<void>;

  constructor(
    private readonly database: SpaceDatabase,
    private readonly options: WriteQueueOptions,
    private readonly turns: Turns,
  ) {}

  get waitingCount(): number {
    return this.waiting.length;
  }

  get isIdle(): boolean {
    return this.draining === undefined;
  }

  private get longTimeoutMs(): number {
    return LONG_WORK_FACTOR * this.options.timeoutMs;
  }

  write<Value>(work: Work<Value>, budget?: WorkBudget): Promise<Value> {
    return this.writeBatched(async (tx) => [await work(tx)], undefined, budget);
  }

  /** Like `write`, but all waiting items of the same work are given to it together. */
  writeBatched<Item, Value>(work: BatchWork<Item, Value>, item: Item, budget?: WorkBudget): Promise<Value> {
    if (this.waiting.length >= this.options.mostWaiting)
      return Promise.reject(
        new PublicError(
          'UNAVAILABLE',
          'Too many writes are waiting, and this one was not stored. Try again shortly.',
        ),
      );
    return new Promise((resolve, reject) => {
      const deadline = performance.now() + this.options.timeoutMs;
      this.waiting.push({ work, item, budget, deadline, resolve, reject } as Waiting);
      this.draining ??= this.drain();
    });
  }

  /** For long work, which shares its transaction with nothing. */
  writeExclusive<Value>(
    work: Work<Value>,
    { isUpgrade, budget }: { isUpgrade?: boolean; budget?: WorkBudget } = {},
  ): Promise<Value> {
    return this.commit(work, { ...this.options, timeoutMs: this.longTimeoutMs, isUpgrade }, [budget]);
  }

  /** Holds the lock and then rolls back. A commit becomes visible bit by bit, so only this sees a still graph. */
  readLocked<Value>(work: Work<Value>, budget?: WorkBudget): Promise<Value> {
    return this.database.transaction(this.longTimeoutMs, async (transaction) => {
      const tx = await WriteTransaction.begin(transaction, this.options);
      await tx.hooks.beforeWork();
      return work(tx).finally(() => budget?.spendOnWrite(tx.budget.steps));
    });
  }

  /** Takes the lock and lets go of it. All that was committed before is then fully visible. */
  async awaitCommitted(timeoutMs = this.options.timeoutMs): Promise<void> {
    await this.database.transaction(timeoutMs, (transaction) =>
      WriteTransaction.begin(transaction, this.options),
    );
  }

  /** Resolves once no write is waiting or running. */
  async idle(): Promise<void> {
    await this.draining;
  }

  private async drain(): Promise<void> {
    while (this.waiting.length > 0) {
      await this.gather();
      const batch = await this.turns.take(async () => {
        const taken = this.waiting.splice(0, MOST_PER_TRANSACTION);
        await this.runBatch(taken);
        return taken;
      });
      this.refuseOverdue();
      const count = Math.min(batch.length + this.waiting.length, MOST_PER_TRANSACTION);
      this.expected = {
        count,
        until: performance.now() + Math.min(count * GATHERING_MS.each, GATHERING_MS.most),
      };
    }
    this.draining = undefined;
  }

  /** Otherwise each write would sit through the time-outs of all that are before it. */
  private refuseOverdue(): void {
    const message = 'This write waited too long for its turn, and was not stored. Try again shortly.';
    while ((this.waiting[0]?.deadline ?? Infinity) < performance.now())
      this.waiting.shift()?.reject(new PublicError('UNAVAILABLE', message));
  }

  /** Under load, those just answered write again at once. A moment's wait for them halves the transactions. */
  private async gather(): Promise<void> {
    while (this.waiting.length < this.expected.count && performance.now() < this.expected.until)
      await sleep(1);
  }

  private async runBatch(batch: Waiting[]): Promise<void> {
    try {
      const answers = await this.commit(
        (tx) => answerAll(tx, batch),
        this.options,
        batch.map(({ budget }) => budget),
      );
      for (const [{ resolve, reject }, answer] of answers)
        (answer instanceof PublicError ? reject : resolve)(answer);
    } catch (error) {
      const affectsAll = error instanceof PublicError && error.code === 'UNAVAILABLE';
      // Neo4j has no savepoints, so the one at fault is found by replaying each on its own.
      if (batch.length > 1 && !affectsAll) for (const waiting of batch) await this.runBatch([waiting]);
      else for (const { reject } of batch) reject(error);
    }
  }

  /**
   * If the connection is lost during a commit, nobody knows whether it went through, and the work is retried. Simply
   * running it again could store it twice. So each attempt writes the same random token into its revision's record.
   * A retry, once it holds the lock, looks at the record of the revision that it had tried to commit. If the token is
   * there, the first commit went through, and its result is returned. If Neo4j stays away, the caller is told that
   * the outcome is unknown.
   *
   * The requests that share the transaction share its work equally.
   */
  private async commit<Value>(
    work: Work<Value>,
    options: WriteQueueOptions,
    budgets: (WorkBudget | undefined)[],
  ): Promise<Value> {
    const token = randomUUID();
    let inDoubt: { revision: number; value: Value } | undefined;
    try {
      return await this.database.transaction(options.timeoutMs, async (transaction) => {
        const tx = await WriteTransaction.begin(transaction, options);
        if (inDoubt && (await tx.wasCommitted(inDoubt.revision, token))) return inDoubt.value;
        inDoubt = undefined;
        // That hook needs data of this version.
        if (!options.isUpgrade) await tx.hooks.beforeWork();
        const value = await work(tx);
        await tx.hooks.beforeCommit();
        for (const budget of budgets) budget?.spendOnWrite(tx.budget.steps / budgets.length);
        if (!tx.hasEffect) return value;
        await tx.record(token);
        inDoubt = { revision: tx.revision, value };
        await tx.commit(token);
        return value;
      });
    } catch (error) {
      if (!inDoubt || !(error instanceof PublicError) || error.code !== 'UNAVAILABLE') throw error;
      const message =
        'Neo4j went away while committing, so this change may have been stored. Check before repeating it.';
      throw new PublicError('UNAVAILABLE', message, {}, { cause: error });
    }
  }
}

async function answerAll(tx: WriteTransaction, batch: Waiting[]): Promise<Map<Waiting, unknown>> {
  const answers = new Map<Waiting, unknown>();
  for (const [work, alike] of groupBy(batch, (waiting) => waiting.work)) {
    const updatesBefore = tx.updates;
    const items = alike.map(({ item }) => item);
    const values = await work(tx, items).catch((error: unknown) => {
      // A refusal that has changed nothing need not take the others down with it.
      if (error instanceof PublicError && tx.updates === updatesBefore) return items.map(() => error);
      throw error;
    });
    alike.forEach((waiting, index) => answers.set(waiting, values[index]));
  }
  return answers;
}
