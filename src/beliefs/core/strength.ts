import { baseMultiplier } from './lifecycle.js';
import type { Reason, Subject } from './network.js';
import type { Semantics } from './solver.js';
import { DEFAULT_MODEL, MODELS, type StrengthModel } from './strength-models.js';

/** Where a statement's strength starts, from 0 to 1. */
export function baseOf(subject: Subject, now: Date): number {
  if (subject.kind === 'BELIEF') return subject.prior / 100;
  return (subject.credence / 100) * baseMultiplier(subject, now);
}

export function contributionOf({ source }: Reason): number {
  return (source.strength / 100) * (source.weight * source.recency);
}

export function strengthAt(now: Date, model: StrengthModel = DEFAULT_MODEL): Semantics {
  const strengthFrom = MODELS[model];
  return {
    score: 'strength',
    stepsPerVisit: 1,
    baseOf: ({ subject }) => baseOf(subject, now),
    aggregate: (_, base, reasons) => strengthFrom(base, reasons, contributionOf),
    premiseCap: () => 1,
  };
}
