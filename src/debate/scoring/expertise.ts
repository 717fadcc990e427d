import { compareText, mean } from '../../common/collections.js';
import { connectedGroups } from '../../common/graph.js';
import type { Replay } from '../../trust/core/replay.js';

/** One step up from a statement. The way ends at a belief, and only a belief's concepts count. */
export interface Ascent {
  conceptIds: string[];
  targetIds: string[];
}

/** For each statement, the concepts of the first belief on every way up from it. */
export function subjectsOf(ascents: ReadonlyMap<string, Ascent>): Map<string, string[]> {
  const subjects = new Map<string, string[]>();
  for (const group of connectedGroups(ascents.keys(), (id) => ascents.get(id)?.targetIds ?? [])) {
    const conceptIds = group.flatMap((id) => {
      const { conceptIds: intrinsic = [], targetIds = [] } = ascents.get(id) ?? {};
      return [...intrinsic, ...targetIds.flatMap((targetId) => subjects.get(targetId) ?? [])];
    });
    const distinct = [...new Set(conceptIds)].sort(compareText);
    for (const id of group) subjects.set(id, distinct);
  }
  return subjects;
}

export const EXPERTISE_MODEL = 'PROPORTIONAL';

/** The replay must have been played up to the instant, and no further. */
export function expertiseOn(conceptIds: readonly string[], replay: Replay, instant: number): number {
  return mean(conceptIds, (id) => replay.stateOf(id, instant).decayedConfidence) ?? 0;
}
