// Strength and standing are both gradual semantics: a statement's score is a function of its own base and of its
// reasons' scores. This works either out for a whole network, premises and cycles included.

import { chunks, sum } from '../../common/collections.js';
import { clamp } from '../../common/rounding.js';
import type { Steps } from '../../common/steps.js';
import { isCycle, type Network, type Reason, type Subject, type Vertex } from './network.js';

/** Its figures run from 0 to 1. A vertex has them × 100. */
export interface Semantics {
  /** The property of a vertex that it sets. */
  score: 'strength' | 'standing';
  /** What one visit to a reason costs, in the steps by which long work is measured. */
  stepsPerVisit: number;
  baseOf(vertex: Vertex): number;
  /** The score that a base and the reasons give, premises apart. */
  aggregate(subject: Subject, base: number, reasons: readonly Reason[]): number;
  /** The most that a premise of this argument is taken to be worth. */
  premiseCap(subject: Subject): number;
}

/** What a score is worked out from. */
export type Grounds = Pick<Vertex, 'subject' | 'premises' | 'otherReasons'>;

/** How many groups are scored between two chances to pause. */
export const GROUPS_PER_STEP = 2_000;

export const STEP = 0.1;
export const TOLERANCE = 1e-12;
/** A cycle gets as many rounds as this many visits to a reason allow, within the bounds below. */
const CYCLE_BUDGET = 50_000_000;
const FEWEST_ROUNDS = 1_000;
const MOST_ROUNDS = 20_000;
/** Of a cycle that does not settle, the mean over this last share of the rounds is reported. */
const AVERAGED_SHARE = 0.5;

export function weakestPremise({ subject, premises }: Grounds, semantics: Semantics): number {
  let weakest = semantics.premiseCap(subject);
  for (const { source } of premises) weakest = Math.min(weakest, source[semantics.score] / 100);
  return weakest;
}

/**
 * An argument needs both its own merit and its weakest premise. While neither is below 1/2 it has the higher of the
 * two, and whichever falls below 1/2 scales the other down. So a premise that nobody has challenged costs nothing.
 */
function withPremise(intrinsic: number, weakest: number): number {
  return Math.max(intrinsic, weakest) * Math.min(1, 2 * Math.min(intrinsic, weakest));
}

function scoreFrom(grounds: Grounds, base: number, semantics: Semantics): number {
  const intrinsic = semantics.aggregate(grounds.subject, base, grounds.otherReasons);
  return grounds.premises.length === 0
    ? intrinsic
    : withPremise(intrinsic, weakestPremise(grounds, semantics));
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
export function* solveCycle(cycle: Vertex[], semantics: Semantics): Steps<boolean> {
  const { score } = semantics;
  const { rounds, visitsPerRound } = roundsFor(cycle);
  const averagedRounds = Math.floor(rounds * AVERAGED_SHARE);
  const members = cycle
    .filter(({ supposed }) => supposed === undefined)
    .map((vertex) => ({ vertex, base: semantics.baseOf(vertex), gap: 0, total: 0 }));

  for (const vertex of cycle) vertex[score] = 100 * Number(vertex.supposed ?? semantics.baseOf(vertex));
  for (let left = rounds; left > 0; left--) {
    let widestGap = 0;
    for (const member of members) {
      member.gap = scoreFrom(member.vertex, member.base, semantics) - member.vertex[score] / 100;
      widestGap = Math.max(widestGap, Math.abs(member.gap));
    }
    if (widestGap <= TOLERANCE) return true;
    for (const member of members) {
      member.vertex[score] += 100 * STEP * member.gap;
      if (left <= averagedRounds) member.total += member.vertex[score];
    }
    yield visitsPerRound * semantics.stepsPerVisit;
  }
  for (const { vertex, total } of members) vertex[score] = total / averagedRounds;
  return false;
}

/** Scores a statement that is in no cycle. */
export function solveVertex(vertex: Vertex, semantics: Semantics, grounds: Grounds = vertex): void {
  const score = 100 * Number(vertex.supposed ?? scoreFrom(grounds, semantics.baseOf(vertex), semantics));
  // By name: V8 is slow to set a property whose key varies.
  if (semantics.score === 'strength') vertex.strength = score;
  else vertex.standing = score;
}

function hasConverged({ source }: Reason): boolean {
  return source.converged;
}

/** Gives a statement that is in no cycle all of its scores. */
export function solveAcyclic(vertex: Vertex, all: readonly Semantics[]): void {
  for (const semantics of all) solveVertex(vertex, semantics);
  vertex.converged = vertex.reasons.every(hasConverged);
}

function* solveCyclic(cycle: Vertex[], all: readonly Semantics[]): Steps<void> {
  let converged = true;
  for (const vertex of cycle) vertex.converged = true;
  for (const semantics of all) if (!(yield* solveCycle(cycle, semantics))) converged = false;
  converged &&= cycle.every(({ reasons }) => reasons.every(hasConverged));
  for (const vertex of cycle) vertex.converged = converged;
}

/** How many statements and reasons one pass over a group comes to. */
export function visitsTo(group: Vertex[]): number {
  return sum(group, ({ reasons }) => 1 + reasons.length);
}

/** Scores the groups, whose other reasons have their scores. What rests on an unsettled cycle is unsettled. */
export function* solve(network: Network, ...all: Semantics[]): Steps<void> {
  const stepsPerVisit = sum(all, (semantics) => semantics.stepsPerVisit);
  for (const part of chunks(network, GROUPS_PER_STEP)) {
    for (const group of part) {
      if (isCycle(group)) yield* solveCyclic(group, all);
      else for (const vertex of group) solveAcyclic(vertex, all);
    }
    yield sum(part, visitsTo) * stepsPerVisit;
  }
}
