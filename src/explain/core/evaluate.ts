import type { ScoreBasis } from '../../beliefs/core/interpretation.js';
import type { Network, Vertex } from '../../beliefs/core/network.js';
import { rankGroup } from '../../beliefs/core/ranking.js';
import { DEFAULT_MODEL } from '../../beliefs/core/strength-models.js';
import { baseOf, strengthen } from '../../beliefs/core/strength.js';
import { sum } from '../../common/collections.js';
import type { Steps } from '../../common/steps.js';

// A step is one visit to a reason in the strength model. Other work is counted at what it costs beside that.
export const STEPS = { perRanking: 20, perDraw: 10, perTrial: 40, perPlacing: 100 };

export function* strengthenAll(network: Network, now: Date): Steps<void> {
  yield* strengthen(network, DEFAULT_MODEL, ({ subject }) => baseOf(subject, now));
}

/** Works out one of the belief's scores, and spares the other. */
export function* evaluate(network: Network, top: Vertex, basis: ScoreBasis, now: Date): Steps<number> {
  if (basis === 'STRENGTH') {
    yield* strengthenAll(network, now);
    return top.strength;
  }
  for (const group of network) rankGroup(group, now);
  yield sum(network, ({ length }) => length) * STEPS.perRanking;
  return top.standing.weightedScore;
}
