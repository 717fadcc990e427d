import { denoised } from '../../common/rounding.js';
import type { Steps } from '../../common/steps.js';
import { isCycle, type Source, type Vertex } from '../../debate/scoring/network.js';
import { roundsFor, STEP, TOLERANCE, weakestPremise } from '../../debate/scoring/solver.js';
import {
  baseOf,
  contributionOf,
  energyOf,
  quadraticEnergy,
  strengthAt,
} from '../../debate/scoring/strength.js';
import type { CountedNetwork } from './slice.js';

/** The partial derivatives of a statement's strength, at the strengths that its reasons have. */
interface Slopes {
  byBase: number;
  byReason: [source: Source, slope: number][];
}

/**
 * The slope by `x` of `max(x, y) × min(1, 2 × min(x, y))`, which joins an argument's own figure with its weakest
 * premise. An unchallenged premise lies exactly on a kink of it, and there this is the mean of the two sides.
 */
function premiseSlope(x: number, y: number): number {
  const [asHigher, asLower] = [Math.min(1, 2 * y), 2 * y];
  const upwards = x >= y ? asHigher : x < 0.5 ? asLower : 0;
  const downwards = x > y ? asHigher : x <= 0.5 ? asLower : 0;
  return (upwards + downwards) / 2;
}

function slopesOf(vertex: Vertex, now: Date): Slopes {
  const { subject, premises, otherReasons } = vertex;
  const [base, energy] = [baseOf(subject, now), energyOf(otherReasons, contributionOf)];
  const byReason: Slopes['byReason'] = [];
  let byOwn = 1;
  if (premises.length > 0) {
    const intrinsic = denoised(quadraticEnergy(base, energy));
    const weakest = denoised(weakestPremise(vertex, strengthAt(now)));
    const tied = premises.filter(({ source }) => denoised(source.strength / 100) === weakest);
    for (const { source } of tied) byReason.push([source, premiseSlope(weakest, intrinsic) / tied.length]);
    byOwn = premiseSlope(intrinsic, weakest);
  }
  const damping = 1 + energy * energy;
  const byEnergy = (byOwn * (energy > 0 ? 1 - base : base) * 2 * Math.abs(energy)) / damping ** 2;
  for (const { source, stance } of otherReasons)
    byReason.push([source, byEnergy * (stance === 'SUPPORTS' ? source.weight : -source.weight)]);
  return { byBase: byOwn / damping, byReason };
}

/**
 * In a cycle, a member's pull on the belief also comes back to it through the others: `pull = direct + Jᵀ pull`.
 * That settles by the same damped steps as the strengths did. Where it does not, the direct pulls stand.
 */
function* circulate(cycle: Vertex[], pulls: Map<Source, number>, now: Date): Steps<void> {
  const members = new Map<Source, Slopes & Record<'direct' | 'pull' | 'next', number>>(
    cycle.map((vertex) => {
      const direct = pulls.get(vertex) ?? 0;
      return [vertex, { ...slopesOf(vertex, now), direct, pull: direct, next: direct }];
    }),
  );
  const { rounds, visitsPerRound } = roundsFor(cycle);
  for (let round = 0; round < rounds; round++) {
    for (const { pull, byReason } of members.values()) {
      for (const [source, slope] of byReason) {
        const member = members.get(source);
        if (member) member.next += pull * slope;
      }
    }
    let widestGap = 0;
    for (const member of members.values()) {
      widestGap = Math.max(widestGap, Math.abs(member.next - member.pull));
      member.pull += STEP * (member.next - member.pull);
      member.next = member.direct;
    }
    if (widestGap <= TOLERANCE) {
      for (const [source, { pull }] of members) pulls.set(source, pull);
      return;
    }
    yield visitsPerRound;
  }
}

/** The derivative of the belief's strength by every statement's base, in one pass down a network that has its strengths. */
export function* gradientsOf({ network, top }: CountedNetwork, now: Date): Steps<Map<Vertex, number>> {
  // The derivative of the belief's strength by each statement's.
  const pulls = new Map<Source, number>([[top, 1]]);
  const gradients = new Map<Vertex, number>();
  for (const group of network.toReversed()) {
    if (isCycle(group)) yield* circulate(group, pulls, now);
    // Taken before any is passed on, since the members of a cycle have already counted each other.
    for (const [vertex, pull] of group.map((member) => [member, pulls.get(member) ?? 0] as const)) {
      const { byBase, byReason } = slopesOf(vertex, now);
      gradients.set(vertex, pull * byBase);
      for (const [source, slope] of byReason) pulls.set(source, (pulls.get(source) ?? 0) + pull * slope);
    }
  }
  return gradients;
}
