import { inputsOf, type VoteTotals } from './inputs.js';
import { credibility, type Merits, meritsOf, type VotedInputs, votedMerits } from './merits.js';
import type { StatementRecord } from './records.js';
import { NEUTRAL } from './share.js';

export interface EvidenceFigures {
  id: string;
  quality: number;
  verified: number;
  disputed: number;
  credibility: number;
  repeated: boolean;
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
  /** The summed expertise of those who voted so, unless it is 0. */
  upExpertise?: number;
  downExpertise?: number;
}

export type OwnFigures = OwnBeliefFigures | OwnArgumentFigures;

/** What follows from a statement's record alone. */
export interface Appraisal {
  id: string;
  held?: boolean;
  own: OwnFigures;
  evidence: readonly EvidenceFigures[];
}

const NO_EVIDENCE: readonly EvidenceFigures[] = [];

export function appraise(record: StatementRecord, now: Date, totals?: VoteTotals): Appraisal {
  const { id, held } = record;
  if (record.kind === 'BELIEF')
    return { id, held, own: { kind: 'BELIEF', prior: record.prior ?? NEUTRAL }, evidence: NO_EVIDENCE };
  const inputs = inputsOf(record, now, totals);
  const merits = meritsOf(inputs);
  // Field by field, here and in figures.ts: spreading objects this wide would take most of the time of scoring.
  const own: OwnArgumentFigures = {
    kind: 'ARGUMENT',
    coherence: inputs.coherence,
    linkage: inputs.linkage,
    importance: inputs.importance,
    upVotes: inputs.votes.up,
    downVotes: inputs.votes.down,
    upExpertise: inputs.votes.upExpertise || undefined,
    downExpertise: inputs.votes.downExpertise || undefined,
    evidenceStrength: merits.evidenceStrength,
    integrity: merits.integrity,
    relevance: merits.relevance,
    impact: merits.impact,
    evidenceSupport: merits.evidenceSupport,
    expertConsensus: merits.expertConsensus,
    credence: merits.credence,
    standingBase: merits.standingBase,
    mostVerified: merits.mostVerified,
    backers: merits.backers,
    authored: merits.authored,
    freshSince: merits.freshSince,
    conditional: merits.conditional,
  };
  const evidence = inputs.evidence.map(({ publishedAt, ...item }) => ({
    ...item,
    credibility: credibility(item),
  }));
  return { id, held, own, evidence: evidence.length > 0 ? evidence : NO_EVIDENCE };
}

/** An argument's own figures, when nothing has changed but the counts of its votes. */
export function withVoteCounts(
  own: OwnArgumentFigures,
  { up, down }: Pick<VoteTotals, 'up' | 'down'>,
  others: Omit<VotedInputs, 'votes'>,
): OwnArgumentFigures {
  const { upExpertise = 0, downExpertise = 0 } = own;
  const merits = votedMerits({ ...others, votes: { up, down, upExpertise, downExpertise } }, own);
  return { ...own, ...merits, upVotes: up, downVotes: down };
}
