import { sum } from '../../common/collections.js';
import { clamp } from '../../common/rounding.js';
import { isStale } from './health.js';
import { MULTIPLIERS } from './lifecycle.js';
import { isCycle, type Reason, type Subject, type Vertex } from './network.js';
import { MODELS, type StrengthModel } from './strength-models.js';

const STEP = 0.1;
const TOLERANCE = 1e-12;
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
  return (subject.credence / 100) * MULTIPLIERS[status];
}

export function contributionOf({ source }: Reason): number {
  return (source.strength / 100) * source.weight;
}

/** Steps all members together from their bases, and tells whether they came to rest. */
function settle(cycle: Vertex[], model: StrengthModel, baseFor: (vertex: Vertex) => number): boolean {
  const visitsPerRound = sum(cycle, ({ reasons }) => reasons.length);
  const rounds = clamp(Math.floor(CYCLE_BUDGET / visitsPerRound), FEWEST_ROUNDS, MOST_ROUNDS);
  const averagedRounds = Math.floor(rounds * AVERAGED_SHARE);
  const members = cycle.map((vertex) => ({ ...vertex, base: baseFor(vertex), gap: 0, total: 0 }));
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
  }
  for (const { source, total } of members) source.strength = total / averagedRounds;
  return false;
}

/** Sets the strengths of a group whose outside reasons have theirs. What rests on an unsettled cycle is unsettled. */
export function strengthenGroup(
  group: Vertex[],
  model: StrengthModel,
  baseFor: (vertex: Vertex) => number,
): void {
  let converged = true;
  for (const { source } of group) source.converged = true;
  if (isCycle(group)) {
    converged = settle(group, model, baseFor);
  } else {
    for (const vertex of group) {
      vertex.source.strength = 100 * MODELS[model](baseFor(vertex), vertex.reasons, contributionOf);
    }
  }
  converged &&= group.every(({ reasons }) => reasons.every(({ source }) => source.converged));
  for (const { source } of group) source.converged = converged;
}
