import type { GraphView } from '../../db/views.js';
import { idsAbove, idsBeneath } from './links.js';
import { type StatementWithLinks, NEIGHBOURHOODS, neighbourhoods } from './neighbourhoods.js';

const WAYS = {
  up: { next: ({ targets }: StatementWithLinks) => targets.map(({ toId }) => toId), query: idsAbove },
  down: { next: ({ reasons }: StatementWithLinks) => reasons.map(({ fromId }) => fromId), query: idsBeneath },
};

type Way = keyof typeof WAYS;

/** The statements and all above or beneath them, nearest first, if that takes no query and they are few enough. */
export function walkInMemory(
  view: GraphView,
  ids: readonly string[],
  way: Way,
  most = Infinity,
): StatementWithLinks[] | undefined {
  const reached = new Set(ids);
  const found: StatementWithLinks[] = [];
  for (const id of reached) {
    const each = view.peek(NEIGHBOURHOODS, id);
    if (!each || found.push(each) > most) return undefined;
    for (const nextId of WAYS[way].next(each)) reached.add(nextId);
  }
  return found;
}

/** Those of the statements that exist, and all above or beneath them. It takes a few queries at any depth. */
export async function walk(view: GraphView, ids: readonly string[], way: Way): Promise<StatementWithLinks[]> {
  const starts = (await neighbourhoods(view, ids)).map(({ id }) => id);
  return walkInMemory(view, starts, way) ?? neighbourhoods(view, [...(await WAYS[way].query(view, starts))]);
}
