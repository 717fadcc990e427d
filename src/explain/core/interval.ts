import { quantileSorted } from 'd3-array';
import { randomBeta, randomLcg } from 'd3-random';
import { compareText } from '../../common/collections.js';
import { clamp } from '../../common/rounding.js';
import type { Steps } from '../../common/steps.js';
import type { ScoreBasis } from '../../debate/scoring/interpretation.js';
import { credenceOf, evidenceSupportOf, standingWeights } from '../../debate/scoring/intrinsic-scores.js';
import type { ArgumentSubject } from '../../debate/scoring/network.js';
import { countedNetwork, type DebateSlice, evaluate, STEPS } from './slice.js';

export interface Interval {
  low: number;
  high: number;
}

/** That of a score with no reasons. */
export const WHOLE_RANGE: Interval = { low: 0, high: 100 };

/** The weights of an argument's votes, and the counts of its evidence's reviews. */
export type Opinions = Record<'up' | 'down' | 'verified' | 'disputed', number>;

const TAIL = 0.05;
/** A debate is rescored as often as this many scorings of a statement allow, within the bounds below. */
const SCORINGS = 200_000;
const FEWEST_DRAWS = 100;
const MOST_DRAWS = 2_000;
const SEED = 0.5;

const NO_OPINIONS: Opinions = { up: 0, down: 0, verified: 0, disputed: 0 };

/** Returns what gives the argument a new base for its standing. */
function baseRedrawer(subject: ArgumentSubject, opinions: Opinions, random: () => number): () => void {
  const { up, down } = standingWeights(subject, opinions);
  const draw = randomBeta.source(random)(up, down);
  return () => (subject.standingBase = 100 * draw());
}

/** Returns what gives the argument new shares of votes and of reviews. */
function sharesRedrawer(subject: ArgumentSubject, opinions: Opinions, random: () => number): () => void {
  const { up, down, verified, disputed } = opinions;
  // With nothing on either side it is the uniform distribution, which is far cheaper to draw from.
  const shareOf = (inFavour: number, against: number): (() => number) =>
    inFavour + against === 0 ? random : randomBeta.source(random)(1 + inFavour, 1 + against);
  const [drawVotes, drawReviews] = [shareOf(up, down), shareOf(verified, disputed)];
  return () => {
    subject.expertConsensus = 100 * drawVotes();
    subject.evidenceSupport = evidenceSupportOf(subject.evidenceStrength, 100 * drawReviews());
    subject.credence = credenceOf(subject.evidenceSupport, subject.integrity, subject.expertConsensus);
  };
}

/** The range in which nine in ten rescorings fall, widened if need be to contain the score. */
export function* intervalOf(
  slice: DebateSlice,
  opinions: ReadonlyMap<string, Opinions>,
  basis: ScoreBasis,
  score: number,
  now: Date,
): Steps<Interval> {
  const { network, top } = countedNetwork(slice);
  const random = randomLcg(SEED);
  const redrawerOf = basis === 'STANDING' ? baseRedrawer : sharesRedrawer;
  const redrawers = network
    .flat()
    .sort((a, b) => compareText(a.id, b.id))
    .flatMap((vertex) => {
      if (vertex.subject.kind === 'BELIEF') return [];
      // A copy, since the figures may be the cache's.
      const subject = (vertex.subject = { ...vertex.subject });
      return redrawerOf(subject, opinions.get(vertex.id) ?? NO_OPINIONS, random);
    });
  yield slice.statements.size * STEPS.perPlacing;

  const scores: number[] = [];
  const draws = clamp(Math.floor(SCORINGS / redrawers.length), FEWEST_DRAWS, MOST_DRAWS);
  while (scores.length < draws) {
    for (const redraw of redrawers) redraw();
    yield redrawers.length * STEPS.perDraw;
    scores.push(yield* evaluate({ network, top }, basis, now));
  }
  scores.sort((a, b) => a - b);
  const [low = score, high = score] = [quantileSorted(scores, TAIL), quantileSorted(scores, 1 - TAIL)];
  return { low: Math.min(low, score), high: Math.max(high, score) };
}
