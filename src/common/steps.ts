/** Long work that can be paused. At each pause it yields how many steps it has taken since the last. */
export type Steps<Value> = Generator<number, Value, void>;

const ITEMS_PER_STEP = 256;

/** Like `map`, with pauses. */
export function* mapInSteps<Item, Value>(
  items: Iterable<Item>,
  stepsPerItem: number,
  map: (item: Item) => Value,
): Steps<Value[]> {
  const values: Value[] = [];
  for (const item of items)
    if (values.push(map(item)) % ITEMS_PER_STEP === 0) yield ITEMS_PER_STEP * stepsPerItem;
  yield (values.length % ITEMS_PER_STEP) * stepsPerItem;
  return values;
}

/** Does the work with no pause. */
export function finish<Value>(steps: Steps<Value>): Value {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** The same work, which gives up with null once it has taken that many steps. */
export function* atMost<Value>(most: number, steps: Steps<Value>): Steps<Value | null> {
  for (let taken = 0; taken <= most;) {
    const step = steps.next();
    if (step.done) return step.value;
    taken += step.value;
    yield step.value;
  }
  return null;
}

/** Is told how far a step of some long work has come. */
export type Progress = (step: string, done: number, total: number) => void;
