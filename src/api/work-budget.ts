import { setImmediate as nextTurn } from 'node:timers/promises';
import { limitExceeded, LIMITS } from '../common/limits.js';
import type { Steps } from '../common/steps.js';

/** How long work runs before other requests get a turn. */
const SLICE_MS = 5;

/** The allowance that all of a request's explanations share. */
export class WorkBudget {
  private spent = 0;
  /** A request's work runs one piece after another, so that many fields get no more turns than one. */
  private queue?: Promise<unknown>;

  runTimeSliced<Value>(steps: Steps<Value>): Promise<Value> {
    const result = Promise.resolve(this.queue).then(() => this.run(steps));
    this.queue = result.catch(() => undefined);
    return result;
  }

  private async run<Value>(steps: Steps<Value>): Promise<Value> {
    let sliceEnd = 0;
    while (this.spent <= LIMITS.explainSteps) {
      if (performance.now() >= sliceEnd) {
        await nextTurn();
        sliceEnd = performance.now() + SLICE_MS;
      }
      const step = steps.next();
      if (step.done) return step.value;
      this.spent += step.value;
    }
    throw limitExceeded('explainSteps', "The work of this request's explanations");
  }
}
