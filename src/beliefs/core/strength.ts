import { sum } from '../../common/collections.js';
import { clamp } from '../../common/rounding.js';
import type { Steps } from '../../common/steps.js';
import { isStale } from './health.js';
import { multiplierOf } from './lifecycle.js';
import { isCycle, type Network, type Reason, type Subject, type Vertex } from './network.js';
import { MODELS, type StrengthModel } from './strength-models.js';

export const STEP = 0.1;
export const TOLERANCE = 1e-12;
/** A cycle gets as many rounds as this many visits to a reason allow, within the bounds below. */
const CYCLE_BUDGET = 50_000_000;
const FEWEST_ROUNDS = 1_000;
const MOST_ROUNDS = 20_000;
/** Of a cycle that does not settle, the mean over this last share of the rounds is reported. */
const AVERAGED_SHARE = 0.5;

/** Where a statement's strength starts, from 0 to 1. */
export function baseOf(subject: Subject, now: Date): number {
  if (subject.kind === 'BELIEF') return subject.prior / 100;
  const status = isStale(subject, now) ? 'OUTDATED' : subject.conditional ? 'CONDITIONAL' : 'ACTIVE';
  return (subject.credence / 100) * multiplierOf(status, subject);
}

export function contributionOf({ source }: Reason): number {
  return (source.strength / 100) * source.weight;
}

/** How many rounds a cycle gets, and how many reasons each visits. */
export function roundsFor(cycle: Vertex[]): { rounds: number; visitsPerRound: number } {
  const visitsPerRound = sum(cycle, ({ reasons }) => reasons.length);
  return {
    rounds: clamp(Math.floor(CYCLE_BUDGET / visitsPerRound), FEWEST_ROUNDS, MOST_ROUNDS),
    visitsPerRound,
  };
}

/** Steps all members together from their bases, and tells whether they came to rest. */
function* settle(cycle: Vertex[], model: StrengthModel, baseFor: (vertex: Vertex) => number): Steps<boolean> {
  const { rounds, visitsPerRound } = roundsFor(cycle);
  const averagedRounds = Math.floor(rounds * AVERAGED_SHARE);
  const members = cycle.map((vertex) => ({
    source: vertex,
    reasons: vertex.reasons,
    base: baseFor(vertex),
    gap: 0,
    total: 0,
  }));
  const strengthFrom = MODELS[model];

  for (const { source, base } of members) source.strength = 100 * base;
  for (let left = rounds; left > 0; left--) {
    let widestGap = 0;
    for (const member of members) {
      member.gap = strengthFrom(member.base, member.reasons, contributionOf) - member.source.strength / 100;
      widestGap = Math.max(widestGap, Math.abs(member.gap));
    }
    if (widestGap <= TOLERANCE) return true;
    for (const member of members) {
      member.source.strength += 100 * STEP * member.gap;
      if (left <= averagedRounds) member.total += member.source.strength;
    }
    yield visitsPerRound;
  }
  for (const { source, total } of members) source.strength = total / averagedRounds;
  return false;
}

function hasConverged({ source }: Reason): boolean {
  return source.converged;
}

/** Sets the strengths of the groups, whose other reasons have theirs. What rests on an unsettled cycle is unsettled. */
export function* strengthen(
  network: Network,
  model: StrengthModel,
  baseFor: (vertex: Vertex) => number,
): Steps<void> {
  const strengthFrom = MODELS[model];
  let visits = 0;
  for (const group of network) {
    let converged = true;
    for (const vertex of group) vertex.converged = true;
    if (isCycle(group)) converged = yield* settle(group, model, baseFor);
    else
      for (const vertex of group)
        vertex.strength = 100 * strengthFrom(baseFor(vertex), vertex.reasons, contributionOf);
    converged &&= group.every(({ reasons }) => reasons.every(hasConverged));
    for (const vertex of group) {
      vertex.converged = converged;
      visits += 1 + vertex.reasons.length;
    }
  }
  yield visits;
}
