import { groupBy, required } from '../../common/collections.js';
import { effectOf, type Effect } from './conclusion.js';
import { type ArgumentInputs, inputsOf } from './inputs.js';
import { credibility, type Merits, meritsOf } from './merits.js';
import type { Subject } from './network.js';
import type { ArgumentRanking, BeliefRanking } from './ranking.js';
import type { Debate, Stance, StatementRecord } from './records.js';
import { type CommonScores, scoreGraph, type Scores } from './score-graph.js';
import { NEUTRAL } from './share.js';
import type { StrengthModel } from './strength-models.js';

export interface EvidenceFigures {
  id: string;
  quality: number;
  verified: number;
  disputed: number;
  credibility: number;
}

export interface OwnBeliefFigures {
  kind: 'BELIEF';
  prior: number;
}

export interface OwnArgumentFigures extends Merits {
  kind: 'ARGUMENT';
  coherence: number;
  linkage: number;
  importance: number;
  upVotes: number;
  downVotes: number;
}

/** What follows from a statement's record alone. */
export type OwnFigures = OwnBeliefFigures | OwnArgumentFigures;

export type BeliefFigures = OwnBeliefFigures & BeliefRanking & CommonScores;
export type ArgumentFigures = OwnArgumentFigures & ArgumentRanking & CommonScores;

/** Everything that is computed of a statement, and stored on its node. */
export type Figures = BeliefFigures | ArgumentFigures;

export interface Appraisal {
  own: OwnFigures;
  evidence: EvidenceFigures[];
}

export function appraiseArgument(inputs: ArgumentInputs): Appraisal {
  const { coherence, linkage, importance, votes } = inputs;
  return {
    own: {
      kind: 'ARGUMENT',
      coherence,
      linkage,
      importance,
      upVotes: votes.up,
      downVotes: votes.down,
      ...meritsOf(inputs),
    },
    evidence: inputs.evidence.map(({ id, quality, verified, disputed }) => ({
      id,
      quality,
      verified,
      disputed,
      credibility: credibility({ verified, disputed }),
    })),
  };
}

export function appraise(record: StatementRecord, now: Date, votes?: ArgumentInputs['votes']): Appraisal {
  return record.kind === 'BELIEF'
    ? { own: { kind: 'BELIEF', prior: record.prior ?? NEUTRAL }, evidence: [] }
    : appraiseArgument(inputsOf(record, now, votes));
}

/** Both must be of the same statement. Spreading two objects this wide costs several times as much. */
export function withScores(own: OwnFigures, scores: Scores): Figures {
  return Object.assign<object, OwnFigures, Scores>({}, own, scores);
}

export interface ScoredStatement {
  figures: Figures;
  evidence: EvidenceFigures[];
}

/** Scores a whole debate from scratch. */
export function scoreDebate(
  { statements, links }: Debate,
  now: Date,
  model?: StrengthModel,
): Map<string, ScoredStatement> {
  const supports = groupBy(
    links.filter(({ stance }) => stance === 'SUPPORTS'),
    ({ fromId }) => fromId,
  );
  const appraised = statements.map((record) => ({ id: record.id, ...appraise(record, now) }));
  const subjects = appraised.map(({ id, own }): Subject => ({
    id,
    supportedCount: supports.get(id)?.length ?? 0,
    ...own,
  }));
  const scores = scoreGraph({ subjects, links }, now, model);
  return new Map(
    appraised.map(({ id, own, evidence }) => [
      id,
      { figures: withScores(own, required(scores, id)), evidence },
    ]),
  );
}

/** What one reason does to a belief's conclusion score. */
export function effectOn(belief: BeliefFigures, reason: Figures, stance: Stance): Effect {
  const inSameCycle = belief.circular && belief.cycle === reason.cycle;
  const weightedScore = (inSameCycle ? reason.firstPassScore : undefined) ?? reason.weightedScore;
  const lifecycle = (inSameCycle ? reason.firstPassLifecycle : undefined) ?? reason.lifecycle;
  return effectOf({ stance, weightedScore, lifecycle }, belief);
}
