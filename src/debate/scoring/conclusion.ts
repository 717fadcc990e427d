import { mean } from '../../common/collections.js';
import { denoised } from '../../common/rounding.js';
import type { Stance } from '../model/records.js';
import { NEUTRAL } from './inputs.js';
import { isDead, type Lifecycle } from './lifecycle.js';

export interface Term {
  stance: Stance;
  weightedScore: number;
  lifecycle: Lifecycle;
}

export interface Conclusion {
  conclusionScore: number;
  /** How many reasons the score is the mean of. */
  countedReasons: number;
}

export interface Effect {
  effect: number;
  backfires: boolean;
}

export const NO_EFFECT: Effect = { effect: 0, backfires: false };

type Counted = Omit<Term, 'stance'>;

/** A reason as its target counts it: by its first pass, if the two are in one cycle. */
export function termOf(
  { rank, cycle, firstPass }: { rank: Counted; cycle?: string; firstPass?: Partial<Counted> },
  stance: Stance,
  targetsCycle?: string,
): Term {
  const { weightedScore = rank.weightedScore, lifecycle = rank.lifecycle } =
    (cycle === targetsCycle ? firstPass : undefined) ?? {};
  return { stance, weightedScore, lifecycle };
}

function valueOf({ stance, weightedScore }: Term): number {
  return stance === 'SUPPORTS' ? weightedScore : 100 - weightedScore;
}

/** Each side's average, weighted by its share of the count, is one mean over both sides. */
export function conclude(terms: readonly Term[]): Conclusion {
  const counted = terms.filter(({ lifecycle }) => !isDead(lifecycle));
  return { conclusionScore: mean(counted, valueOf) ?? NEUTRAL, countedReasons: counted.length };
}

/** The score minus what it would be with this one term left out of the mean. */
export function effectOf(term: Term, { conclusionScore, countedReasons }: Conclusion): Effect {
  if (isDead(term.lifecycle)) return NO_EFFECT;
  const effect =
    countedReasons <= 1
      ? conclusionScore - NEUTRAL
      : (valueOf(term) - conclusionScore) / (countedReasons - 1);
  return { effect, backfires: denoised(term.stance === 'SUPPORTS' ? effect : -effect) < 0 };
}
