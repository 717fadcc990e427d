import { compareText } from '../../common/collections.js';
import { connectedGroups } from '../../common/graph.js';
import { denoised } from '../../common/rounding.js';
import { type RequirementRecord, TRUST_LEVELS } from '../../concepts/core/records.js';
import type { TrustState } from './replay.js';

export interface GateResult {
  conceptId: string;
  passed: boolean;
  reason: string;
}

/** Rounded down, so that a figure that falls short is never shown as the one required. */
function shown(confidence: number): number {
  return Math.floor(denoised(confidence * 1000)) / 1000;
}

export function gateOf(
  { conceptId, minLevel, minConfidence }: RequirementRecord,
  state: TrustState,
): GateResult {
  const [level, leastLevel] = [state.level.toLowerCase(), minLevel.toLowerCase()];
  if (TRUST_LEVELS.indexOf(state.level) < TRUST_LEVELS.indexOf(minLevel))
    return { conceptId, passed: false, reason: `It is ${level}, and must be at least ${leastLevel}.` };
  if (minConfidence === undefined)
    return { conceptId, passed: true, reason: `It is ${level}, and at least ${leastLevel} is required.` };
  const passed = denoised(state.decayedConfidence) >= minConfidence;
  const comparison = `${shown(state.decayedConfidence)} ${passed ? 'reaches' : 'is below'} the required ${minConfidence}`;
  return { conceptId, passed, reason: `It is ${level}, and its decayed confidence of ${comparison}.` };
}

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
