import { setImmediate as nextTurn } from 'node:timers/promises';
import { limitExceeded, LIMITS } from '../common/limits.js';
import type { Steps } from '../common/steps.js';
import type { RequestView } from '../db/views.js';

/** How long work runs before other requests get a turn. */
const SLICE_MS = 5;

interface WorkBudget {
  spent: number;
  /** A request's work runs one piece after another, so that many fields get no more turns than one. */
  queue: Promise<unknown>;
}

const accounts = new WeakMap<RequestView, WorkBudget>();

async function run<Value>(account: WorkBudget, steps: Steps<Value>): Promise<Value> {
  let sliceEnd = 0;
  while (account.spent <= LIMITS.explainSteps) {
    if (performance.now() >= sliceEnd) {
      await nextTurn();
      sliceEnd = performance.now() + SLICE_MS;
    }
    const step = steps.next();
    if (step.done) return step.value;
    account.spent += step.value;
  }
  throw limitExceeded('explainSteps', "The work of this request's explanations");
}

/** Does long work in slices, within the allowance that all of a request's explanations share. */
export function runTimeSliced<Value>(view: RequestView, steps: Steps<Value>): Promise<Value> {
  const account = accounts.get(view) ?? { spent: 0, queue: Promise.resolve() };
  accounts.set(view, account);
  const result = account.queue.then(() => run(account, steps));
  account.queue = result.catch(() => undefined);
  return result;
}
