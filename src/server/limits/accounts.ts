import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { PublicError } from '../../common/errors.js';
import { limitExceeded, LIMITS } from '../../common/limits.js';
import type { Account } from '../../common/work-budget.js';

/** Cost is the unit that callers know: one for each plain value of an answer. */
export const STEPS_PER_COST = 100;

const MINUTE_MS = 60_000;
const MOST_CALLERS = 50_000;
/** Each may take a good part of the heap. A caller's further ones wait. */
const LONG_REQUESTS_AT_ONCE = 2;
/** Requests that come together also wake together, from the query that they share. */
const STEPS_PER_ITERATION = 3_000_000;
/** One write can wake all of a caller's subscriptions. */
const UPDATES_AT_ONCE = 2;

export function overMinuteLimit(subject: string, limit: string, value: number, msLeft: number): PublicError {
  const retryAfter = Math.ceil(msLeft / 1000);
  const message = `${subject} over the limit ${limit}, which is ${value.toLocaleString('en')} a minute. Try again in ${retryAfter} s.`;
  return new PublicError('LIMIT_EXCEEDED', message, { limit, value, retryAfter });
}

/**
 * What one caller has cost in the present minute. It is charged as work is done and not when a request ends, or a
 * caller could start any number of costly requests before the first was counted.
 */
export class CallerAccount implements Account {
  readonly queueUpdate = pLimit(UPDATES_AT_ONCE);
  private readonly queueLong = pLimit(LONG_REQUESTS_AT_ONCE);
  private steps = 0;
  private stepsOfIteration = 0;
  private minuteEnd = 0;

  constructor(private readonly costLimit: number) {}

  charge(steps: number): void {
    this.steps += steps;
    if (this.stepsOfIteration === 0 && steps > 0) setImmediate(() => (this.stepsOfIteration = 0));
    this.stepsOfIteration += steps;
  }

  get isCrowding(): boolean {
    return this.stepsOfIteration > STEPS_PER_ITERATION;
  }

  assertInCredit(): void {
    const now = performance.now();
    if (now >= this.minuteEnd) [this.steps, this.minuteEnd] = [0, now + MINUTE_MS];
    if (this.costLimit > 0 && this.steps > this.costLimit * STEPS_PER_COST)
      throw overMinuteLimit('The cost of the requests is', 'cost', this.costLimit, this.minuteEnd - now);
  }

  admitLong(ended: Promise<void>): Promise<void> {
    if (this.queueLong.pendingCount >= LIMITS.longRequests)
      return Promise.reject(
        limitExceeded('longRequests', 'The number of your long requests that wait for their turn'),
      );
    return new Promise((admit) => void this.queueLong(() => (admit(), ended)));
  }
}

/** Gives the account of the caller with a key. */
export function accountsWith(costLimit: number): (key: string) => CallerAccount {
  const accounts = new LRUCache<string, CallerAccount>({
    max: MOST_CALLERS,
    memoMethod: () => new CallerAccount(costLimit),
  });
  return (key) => accounts.memo(key);
}
