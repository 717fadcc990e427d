import type { Stance } from '../model/records.js';
import { baseMultiplier } from './lifecycle.js';
import type { Reason, Subject } from './network.js';
import type { Semantics } from './solver.js';

export const STRENGTH_MODELS = ['QUADRATIC_ENERGY', 'DF_QUAD', 'BAYESIAN'] as const;
export type StrengthModel = (typeof STRENGTH_MODELS)[number];

/** The model whose figures are stored. */
export const DEFAULT_MODEL = 'QUADRATIC_ENERGY' satisfies StrengthModel;

/** Gives a strength from a base and what each reason contributes. All of them run from 0 to 1 here. */
type Model = <Reason extends { stance: Stance }>(
  base: number,
  reasons: readonly Reason[],
  contributionOf: (reason: Reason) => number,
) => number;

export function energyOf<Reason extends { stance: Stance }>(
  reasons: readonly Reason[],
  contributionOf: (reason: Reason) => number,
): number {
  let energy = 0;
  for (const reason of reasons) energy += (reason.stance === 'SUPPORTS' ? 1 : -1) * contributionOf(reason);
  return energy;
}

/** Moves the base that share of the way to 1, or for a negative influence to 0. */
function influenced(base: number, influence: number): number {
  return base + (influence > 0 ? 1 - base : base) * influence;
}

export function quadraticEnergy(base: number, energy: number): number {
  return influenced(base, (energy * Math.abs(energy)) / (1 + energy * energy));
}

export const MODELS: Record<StrengthModel, Model> = {
  QUADRATIC_ENERGY: (base, reasons, contributionOf) =>
    quadraticEnergy(base, energyOf(reasons, contributionOf)),

  DF_QUAD(base, reasons, contributionOf) {
    const untouched = { SUPPORTS: 1, OPPOSES: 1 };
    for (const reason of reasons) untouched[reason.stance] *= 1 - Math.min(1, contributionOf(reason));
    return influenced(base, untouched.OPPOSES - untouched.SUPPORTS);
  },

  BAYESIAN(base, reasons, contributionOf) {
    if (base === 0 || base === 1) return base;
    const logOdds = Math.log(base / (1 - base)) + energyOf(reasons, contributionOf);
    return 1 / (1 + Math.exp(-logOdds));
  },
};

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
