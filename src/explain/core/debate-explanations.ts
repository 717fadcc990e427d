// Verdicts and their explanations for a debate that is in memory, as the command line and the library give them.

import { byId, required } from '../../common/collections.js';
import { LIMITS } from '../../common/limits.js';
import { atMost, finish } from '../../common/steps.js';
import type { Debate } from '../../debate/model/records.js';
import type { Figures } from '../../debate/scoring/figures.js';
import { IndexedDebate } from '../../debate/scoring/indexed-debate.js';
import { levelOf, type Verdict } from '../../debate/scoring/interpretation.js';
import { settledSource, type Vertex, verticesOf } from '../../debate/scoring/network.js';
import { scoreDebate, type Scores } from '../../debate/scoring/score-debate.js';
import { type Share, standingShares, strengthShares } from './attribution.js';
import { type Crux, standingCruxes, strengthCruxes } from './cruxes.js';
import { type DebateSlice, slicesIn } from './slice.js';
import { summarize, type VerdictSummary } from './verdict.js';

interface BeliefVerdict extends VerdictSummary {
  standing: number;
  /** Null while it has no reasons. */
  level: Verdict | null;
}

export interface Explanation {
  /** The verdict, with what each direct reason is worth to its standing and what that hangs on. */
  verdict: BeliefVerdict & {
    shares: Share[];
    /** Null where cycles are so large that finding them would pass the limit `explainSteps`. */
    cruxes: Crux[] | null;
  };
  /** The same two for its strength. */
  cruxes: Crux[];
  attribution: Share[];
}

export interface Explainer {
  verdictOn(beliefId: string): BeliefVerdict;
  explain(beliefId: string): Explanation;
}

const CRUXES = 5;

export function explainerOf(debate: Debate, now: Date, scores: Scores = scoreDebate(debate, now)): Explainer {
  const { statements, links } = debate;
  const indexed = IndexedDebate.of(debate);
  const candidateOf = (id: string): { id: string; held?: boolean; intrinsic: Figures } => ({
    id,
    held: indexed.recordOf(id).held,
    intrinsic: required(scores, id).figures,
  });
  let sliceOf: ((topId: string) => DebateSlice) | undefined;

  /** The belief with its direct reasons, which keep their scores. */
  function vertexOf(beliefId: string): Vertex {
    const inward = indexed.countedLinksTo(beliefId);
    const settled = inward
      .map(({ fromId }) => candidateOf(fromId))
      .map(({ id, intrinsic }) => settledSource(id, intrinsic, intrinsic, []));
    return required(verticesOf({ statements: [candidateOf(beliefId)], links: inward, settled }), beliefId);
  }

  function verdictOn(beliefId: string): BeliefVerdict {
    const { reasons } = vertexOf(beliefId);
    const { standing } = required(scores, beliefId).figures;
    return {
      standing,
      level: levelOf({ standing, reasonCount: reasons.length }) ?? null,
      ...summarize(reasons, (id) => ({ ...indexed.recordOf(id), figures: required(scores, id).figures })),
    };
  }

  function explain(beliefId: string): Explanation {
    sliceOf ??= slicesIn(byId(statements.map(({ id }) => candidateOf(id))), links);
    const [slice, belief] = [sliceOf(beliefId), vertexOf(beliefId)];
    return {
      verdict: {
        ...verdictOn(beliefId),
        shares: finish(standingShares(belief, now)),
        cruxes: finish(atMost(LIMITS.explainSteps, standingCruxes(slice, CRUXES, now))),
      },
      cruxes: finish(strengthCruxes(slice, CRUXES, now)),
      attribution: finish(strengthShares(belief, now)),
    };
  }

  return { verdictOn, explain };
}
