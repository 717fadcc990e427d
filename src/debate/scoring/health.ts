import { clamp } from '../../common/rounding.js';
import { DAY_MS } from '../../common/time.js';
import type { IntrinsicScores } from './intrinsic-scores.js';

export interface Health {
  strength: number;
  integrity: number;
  freshness: number;
  relevance: number;
  impact: number;
  overall: number;
}

/** Freshness falls by 2 in 30 days. */
const MS_PER_FRESHNESS_POINT = (30 * DAY_MS) / 2;
export const LEAST_FRESHNESS = 30;

export function freshness(freshSince: Date, now: Date): number {
  return clamp(100 - (now.getTime() - freshSince.getTime()) / MS_PER_FRESHNESS_POINT, 0, 100);
}

const FRESH_FOR_MS = (100 - LEAST_FRESHNESS) * MS_PER_FRESHNESS_POINT;

/** The first millisecond at which freshness is below the least. Time moves a stored score at no other. */
export function staleFrom(freshSince: Date): Date {
  return new Date(freshSince.getTime() + FRESH_FOR_MS + 1);
}

export function isStale({ freshSince }: Pick<IntrinsicScores, 'freshSince'>, now: Date): boolean {
  return now.getTime() - freshSince.getTime() > FRESH_FOR_MS;
}

export function healthOf(scores: IntrinsicScores, now: Date): Health {
  const { evidenceStrength: strength, integrity, relevance, impact } = scores;
  const fresh = freshness(scores.freshSince, now);
  const overall = (strength + integrity + fresh + relevance + impact) / 5;
  return { strength, integrity, freshness: fresh, relevance, impact, overall };
}
