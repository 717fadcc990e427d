import { denoised } from '../../common/rounding.js';
import { isStale } from './health.js';
import type { IntrinsicScores } from './intrinsic-scores.js';

export const LIFECYCLES = ['ACTIVE', 'WEAKENED', 'CONDITIONAL', 'OUTDATED', 'REFUTED'] as const;
export type Lifecycle = (typeof LIFECYCLES)[number];

const MULTIPLIERS: Record<Lifecycle, number> = {
  REFUTED: 0.1,
  WEAKENED: 0.7,
  OUTDATED: 0.3,
  CONDITIONAL: 0.8,
  ACTIVE: 1,
};

export function multiplierOf(
  lifecycle: Lifecycle,
  { assumedValidity }: { assumedValidity?: number },
): number {
  return lifecycle === 'CONDITIONAL' && assumedValidity !== undefined
    ? assumedValidity / 100
    : MULTIPLIERS[lifecycle];
}

/** What age or conditions leave of the base of an argument's strength or standing. */
export function baseMultiplier(argument: IntrinsicScores & { assumedValidity?: number }, now: Date): number {
  if (isStale(argument, now)) return MULTIPLIERS.OUTDATED;
  return argument.conditional ? multiplierOf('CONDITIONAL', argument) : MULTIPLIERS.ACTIVE;
}

const REFUTING_OPPOSITION = 80;
const RESCUING_SUPPORT = 30;
const WEAKENING_OPPOSITION = 60;
const WEAKENING_LEAD = 20;

interface Circumstances {
  /** The mean weighted score of the supporters, 0 with none. */
  support: number;
  opposition: number;
  stale: boolean;
  conditional: boolean;
}

export function lifecycleOf({ support, opposition, stale, conditional }: Circumstances): Lifecycle {
  const against = denoised(opposition);
  if (against > REFUTING_OPPOSITION && denoised(support) < RESCUING_SUPPORT) return 'REFUTED';
  if (against > WEAKENING_OPPOSITION && denoised(opposition - support) >= WEAKENING_LEAD) return 'WEAKENED';
  if (stale) return 'OUTDATED';
  return conditional ? 'CONDITIONAL' : 'ACTIVE';
}

/** A dead argument is left out of its belief's conclusion score. */
export function isDead(lifecycle: Lifecycle): boolean {
  return lifecycle === 'REFUTED' || lifecycle === 'OUTDATED';
}
