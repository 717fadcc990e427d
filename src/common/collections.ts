/** Appends to the list under a key, starting one if need be. */
export function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

export function groupBy<Key, Value>(
  values: Iterable<Value>,
  keyOf: (value: Value) => Key,
): Map<Key, Value[]> {
  const groups = new Map<Key, Value[]>();
  for (const value of values) append(groups, keyOf(value), value);
  return groups;
}

export function byId<Value extends { id: string }>(values: Iterable<Value>): Map<string, Value> {
  const index = new Map<string, Value>();
  for (const value of values) index.set(value.id, value);
  return index;
}

/** Looks up a key that the caller knows to be there. */
export function required<Key, Value>(map: Pick<ReadonlyMap<Key, Value>, 'get'>, key: Key): Value {
  const value = map.get(key);
  if (value === undefined) throw new Error(`Expected an entry for ${String(key)}`);
  return value;
}

/** Looks up an index that the caller knows to be there. */
export function at<Value>(values: ArrayLike<Value>, index: number): Value {
  const value = values[index];
  if (value === undefined) throw new Error(`Expected an item at ${index}`);
  return value;
}

export function* chunks<Value>(values: readonly Value[], size: number): Generator<Value[]> {
  for (let start = 0; start < values.length; start += size) yield values.slice(start, start + size);
}

export function* lazyMap<Value, Mapped>(
  values: Iterable<Value>,
  map: (value: Value) => Mapped,
): Generator<Mapped> {
  for (const value of values) yield map(value);
}

/** Orders by code unit, as Neo4j does, whatever the locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

const SHORT_LIST = 10;

/** A stable sort. A short list is sorted by insertion, which takes less time than the built-in sort needs to start. */
export function sortInPlace<Value>(values: Value[], compare: (a: Value, b: Value) => number): void {
  if (values.length > SHORT_LIST) {
    values.sort(compare);
    return;
  }
  for (let next = 1; next < values.length; next++) {
    const value = values[next] as Value;
    let place = next;
    for (; place > 0 && compare(values[place - 1] as Value, value) > 0; place--)
      values[place] = values[place - 1] as Value;
    values[place] = value;
  }
}

export function sum<Value>(values: readonly Value[], figureOf: (value: Value) => number): number {
  let total = 0;
  for (const value of values) total += figureOf(value);
  return total;
}

export function mean<Value>(
  values: readonly Value[],
  figureOf: (value: Value) => number,
): number | undefined {
  return values.length === 0 ? undefined : sum(values, figureOf) / values.length;
}
