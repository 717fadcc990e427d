import { type ScoringGraph, settledSource, type Source } from '../../beliefs/core/network.js';
import { groupBy } from '../../common/collections.js';
import { reachable } from '../../common/graph.js';
import type { Scene, Staged } from './scene.js';

/**
 * The graph in which only the touched statements and those above them are scored anew, as a write would do.
 * A statement with no stored figures counts as touched.
 */
export function graphAbove(
  { topId, statements, links }: Scene,
  touchedIds: readonly string[],
): ScoringGraph<Staged> {
  const leaving = groupBy(links, ({ fromId }) => fromId);
  const startIds = [topId, ...touchedIds];
  for (const { id, stored } of statements.values()) if (!stored) startIds.push(id);
  const affected = reachable(startIds, (id) => leaving.get(id)?.map(({ toId }) => toId) ?? []);

  const settled = new Map<string, Source>();
  const counted = links.filter(({ fromId, toId }) => {
    if (affected.has(fromId)) return true;
    const reason = affected.has(toId) ? statements.get(fromId) : undefined;
    if (!reason?.stored || reason.held) return false;
    if (!settled.has(fromId))
      settled.set(fromId, settledSource(fromId, reason.own, reason.stored, leaving.get(fromId) ?? []));
    return true;
  });
  return {
    statements: [...affected].flatMap((id) => statements.get(id) ?? []),
    links: counted,
    settled: [...settled.values()],
  };
}
