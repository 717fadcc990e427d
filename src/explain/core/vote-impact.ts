import { compareText, required } from '../../common/collections.js';
import { denoised } from '../../common/rounding.js';
import type { Steps } from '../../common/steps.js';
import { type IntrinsicFigures, withVoteCounts } from '../../debate/scoring/intrinsic-figures.js';
import { verticesBeneath } from '../../debate/scoring/network.js';
import { standingAt } from '../../debate/scoring/standing.js';
import { type DebateSlice, type SliceNode, solvedNetwork } from './slice.js';
import { Supposer } from './suppositions.js';

/** The belief's standing after one more vote on an argument, by someone with no expertise. */
export interface VoteImpact {
  id: string;
  ifUp: number;
  ifDown: number;
}

/** Only so many statements are tried, the nearest first. An effect shrinks with every level that it goes up. */
export const MOST_TRIED = 500;
/** A vote that makes less difference than this to a standing is not worth asking for. */
const LEAST_POINTS = 0.1;

function sizeOf({ ifUp, ifDown }: VoteImpact): number {
  return denoised(Math.abs(ifUp - ifDown));
}

/**
 * The largest first. Cruxes do not tell this: one vote hardly moves a crux that has a hundred, and the first backer
 * of any argument lifts its ceiling.
 */
export function* voteImpactsIn(
  slice: DebateSlice<SliceNode & { intrinsic: IntrinsicFigures & { authorExpertise?: number } }>,
  now: Date,
): Steps<VoteImpact[]> {
  const semantics = standingAt(now);
  const counted = yield* solvedNetwork(slice, semantics);
  const supposer = new Supposer(counted, semantics);
  const nearest = new Set([counted.top]);
  for (const target of nearest)
    for (const vertex of verticesBeneath(target)) if (nearest.size <= MOST_TRIED) nearest.add(vertex);

  const impacts: VoteImpact[] = [];
  for (const vertex of nearest) {
    const { intrinsic } = required(slice.statements, vertex.id);
    if (intrinsic.kind !== 'ARGUMENT') continue;
    const { upVotes: up, downVotes: down, authorExpertise = 0 } = intrinsic;
    // What is at stake has no part in a standing.
    const scoreWith = (votes: Record<'up' | 'down', number>): Steps<number> =>
      supposer.scoreWith(vertex, withVoteCounts(intrinsic, votes, { authorExpertise, magnitudes: [] }));
    impacts.push({
      id: vertex.id,
      ifUp: yield* scoreWith({ up: up + 1, down }),
      ifDown: yield* scoreWith({ up, down: down + 1 }),
    });
  }
  return impacts
    .filter((impact) => sizeOf(impact) >= LEAST_POINTS)
    .sort((a, b) => sizeOf(b) - sizeOf(a) || compareText(a.id, b.id));
}
