import { groupBy } from '../../common/collections.js';
import { connectedGroups } from '../../common/graph.js';
import type { Link } from '../../debate/model/records.js';
import { downwards } from '../../debate/model/topology.js';

/**
 * Chooses the arguments to write as premise-conclusion structures, and gives each one's link to its conclusion.
 *
 * In Argdown such an argument supports one conclusion, and any other relation from it starts at that
 * conclusion instead. So its only link must be one of plain support. Also, premises and conclusions are
 * [statements], while only an <argument> has a structure: where one candidate concludes in another, only one
 * of the two can have it. Choosing from the bottom up gives the most structures.
 */
export function chooseStructures(links: readonly Link[]): Map<string, Link> {
  const withPremises = new Set(links.filter(({ premise }) => premise).map(({ toId }) => toId));
  const candidates = new Map<string, Link>();
  for (const [id, [link, ...others]] of groupBy(links, ({ fromId }) => fromId)) {
    const isPlainSupport = link?.stance === 'SUPPORTS' && !link.premise && link.toId !== id;
    if (withPremises.has(id) && isPlainSupport && others.length === 0) candidates.set(id, link);
  }

  const chosen = new Map<string, Link>();
  const conclusionIds = new Set<string>();
  for (const id of connectedGroups(candidates.keys(), downwards([...candidates.values()])).flat()) {
    const link = candidates.get(id);
    if (!link || conclusionIds.has(id) || chosen.has(link.toId)) continue;
    chosen.set(id, link);
    conclusionIds.add(link.toId);
  }
  return chosen;
}
