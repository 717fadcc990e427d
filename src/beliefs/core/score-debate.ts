import { type Appraisal, appraise, type EvidenceFigures } from './appraisal.js';
import { type Figures, figuresOf } from './figures.js';
import type { Vertex } from './network.js';
import type { Debate } from './records.js';
import { type ScoredGraph, scoreGraph } from './score-graph.js';
import type { StrengthModel } from './strength-models.js';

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

function gather(vertex: Vertex<Appraisal>): ScoredVertex {
  return { figures: figuresOf(vertex.given.own, vertex), evidence: vertex.given.evidence, vertex };
}

/** All is computed by now. A statement's figures are only copied into one object when it is asked for. */
function scoresIn(vertices: ScoredGraph<Appraisal>): Scores<ScoredVertex> {
  return {
    size: vertices.size,
    get(id) {
      const vertex = vertices.get(id);
      return vertex && gather(vertex);
    },
    *[Symbol.iterator]() {
      for (const [id, vertex] of vertices) yield [id, gather(vertex)];
    },
  };
}

/** Scores a whole debate from scratch. */
export function scoreDebate(
  { statements, links }: Debate,
  now: Date,
  model?: StrengthModel,
): Scores<ScoredVertex> {
  return scoresIn(
    scoreGraph({ statements: statements.map((record) => appraise(record, now)), links }, now, model),
  );
}
