import { useRef } from 'react';

/** The order in which the items first came. One that moved on a vote would slip from under the finger. */
export function useSteadyOrder<Item>(
  items: readonly Item[],
  idOf: (item: Item) => string,
  newcomers: 'first' | 'last',
): Item[] {
  const places = useRef(new Map<string, number>()).current;
  for (const item of newcomers === 'first' ? items.toReversed() : items)
    if (!places.has(idOf(item))) places.set(idOf(item), newcomers === 'first' ? -places.size : places.size);
  return items.toSorted((a, b) => (places.get(idOf(a)) ?? 0) - (places.get(idOf(b)) ?? 0));
}
