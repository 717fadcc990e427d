import type { StatementRecord } from '../model/records.js';
import { type EvidenceInputs, inputsOf, NEUTRAL, type VoteTotals } from './inputs.js';
import {
  credibility,
  type IntrinsicScores,
  intrinsicScoresOf,
  type VotedInputs,
  votedScores,
} from './intrinsic-scores.js';

export interface EvidenceFigures {
  id: string;
  quality: number;
  verified: number;
  disputed: number;
  credibility: number;
  repeated: boolean;
}

export interface IntrinsicBeliefFigures {
  kind: 'BELIEF';
  prior: number;
}

export interface IntrinsicArgumentFigures extends IntrinsicScores {
  kind: 'ARGUMENT';
  coherence: number;
  linkage: number;
  importance: number;
  upVotes: number;
  downVotes: number;
  /** The summed expertise of those who voted so, unless it is 0. */
  upExpertise?: number;
  downExpertise?: number;
}

export type IntrinsicFigures = IntrinsicBeliefFigures | IntrinsicArgumentFigures;

/** What follows from a statement's record alone. */
export interface IntrinsicScoring {
  id: string;
  held?: boolean;
  intrinsic: IntrinsicFigures;
  evidence: readonly EvidenceFigures[];
}

const NO_EVIDENCE: readonly EvidenceFigures[] = [];

function evidenceFiguresOf({ publishedAt, ...item }: EvidenceInputs): EvidenceFigures {
  return { ...item, credibility: credibility(item) };
}

export function scoreIntrinsically(
  record: StatementRecord,
  now: Date,
  totals?: VoteTotals,
): IntrinsicScoring {
  const { id, held } = record;
  if (record.kind === 'BELIEF')
    return { id, held, intrinsic: { kind: 'BELIEF', prior: record.prior ?? NEUTRAL }, evidence: NO_EVIDENCE };
  const inputs = inputsOf(record, now, totals);
  const scores = intrinsicScoresOf(inputs);
  // Field by field, here and in figures.ts: spreading objects this wide would take most of the time of scoring.
  const intrinsic: IntrinsicArgumentFigures = {
    kind: 'ARGUMENT',
    coherence: inputs.coherence,
    linkage: inputs.linkage,
    importance: inputs.importance,
    upVotes: inputs.votes.up,
    downVotes: inputs.votes.down,
    upExpertise: inputs.votes.upExpertise || undefined,
    downExpertise: inputs.votes.downExpertise || undefined,
    evidenceStrength: scores.evidenceStrength,
    integrity: scores.integrity,
    relevance: scores.relevance,
    impact: scores.impact,
    evidenceSupport: scores.evidenceSupport,
    expertConsensus: scores.expertConsensus,
    credence: scores.credence,
    standingBase: scores.standingBase,
    mostVerified: scores.mostVerified,
    backers: scores.backers,
    authored: scores.authored,
    freshSince: scores.freshSince,
    conditional: scores.conditional,
  };
  const evidence = inputs.evidence.length === 0 ? NO_EVIDENCE : inputs.evidence.map(evidenceFiguresOf);
  return { id, held, intrinsic, evidence };
}

/** An argument's own figures, when nothing has changed but the counts of its votes. */
export function withVoteCounts(
  intrinsic: IntrinsicArgumentFigures,
  { up, down }: Pick<VoteTotals, 'up' | 'down'>,
  others: Omit<VotedInputs, 'votes'>,
): IntrinsicArgumentFigures {
  const { upExpertise = 0, downExpertise = 0 } = intrinsic;
  const scores = votedScores({ ...others, votes: { up, down, upExpertise, downExpertise } }, intrinsic);
  return { ...intrinsic, ...scores, upVotes: up, downVotes: down };
}
