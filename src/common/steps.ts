/** Long work that can be paused. At each pause it yields how many steps it has taken since the last. */
export type Steps<Value> = Generator<number, Value, void>;

/** Does the work with no pause. */
export function finish<Value>(steps: Steps<Value>): Value {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
