import { finish, type Steps } from '../../common/steps.js';
import type { Lifecycle } from './lifecycle.js';
import { isCycle, networkOf, type ScoringGraph } from './network.js';
import { type Ranking, rankGroup } from './ranking.js';
import { DEFAULT_MODEL, type StrengthModel } from './strength-models.js';
import { baseOf, strengthen } from './strength.js';

export interface CommonScores {
  strength: number;
  converged: boolean;
  circular: boolean;
  /** Names the cycle that it is in: the least id among the members. */
  cycle?: string;
  /** The figures by which the other members of its cycle count it. */
  firstPassScore?: number;
  firstPassLifecycle?: Lifecycle;
}

/** The figures of a statement that depend on its reasons. */
export type Scores = Ranking & CommonScores;

/** Scores every subject, in time linear in the graph apart from the bounded rounds of its cycles. */
export function* scoringSteps(
  graph: ScoringGraph,
  now: Date,
  model: StrengthModel = DEFAULT_MODEL,
): Steps<Map<string, Scores>> {
  const network = networkOf(graph);
  yield* strengthen(network, model, ({ subject }) => baseOf(subject, now));
  const scores = new Map<string, Scores>();
  for (const group of network) {
    const cycle = isCycle(group) ? group[0]?.source.id : undefined;
    for (const { vertex, ranking, firstPass } of rankGroup(group, now)) {
      const { id, strength, converged } = vertex.source;
      const common: CommonScores = {
        strength,
        converged,
        circular: cycle !== undefined,
        cycle,
        firstPassScore: firstPass?.weightedScore,
        firstPassLifecycle: firstPass?.lifecycle,
      };
      scores.set(id, Object.assign(ranking, common));
    }
  }
  return scores;
}

export function scoreGraph(graph: ScoringGraph, now: Date, model?: StrengthModel): Map<string, Scores> {
  return finish(scoringSteps(graph, now, model));
}
