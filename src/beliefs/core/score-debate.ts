import { required } from '../../common/collections.js';
import { type Appraisal, appraise, type EvidenceFigures } from './appraisal.js';
import { type Figures, figuresOf } from './figures.js';
import type { Vertex } from './network.js';
import type { Debate } from './records.js';
import { scoreGraph } from './score-graph.js';
import type { StrengthModel } from './strength-models.js';

export interface ScoredStatement {
  readonly figures: Figures;
  readonly evidence: readonly EvidenceFigures[];
}

/** All is computed. The figures are only gathered into one object when they are asked for. */
export class ScoredVertex implements ScoredStatement {
  private gathered?: Figures;

  constructor(
    private readonly appraisal: Appraisal,
    readonly vertex: Vertex,
  ) {}

  get figures(): Figures {
    return (this.gathered ??= figuresOf(this.appraisal.own, this.vertex));
  }

  get evidence(): readonly EvidenceFigures[] {
    return this.appraisal.evidence;
  }
}

/** Scores a whole debate from scratch. */
export function scoreDebate(
  { statements, links }: Debate,
  now: Date,
  model?: StrengthModel,
): Map<string, ScoredVertex> {
  const appraisals = statements.map((record) => appraise(record, now));
  const vertices = scoreGraph({ statements: appraisals, links }, now, model);
  const scored = new Map<string, ScoredVertex>();
  for (const appraisal of appraisals)
    scored.set(appraisal.id, new ScoredVertex(appraisal, required(vertices, appraisal.id)));
  return scored;
}
