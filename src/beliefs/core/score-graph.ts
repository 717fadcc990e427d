import { finish, type Steps } from '../../common/steps.js';
import { type Candidate, groupsOf, type ScoringGraph, type Vertex, verticesOf } from './network.js';
import { rankGroup } from './ranking.js';
import { solve } from './solver.js';
import { standingAt } from './standing.js';
import type { StrengthModel } from './strength-models.js';
import { strengthAt } from './strength.js';

/** Every statement's vertex, with its final scores. */
export type ScoredGraph<Given extends Candidate = Candidate> = ReadonlyMap<string, Vertex<Given>>;

/** Scores every statement, in time linear in the graph apart from the bounded rounds of its cycles. */
export function* scoringSteps<Given extends Candidate>(
  graph: ScoringGraph<Given>,
  now: Date,
  model?: StrengthModel,
): Steps<ScoredGraph<Given>> {
  const vertices = verticesOf(graph);
  const network = groupsOf(vertices.values());
  yield* solve(network, strengthAt(now, model), standingAt(now));
  for (const group of network) rankGroup(group, now);
  return vertices;
}

export function scoreGraph<Given extends Candidate>(
  graph: ScoringGraph<Given>,
  now: Date,
  model?: StrengthModel,
): ScoredGraph<Given> {
  return finish(scoringSteps(graph, now, model));
}
