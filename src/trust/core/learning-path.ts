import { compareText } from '../../common/collections.js';
import { connectedGroups } from '../../common/graph.js';

/**
 * The goals and the prerequisites behind them that are not verified, each after all that it needs. The members
 * of a cycle share a step. Nothing behind a verified concept is looked at.
 */
export function learningPath(
  goalIds: readonly string[],
  prerequisites: ReadonlyMap<string, readonly string[]>,
  isVerified: (id: string) => boolean,
): string[][] {
  const lacking = (ids: readonly string[] = []): string[] =>
    ids.filter((id) => !isVerified(id)).sort(compareText);
  return connectedGroups(lacking(goalIds), (id) => lacking(prerequisites.get(id))).map((group) =>
    group.sort(compareText),
  );
}
