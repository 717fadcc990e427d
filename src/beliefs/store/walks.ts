import type { View } from '../../neo4j/view.js';
import { idsAbove, idsBeneath } from './links.js';
import { type Neighbourhood, NEIGHBOURHOODS, neighbourhoods } from './neighbourhoods.js';

const WAYS = {
  up: { next: ({ targets }: Neighbourhood) => targets.map(({ toId }) => toId), query: idsAbove },
  down: { next: ({ reasons }: Neighbourhood) => reasons.map(({ fromId }) => fromId), query: idsBeneath },
};

type Way = keyof typeof WAYS;

/** The statements and all above or beneath them, nearest first, if that takes no query and they are few enough. */
export function walkInMemory(
  view: View,
  ids: readonly string[],
  way: Way,
  most = Infinity,
): Neighbourhood[] | undefined {
  const reached = new Set(ids);
  const found: Neighbourhood[] = [];
  for (const id of reached) {
    const each = view.peek(NEIGHBOURHOODS, id);
    if (!each || found.push(each) > most) return undefined;
    for (const nextId of WAYS[way].next(each)) reached.add(nextId);
  }
  return found;
}

/** Those of the statements that exist, and all above or beneath them. It takes a few queries at any depth. */
export async function walk(view: View, ids: readonly string[], way: Way): Promise<Neighbourhood[]> {
  const starts = (await neighbourhoods(view, ids)).map(({ id }) => id);
  return walkInMemory(view, starts, way) ?? neighbourhoods(view, [...(await WAYS[way].query(view, starts))]);
}
