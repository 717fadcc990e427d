import type { Link } from '../../beliefs/core/records.js';
import { downwards, stranded } from '../../beliefs/core/topology.js';
import { reachable } from '../../common/graph.js';

/** The statements that deleting some would take: those, and the arguments beneath them that then reach no belief. */
export function goneWith(
  removedIds: Iterable<string>,
  links: readonly Link[],
  isArgument: (id: string) => boolean,
): Set<string> {
  const gone = new Set(removedIds);
  if (gone.size === 0) return gone;
  const candidates = new Set(
    [...reachable(gone, downwards(links))].filter((id) => !gone.has(id) && isArgument(id)),
  );
  const remaining = links.filter(({ fromId, toId }) => candidates.has(fromId) && !gone.has(toId));
  for (const id of stranded(candidates, remaining)) gone.add(id);
  return gone;
}

export function linksWithout<Kept extends Link>(gone: ReadonlySet<string>, links: readonly Kept[]): Kept[] {
  return links.filter(({ fromId, toId }) => !gone.has(fromId) && !gone.has(toId));
}
