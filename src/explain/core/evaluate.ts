import type { ScoreBasis } from '../../beliefs/core/interpretation.js';
import { rankGroup } from '../../beliefs/core/ranking.js';
import { type Semantics, solve } from '../../beliefs/core/solver.js';
import { standingAt } from '../../beliefs/core/standing.js';
import { strengthAt } from '../../beliefs/core/strength.js';
import { sum } from '../../common/collections.js';
import type { Steps } from '../../common/steps.js';
import { countedNetwork, type CountedNetwork, type Scene } from './scene.js';

// A step is one visit to a reason in the strength model. Other work is counted at what it costs beside that.
export const STEPS = { perRanking: 20, perRescoring: 10, perDraw: 10, perTrial: 40, perPlacing: 100 };

/** The network beneath a belief, with one of its scores worked out. */
export function* solvedNetwork(scene: Scene, semantics: Semantics): Steps<CountedNetwork> {
  const counted = countedNetwork(scene);
  yield scene.statements.size * STEPS.perPlacing;
  yield* solve(counted.network, semantics);
  return counted;
}

/** Works out one of the belief's scores, and spares the others. */
export function* evaluate({ network, top }: CountedNetwork, basis: ScoreBasis, now: Date): Steps<number> {
  if (basis !== 'CONCLUSION') {
    const semantics = basis === 'STANDING' ? standingAt(now) : strengthAt(now);
    yield* solve(network, semantics);
    return top[semantics.score];
  }
  for (const group of network) rankGroup(group, now);
  yield sum(network, ({ length }) => length) * STEPS.perRanking;
  return top.rank.weightedScore;
}
