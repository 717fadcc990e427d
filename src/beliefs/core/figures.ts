import { required } from '../../common/collections.js';
import { effectOf, type Effect, NO_EFFECT, type Term } from './conclusion.js';
import { type ArgumentInputs, inputsOf } from './inputs.js';
import { credibility, type Merits, meritsOf } from './merits.js';
import type { ScoringGraph, SubjectFigures } from './network.js';
import type { ArgumentRanking, BeliefRanking } from './ranking.js';
import type { Debate, Link, Stance, StatementRecord } from './records.js';
import { type CommonScores, scoreGraph, type Scores } from './score-graph.js';
import { NEUTRAL } from './share.js';
import type { StrengthModel } from './strength-models.js';
import { countedLinks } from './topology.js';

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

/** The graph in which the statements are scored. `links` must have all that leave them, also those that lead outside. */
export function graphOf(
  statements: readonly { id: string; held?: boolean; own: SubjectFigures }[],
  links: readonly Link[],
): ScoringGraph {
  const supportedCounts = new Map(statements.map(({ id }) => [id, 0]));
  for (const { fromId, stance } of links)
    if (stance === 'SUPPORTS') supportedCounts.set(fromId, required(supportedCounts, fromId) + 1);
  return {
    subjects: statements.map(({ id, own }) => ({
      id,
      supportedCount: required(supportedCounts, id),
      ...own,
    })),
    links: countedLinks(statements, links).filter(({ toId }) => supportedCounts.has(toId)),
  };
}

/** Scores a whole debate from scratch. */
export function scoreDebate(
  { statements, links }: Debate,
  now: Date,
  model?: StrengthModel,
): Map<string, ScoredStatement> {
  const appraised = statements.map((record) => ({
    id: record.id,
    held: record.held,
    ...appraise(record, now),
  }));
  const scores = scoreGraph(graphOf(appraised, links), now, model);
  return new Map(
    appraised.map(({ id, own, evidence }) => [
      id,
      { figures: withScores(own, required(scores, id)), evidence },
    ]),
  );
}

/** The figures by which a statement counts one of its reasons. */
export function countedAs(
  target: Scores,
  reason: Partial<CommonScores> & Omit<Term, 'stance'>,
): Omit<Term, 'stance'> {
  const inSameCycle = target.circular && target.cycle === reason.cycle;
  return {
    weightedScore: (inSameCycle ? reason.firstPassScore : undefined) ?? reason.weightedScore,
    lifecycle: (inSameCycle ? reason.firstPassLifecycle : undefined) ?? reason.lifecycle,
  };
}

/** What one reason does to a belief's conclusion score. */
export function effectOn(belief: BeliefFigures, reason: Figures, stance: Stance, held = false): Effect {
  return held ? NO_EFFECT : effectOf({ stance, ...countedAs(belief, reason) }, belief);
}
