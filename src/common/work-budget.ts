// Work is measured in steps, and not by the clock, so that a request gets the same answer however busy the machine is.
// A step is about 10 ns. Whatever takes time in proportion to the data says how many it takes, where it does the work.

import { setImmediate as nextLoopIteration, setTimeout as sleep } from 'node:timers/promises';
import { limitExceeded, LIMITS } from './limits.js';
import { mapInSteps, type Steps } from './steps.js';

/** How much work runs before others get a turn. */
const SLICE_STEPS = 300_000;
/** From here on a request counts as long. A page of a debate takes a small part of this. */
const LONG_STEPS = 1_000_000;

/** A caller's use of the service, over all their requests. */
export interface Account {
  charge(steps: number): void;
  /** Whether their requests together have already had more than their share of this iteration of the event loop. */
  readonly isCrowding: boolean;
  /** Throws if the caller has used too much of late. */
  assertInCredit(): void;
  /** Resolves once the caller may have another long request under way, until `ended` resolves. Rejects if too many wait. */
  admitLong(ended: Promise<void>): Promise<void>;
}

type StepLimit = 'requestSteps' | 'explainSteps';

/** After a slice that took longer than this, short requests get the event loop to themselves for a while. */
const OVERRUN_MS = 10;
const LONGEST_REST_MS = 25;

let lastSlice: Promise<void> = Promise.resolve();

/**
 * Waits behind all other long work in the process. At most one slice runs in an iteration of the event loop, so a short
 * request waits for one slice at a time, however many long ones there are. It needs several iterations, though, and
 * some work cannot be cut small: hence the rest after a long slice.
 */
function nextTurn(): Promise<void> {
  const turn = lastSlice.then(() => nextLoopIteration());
  lastSlice = turn.then(async () => {
    const start = performance.now();
    await nextLoopIteration();
    const ms = performance.now() - start;
    if (ms > OVERRUN_MS) await sleep(Math.min(ms / 2, LONGEST_REST_MS));
  });
  return turn;
}

/** Counts the work of one request or transaction, cuts it into slices, and ends it at its limit. */
export class WorkBudget {
  private spent = 0;
  private written = 0;
  /** All steps that have been given a place in a slice, and where the last of those slices ends. */
  private booked = 0;
  private sliceEnd = SLICE_STEPS;
  /** When the last slice begins, unless it has. */
  private turn?: Promise<void>;
  private endLong?: () => void;
  private refusal?: Error;
  private isClosed = false;
  /** Computations run one after another, so that only one at a time holds its memory. */
  private computing?: Promise<unknown>;

  /** Without an account there is no limit. That is for commands, and for a write, which must not be left half done. */
  constructor(private readonly account?: Account) {}

  get steps(): number {
    return this.spent;
  }

  /** Counts work, and throws if that takes the request over its limit. */
  spend(steps: number, limit: StepLimit = 'requestSteps'): void {
    this.assertWithin(this.spent, limit);
    this.spent += steps;
    this.book(steps);
    this.assertWithin(this.spent, limit);
  }

  /** Counts work that has a limit of its own. */
  book(steps: number): void {
    this.booked += steps;
    this.account?.charge(steps);
  }

  /** Counts work that was done under the lock. It can keep a further write from starting, but never fails a read. */
  spendOnWrite(steps: number): void {
    this.written += steps;
    this.account?.charge(steps);
  }

  assertMayWrite(): void {
    this.assertWithin(this.spent + this.written, 'requestSteps');
    this.account?.assertInCredit();
  }

  /** What to wait for before doing more, if the present slice is full. It rejects if no more is to be done. */
  pause(): Promise<void> | undefined {
    if (this.booked < this.sliceEnd && (this.turn ?? !this.account?.isCrowding)) return this.turn;
    this.sliceEnd = this.booked + SLICE_STEPS;
    const turn: Promise<void> = Promise.resolve(this.turn).then(async () => {
      if (this.booked >= LONG_STEPS) await this.becomeLong();
      await nextTurn();
      if (this.isClosed) throw this.overLimit('requestSteps');
      this.account?.assertInCredit();
      if (this.turn === turn) this.turn = undefined;
    });
    // Each who waits for it hears of a failure, and there may be nobody.
    turn.catch(() => undefined);
    return (this.turn = turn);
  }

  runTimeSliced<Value>(steps: Steps<Value>, limit?: StepLimit): Promise<Value> {
    return this.runAlone(async () => {
      for (let taken = 0; ;) {
        this.spend(taken, limit);
        const turn = this.pause();
        if (turn) await turn;
        const step = steps.next();
        if (step.done) return step.value;
        taken = step.value;
      }
    });
  }

  /** Like an array's `map`, in slices. */
  map<Item, Value>(
    items: Iterable<Item>,
    stepsPerItem: number,
    map: (item: Item) => Value,
  ): Promise<Value[]> {
    return this.runTimeSliced(mapInSteps(items, stepsPerItem, map));
  }

  /** Runs the work once this request's earlier computations have ended. */
  runAlone<Value>(work: () => Promise<Value>): Promise<Value> {
    const result = Promise.resolve(this.computing).then(work);
    this.computing = result.catch(() => undefined);
    return result;
  }

  /** Ends whatever is still under way at its next step. */
  close(): void {
    this.isClosed = true;
    this.endLong?.();
  }

  private async becomeLong(): Promise<void> {
    if (this.endLong || this.isClosed) return;
    await this.account?.admitLong(new Promise((resolve) => (this.endLong = resolve)));
  }

  private assertWithin(steps: number, limit: StepLimit): void {
    if (this.isClosed || (this.account && steps > LIMITS[limit])) throw this.overLimit(limit);
  }

  /** Thousands of fields may fail for the same cause, and making an error is slow. */
  private overLimit(limit: StepLimit): Error {
    return (this.refusal ??= limitExceeded(limit, 'The work of this request'));
  }
}
