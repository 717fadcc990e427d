import { isCycle, type Network, type Reason, type Source, type Vertex } from '../../beliefs/core/network.js';
import { energyOf } from '../../beliefs/core/strength-models.js';
import { baseOf, contributionOf, roundsFor, STEP, TOLERANCE } from '../../beliefs/core/strength.js';
import type { Steps } from '../../common/steps.js';

interface Slopes {
  byBase: number;
  byEnergy: number;
}

/** The partial derivatives of the quadratic energy model, at the strengths that the reasons have. */
function slopesOf({ subject, reasons }: Vertex, now: Date): Slopes {
  const [base, energy] = [baseOf(subject, now), energyOf(reasons, contributionOf)];
  const damping = 1 + energy * energy;
  return {
    byBase: 1 / damping,
    byEnergy: ((energy > 0 ? 1 - base : base) * 2 * Math.abs(energy)) / damping ** 2,
  };
}

function energyPerStrength({ stance, source }: Reason): number {
  return stance === 'SUPPORTS' ? source.weight : -source.weight;
}

/**
 * In a cycle, a member's pull on the belief also comes back to it through the others: `pull = direct + Jᵀ pull`.
 * That settles by the same damped steps as the strengths did. Where it does not, the direct pulls stand.
 */
function* circulate(cycle: Vertex[], pulls: Map<Source, number>, now: Date): Steps<void> {
  const members = new Map<Source, { vertex: Vertex } & Record<'direct' | 'pull' | 'next' | 'slope', number>>(
    cycle.map((vertex) => {
      const direct = pulls.get(vertex) ?? 0;
      return [vertex, { vertex, direct, pull: direct, next: direct, slope: slopesOf(vertex, now).byEnergy }];
    }),
  );
  const { rounds, visitsPerRound } = roundsFor(cycle);
  for (let round = 0; round < rounds; round++) {
    for (const { vertex, pull, slope } of members.values()) {
      for (const reason of vertex.reasons) {
        const member = members.get(reason.source);
        if (member) member.next += pull * slope * energyPerStrength(reason);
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
export function* gradientsOf(network: Network, top: Vertex, now: Date): Steps<Map<Vertex, number>> {
  // The derivative of the belief's strength by each statement's.
  const pulls = new Map<Source, number>([[top, 1]]);
  const gradients = new Map<Vertex, number>();
  for (const group of network.toReversed()) {
    if (isCycle(group)) yield* circulate(group, pulls, now);
    // Taken before any is passed on, since the members of a cycle have already counted each other.
    for (const [vertex, pull] of group.map((member) => [member, pulls.get(member) ?? 0] as const)) {
      const { byBase, byEnergy } = slopesOf(vertex, now);
      gradients.set(vertex, pull * byBase);
      for (const reason of vertex.reasons)
        pulls.set(
          reason.source,
          (pulls.get(reason.source) ?? 0) + pull * byEnergy * energyPerStrength(reason),
        );
    }
  }
  return gradients;
}
