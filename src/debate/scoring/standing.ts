// Standing is the score of a verdict. Strong reasons count far more than weak ones, each further reason on a side
// counts half as much as the last, and a reason that a person wrote counts only as far as others back it. So writing
// much gains little.

import type { Stance, StatementKind } from '../model/records.js';
import { baseMultiplier } from './lifecycle.js';
import type { ArgumentSubject, Reason, Subject } from './network.js';
import type { Semantics } from './solver.js';

/** A belief's prior has no part in its standing, or its author could set the verdict. */
const BELIEF_BASE = 1 / 2;
/** How loud a statement's own base is, beside the voices of its reasons. */
const BASE_WEIGHT: Record<StatementKind, number> = { ARGUMENT: 1, BELIEF: 1 / 2 };
/** The loudest that a reason can be while nobody backs it. Any number of these add up to less than twice as much. */
const UNBACKED_CEILING = 1 / 32;
const CEILING_PER_BACKER = 4 / 32;
/** An author cannot lift their argument by choosing strong premises for it. */
const AUTHORED_PREMISE_CAP = 1 / 2;

/** With its weight halved this often, a further voice is lost in the rounding of a double. */
export const AUDIBLE_VOICES = 56;

function isAuthored(subject: Subject): subject is ArgumentSubject {
  return subject.kind === 'ARGUMENT' && subject.authored;
}

function ceilingOf({ source: { subject }, unconfirmed }: Reason): number {
  // The votes on a reason that was linked later were cast for another purpose.
  if (unconfirmed) return UNBACKED_CEILING;
  return isAuthored(subject) ? UNBACKED_CEILING + CEILING_PER_BACKER * subject.backers : Infinity;
}

export function voiceOf(reason: Reason): number {
  const { standing, weight, recency } = reason.source;
  const square = (standing / 100) * (standing / 100);
  return Math.min(weight * square * square, ceilingOf(reason)) * recency;
}

function totalOf(loudestFirst: readonly number[]): number {
  let total = 0;
  let weight = 1;
  for (const voice of loudestFirst) {
    total += weight * voice;
    weight /= 2;
  }
  return total;
}

/** The voices for and against a statement. They may be added in any order. */
export class Voices {
  /** The audible ones, the loudest first. */
  private readonly pro: number[] = [];
  private readonly con: number[] = [];

  /** Tells whether it is loud enough to count. */
  add(stance: Stance, voice: number): boolean {
    const side = stance === 'SUPPORTS' ? this.pro : this.con;
    let place = side.length;
    for (; place > 0 && (side[place - 1] ?? 0) < voice; place--)
      if (place < AUDIBLE_VOICES) side[place] = side[place - 1] ?? 0;
    if (place < AUDIBLE_VOICES) side[place] = voice;
    return place < AUDIBLE_VOICES;
  }

  standing(kind: StatementKind, base: number): number {
    const pro = totalOf(this.pro);
    const con = totalOf(this.con);
    return (BASE_WEIGHT[kind] * base + pro) / (BASE_WEIGHT[kind] + pro + con);
  }
}

export function standingAt(now: Date): Semantics {
  return {
    score: 'standing',
    stepsPerVisit: 4,
    baseOf: ({ subject }) =>
      subject.kind === 'BELIEF' ? BELIEF_BASE : (subject.standingBase / 100) * baseMultiplier(subject, now),
    aggregate({ kind }, base, reasons) {
      if (reasons.length === 0) return base;
      const voices = new Voices();
      for (const reason of reasons) voices.add(reason.stance, voiceOf(reason));
      return voices.standing(kind, base);
    },
    premiseCap: (subject) => (isAuthored(subject) ? AUTHORED_PREMISE_CAP : 1),
  };
}
