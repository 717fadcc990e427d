import { at, chunks, sum } from '../../common/collections.js';
import { mapInSteps, type Steps } from '../../common/steps.js';
import type { Debate } from '../model/records.js';
import { type Figures, figuresOf } from './figures.js';
import { IndexedDebate } from './indexed-debate.js';
import { type EvidenceFigures, type IntrinsicScoring, scoreIntrinsically } from './intrinsic-figures.js';
import { type Candidate, groupsOf, type ScoringGraph, type Vertex, verticesOf } from './network.js';
import { rankGroup } from './reason-rank.js';
import { GROUPS_PER_STEP, solve, visitsTo } from './solver.js';
import { standingAt } from './standing.js';
import { strengthAt, type StrengthModel } from './strength.js';
import { sweep } from './sweep.js';

const STEPS = { perPlacing: 30, perRanking: 25, perRecord: 200 };

/** Every statement's vertex, with its final scores. */
export type ScoredGraph<Given extends Candidate = Candidate> = ReadonlyMap<string, Vertex<Given>>;

/** Scores every statement, in time linear in the graph apart from the bounded rounds of its cycles. */
export function* scoringSteps<Given extends Candidate>(
  graph: ScoringGraph<Given>,
  now: Date,
  model?: StrengthModel,
): Steps<ScoredGraph<Given>> {
  const size = graph.statements.length + graph.links.length;
  yield size * STEPS.perPlacing;
  const vertices = verticesOf(graph);
  yield size * STEPS.perPlacing;
  const network = groupsOf(vertices.values());
  yield* solve(network, strengthAt(now, model), standingAt(now));
  for (const part of chunks(network, GROUPS_PER_STEP)) {
    for (const group of part) rankGroup(group, now);
    yield sum(part, visitsTo) * STEPS.perRanking;
  }
  return vertices;
}

export interface ScoredStatement {
  figures: Figures;
  evidence: readonly EvidenceFigures[];
}

/** The scores of statements, by their ids. */
export interface Scores<Scored extends ScoredStatement = ScoredStatement> extends Iterable<[string, Scored]> {
  readonly size: number;
  get(id: string): Scored | undefined;
}

export type ScoredVertex = ScoredStatement & { vertex: Vertex };

function gather(vertex: Vertex<IntrinsicScoring>): ScoredVertex {
  return { figures: figuresOf(vertex.given.intrinsic, vertex), evidence: vertex.given.evidence, vertex };
}

/** All is computed by now. A statement's figures are only copied into one object when it is first asked for. */
function scoresIn(vertices: ScoredGraph<IntrinsicScoring>): Scores<ScoredVertex> {
  const gathered = new Map<string, ScoredVertex>();
  return {
    size: vertices.size,
    get(id) {
      const vertex = gathered.has(id) ? undefined : vertices.get(id);
      if (vertex) gathered.set(id, gather(vertex));
      return gathered.get(id);
    },
    *[Symbol.iterator]() {
      for (const [id, vertex] of vertices) yield [id, gathered.get(id) ?? gather(vertex)];
    },
  };
}

/** Scores a whole debate from scratch, with pauses, and keeps each statement's vertex. */
export function* debateScoringSteps(
  { statements, links }: Debate,
  now: Date,
  model?: StrengthModel,
): Steps<Scores<ScoredVertex>> {
  const scored = yield* mapInSteps(statements, STEPS.perRecord, (record) => scoreIntrinsically(record, now));
  return scoresIn(yield* scoringSteps({ statements: scored, links }, now, model));
}

/** Scores a whole debate from scratch, at once and in less memory. */
export function scoreDebate(debate: Debate, now: Date, model?: StrengthModel): Scores {
  const indexed = IndexedDebate.of(debate);
  const { indexes } = indexed;
  const { figures, evidence } = sweep(indexed, now, model);
  const scoredAt = (index: number): ScoredStatement => ({
    figures: at(figures, index),
    evidence: at(evidence, index),
  });
  return {
    size: indexes.size,
    get(id) {
      const index = indexes.get(id);
      return index === undefined ? undefined : scoredAt(index);
    },
    *[Symbol.iterator]() {
      for (const [id, index] of indexes) yield [id, scoredAt(index)];
    },
  };
}
