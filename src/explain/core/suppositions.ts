import { bisectLeft } from 'd3-array';
import { append, required } from '../../common/collections.js';
import type { Steps } from '../../common/steps.js';
import { STANCES } from '../../debate/model/records.js';
import {
  isCycle,
  type Reason,
  type Source,
  type Subject,
  type Vertex,
} from '../../debate/scoring/network.js';
import { type Grounds, type Semantics, solveCycle, solveVertex } from '../../debate/scoring/solver.js';
import { AUDIBLE_VOICES, voiceOf } from '../../debate/scoring/standing.js';
import { type CountedNetwork, STEPS } from './slice.js';

/** The belief's score with one statement supposed false, and with it supposed true. */
export interface Swing {
  ifFalse: number;
  ifTrue: number;
}

/** A statement's use as a reason. `place` is where its target's group stands in the network. */
interface Use {
  reason: Reason;
  place: number;
}

type Shortlist = Omit<Grounds, 'subject'>;

/** A shortlist holds as long as no more than this many of its statement's reasons have moved. */
const SPARE = 4;

/** The reasons that can have a part in a standing: the loudest on each side, and the weakest premises. */
function shortlistOf({ premises, otherReasons }: Vertex): Shortlist {
  const loudestFirst = otherReasons.toSorted((a, b) => voiceOf(b) - voiceOf(a));
  return {
    premises: premises.toSorted((a, b) => a.source.standing - b.source.standing).slice(0, 1 + SPARE),
    otherReasons: STANCES.flatMap((side) =>
      loudestFirst.filter(({ stance }) => stance === side).slice(0, AUDIBLE_VOICES + SPARE),
    ),
  };
}

/**
 * Supposes one statement after another in a network that has its scores. Each time it rescores only what is above
 * that statement, as far up as anything moves, and then puts the scores back.
 */
export class Supposer {
  private readonly places = new Map<Vertex, number>();
  private readonly uses = new Map<Source, Use[]>();
  /** Without these, supposing each of a statement's reasons in turn would take the square of their number. */
  private readonly shortlists = new Map<Vertex, Shortlist>();

  constructor(
    private readonly counted: CountedNetwork,
    private readonly semantics: Semantics,
  ) {
    counted.network.forEach((group, place) => {
      for (const vertex of group) {
        this.places.set(vertex, place);
        for (const reason of vertex.reasons) append(this.uses, reason.source, { reason, place });
        if (semantics.score === 'standing' && vertex.reasons.length > AUDIBLE_VOICES)
          this.shortlists.set(vertex, shortlistOf(vertex));
      }
    });
  }

  /** How many statements of the network it bears on. */
  targetCount(vertex: Vertex): number {
    return this.uses.get(vertex)?.length ?? 0;
  }

  *swingOf(vertex: Vertex): Steps<Swing> {
    return { ifFalse: yield* this.scoreIf(vertex, false), ifTrue: yield* this.scoreIf(vertex, true) };
  }

  /** The belief's score if the statement itself had other figures. */
  *scoreWith(vertex: Vertex, subject: Subject): Steps<number> {
    const original = vertex.subject;
    vertex.subject = subject;
    const score = yield* this.scoreAbove(vertex);
    vertex.subject = original;
    return score;
  }

  private *scoreIf(vertex: Vertex, holds: boolean): Steps<number> {
    const original = vertex.supposed;
    vertex.supposed = holds;
    const score = yield* this.scoreAbove(vertex);
    vertex.supposed = original;
    return score;
  }

  private *scoreAbove(changed: Vertex): Steps<number> {
    const { counted, semantics } = this;
    const { score } = semantics;
    const originals: [Vertex, number][] = [];
    const movedReasons = new Map<number, Reason[]>();
    // The places of the groups that wait, negated and in order, so that the lowest in the network is the last.
    const waiting = [-required(this.places, changed)];
    let steps = 0;
    for (let next = waiting.pop(); next !== undefined; next = waiting.pop()) {
      const group = counted.network[-next] ?? [];
      const before = group.map((vertex): [Vertex, number] => [vertex, vertex[score]]);
      if (isCycle(group)) yield* solveCycle(group, semantics);
      else
        for (const vertex of group) {
          const grounds = this.groundsOf(vertex, movedReasons.get(-next) ?? []);
          solveVertex(vertex, semantics, grounds);
          steps += STEPS.perRescoring + grounds.premises.length + grounds.otherReasons.length;
        }
      for (const original of before) {
        const [vertex, figure] = original;
        // With other backers a statement is louder or softer, even where its own score stays.
        if (vertex[score] === figure && vertex !== changed) continue;
        originals.push(original);
        for (const { reason, place } of this.uses.get(vertex) ?? []) {
          if (place === -next) continue;
          if (!movedReasons.has(place)) waiting.splice(bisectLeft(waiting, -place), 0, -place);
          append(movedReasons, place, reason);
        }
      }
    }
    const result = counted.top[score];
    for (const [vertex, figure] of originals) vertex[score] = figure;
    yield steps;
    return result;
  }

  private groundsOf(vertex: Vertex, moved: readonly Reason[]): Grounds {
    const shortlist = this.shortlists.get(vertex);
    if (!shortlist || moved.length > SPARE) return vertex;
    const { premises, otherReasons } = shortlist;
    return {
      subject: vertex.subject,
      premises: premises.concat(moved.filter(({ premise }) => premise)),
      otherReasons: otherReasons.concat(
        moved.filter((reason) => !reason.premise && !otherReasons.includes(reason)),
      ),
    };
  }
}
