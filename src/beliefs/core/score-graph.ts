import { finish, type Steps } from '../../common/steps.js';
import { groupsOf, type ScoringGraph, type Vertex, verticesOf } from './network.js';
import { rankGroup } from './ranking.js';
import { DEFAULT_MODEL, type StrengthModel } from './strength-models.js';
import { baseOf, strengthen } from './strength.js';

/** Every statement's vertex, with its final standing and strength. */
export type ScoredGraph = ReadonlyMap<string, Vertex>;

/** Scores every statement, in time linear in the graph apart from the bounded rounds of its cycles. */
export function* scoringSteps(
  graph: ScoringGraph,
  now: Date,
  model: StrengthModel = DEFAULT_MODEL,
): Steps<ScoredGraph> {
  const vertices = verticesOf(graph);
  const network = groupsOf(vertices);
  yield* strengthen(network, model, ({ subject }) => baseOf(subject, now));
  for (const group of network) rankGroup(group, now);
  return vertices;
}

export function scoreGraph(graph: ScoringGraph, now: Date, model?: StrengthModel): ScoredGraph {
  return finish(scoringSteps(graph, now, model));
}
