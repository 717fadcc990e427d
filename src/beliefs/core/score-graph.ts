import { finish, type Steps } from '../../common/steps.js';
import { type Candidate, groupsOf, type ScoringGraph, type Vertex, verticesOf } from './network.js';
import { rankGroup } from './ranking.js';
import { DEFAULT_MODEL, type StrengthModel } from './strength-models.js';
import { baseOf, strengthen } from './strength.js';

/** Every statement's vertex, with its final standing and strength. */
export type ScoredGraph<Given extends Candidate = Candidate> = ReadonlyMap<string, Vertex<Given>>;

/** Scores every statement, in time linear in the graph apart from the bounded rounds of its cycles. */
export function* scoringSteps<Given extends Candidate>(
  graph: ScoringGraph<Given>,
  now: Date,
  model: StrengthModel = DEFAULT_MODEL,
): Steps<ScoredGraph<Given>> {
  const vertices = verticesOf(graph);
  const network = groupsOf(vertices);
  yield* strengthen(network, model, ({ subject }) => baseOf(subject, now));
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
