import { oneOf } from '../../common/validation.js';
import type { TrustLevel } from '../../concepts/core/records.js';
import { type Modality, MODALITY_STRENGTHS, type TrustEvent, type VerificationResult } from './events.js';

export type TrustModel = 'CLASSIC' | 'PROPORTIONAL';
export const trustModel = oneOf<TrustModel>(['CLASSIC', 'PROPORTIONAL']);

export interface Proficiency {
  level: TrustLevel;
  confidence: number;
}

export const UNTESTED: Proficiency = { level: 'UNTESTED', confidence: 0 };

interface ModelRules {
  /** The proficiency in a concept once an event has joined its history. The confidence is not capped yet. */
  score(history: History, before: Proficiency): Proficiency;
  /** How strong a signal that event sends. */
  signal(result: VerificationResult, history: History, before: Proficiency, after: Proficiency): number;
}

const PARTIAL_BONUS = 0.05;
const LOST_TRUST_CONFIDENCE = 0.2;
const FAILURE_WEIGHT = 1.5;

const CLASSIC: ModelRules = {
  score({ counts, credit, demonstrated, all }, before) {
    if (counts.FAILED > 0 && credit > 0)
      return { level: 'CONTESTED', confidence: credit / (credit + counts.FAILED) + demonstrated.bonus };
    if (counts.FAILED > 0)
      return before.level === 'UNTESTED'
        ? UNTESTED
        : { level: 'CONTESTED', confidence: LOST_TRUST_CONFIDENCE };
    if (counts.DEMONSTRATED === 0) return { level: 'VERIFIED', confidence: all.strongest / 2 };
    const confidence = demonstrated.strongest + demonstrated.bonus + (counts.PARTIAL > 0 ? PARTIAL_BONUS : 0);
    return { level: 'VERIFIED', confidence };
  },

  signal(result, { all }, _before, { confidence }) {
    if (result === 'FAILED') return FAILURE_WEIGHT * confidence;
    return (result === 'PARTIAL' ? confidence / 2 : confidence) + all.bonus;
  },
};

const PROPORTIONAL: ModelRules = {
  score: ({ counts, credit, successful, events }) => ({
    level: counts.FAILED > 0 ? 'CONTESTED' : 'VERIFIED',
    confidence: (Math.min(1, successful.strongest + successful.bonus) * credit) / events.length,
  }),

  signal: (result, _history, before, after) =>
    result === 'FAILED' ? FAILURE_WEIGHT * (before.confidence - after.confidence) : after.confidence,
};

export const MODELS: Record<TrustModel, ModelRules> = { CLASSIC, PROPORTIONAL };

const BONUS_PER_MODALITY = 0.1;

/** The distinct modalities of some events. */
class Modalities {
  private readonly seen = new Set<Modality>();
  strongest = 0;

  add(modality: Modality): void {
    this.seen.add(modality);
    this.strongest = Math.max(this.strongest, MODALITY_STRENGTHS[modality]);
  }

  /** How many there are beyond the first. */
  get extra(): number {
    return Math.max(0, this.seen.size - 1);
  }

  get bonus(): number {
    return BONUS_PER_MODALITY * this.extra;
  }
}

/** One concept's own events, with running totals, so that scoring does not read them all again. */
export class History {
  readonly events: TrustEvent[] = [];
  readonly counts: Record<VerificationResult, number> = { DEMONSTRATED: 0, PARTIAL: 0, FAILED: 0 };
  readonly all = new Modalities();
  readonly successful = new Modalities();
  readonly demonstrated = new Modalities();

  add(event: TrustEvent): void {
    this.events.push(event);
    this.counts[event.result]++;
    this.all.add(event.modality);
    if (event.result !== 'FAILED') this.successful.add(event.modality);
    if (event.result === 'DEMONSTRATED') this.demonstrated.add(event.modality);
  }

  /** The successes, a partial one counting half. */
  get credit(): number {
    return this.counts.DEMONSTRATED + this.counts.PARTIAL / 2;
  }
}
