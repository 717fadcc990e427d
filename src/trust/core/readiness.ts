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
