import { mean, sum } from '../../common/collections.js';
import { clamp } from '../../common/rounding.js';
import type { ArgumentInputs, EvidenceInputs } from './inputs.js';
import { NEUTRAL, share } from './share.js';

/** The figures that an argument earns on its own: they depend on neither its reasons nor the time. */
export interface Merits {
  /** The health metric "strength", named apart from the statement's strength. */
  evidenceStrength: number;
  integrity: number;
  relevance: number;
  impact: number;
  evidenceSupport: number;
  expertConsensus: number;
  /** The base of its strength, 0-100, before age or conditions lower it. */
  credence: number;
  /** Freshness counts from here. */
  freshSince: Date;
  conditional: boolean;
}

export type VotedInputs = Pick<ArgumentInputs, 'votes' | 'authorExpertise' | 'magnitudes'>;

const CREDIBILITY_PER_REVIEW = 10;
/** Evidence below this credibility counts against its argument. */
const WORTHLESS_CREDIBILITY = 25;
const INTEGRITY_LEFT_BY_FALLACY = 0.75;
/** An expert's vote weighs this much more than the 1 of anyone's. */
const EXPERT_WEIGHT = 2;

export function credibility({ verified, disputed }: Pick<EvidenceInputs, 'verified' | 'disputed'>): number {
  return clamp(NEUTRAL + CREDIBILITY_PER_REVIEW * (verified - disputed), 0, 100);
}

function strengthOfEvidence(evidence: EvidenceInputs[]): number {
  const mass = sum(
    evidence,
    (item) => ((item.quality / 100) * (credibility(item) - WORTHLESS_CREDIBILITY)) / WORTHLESS_CREDIBILITY,
  );
  return NEUTRAL + (NEUTRAL * mass) / (1 + Math.abs(mass));
}

function impactOf({ votes: { up, down }, magnitudes }: VotedInputs): number {
  const approval = up + down === 0 ? NEUTRAL : (100 * up) / (up + down);
  const stakes = mean(magnitudes, (magnitude) => 10 * Math.abs(magnitude)) ?? NEUTRAL;
  return 0.5 * approval + 0.5 * stakes;
}

/** The weight of the votes on each side. The author's expertise is on the side of their argument. */
export function voteWeights({ votes, authorExpertise }: Pick<ArgumentInputs, 'votes' | 'authorExpertise'>): {
  up: number;
  down: number;
} {
  return {
    up: votes.up + EXPERT_WEIGHT * (votes.upExpertise + authorExpertise),
    down: votes.down + EXPERT_WEIGHT * votes.downExpertise,
  };
}

function consensusOf(inputs: VotedInputs): number {
  if (inputs.votes.up + inputs.votes.down === 0) return NEUTRAL + NEUTRAL * inputs.authorExpertise;
  const { up, down } = voteWeights(inputs);
  return (100 * up) / (up + down);
}

function oddsOf(figure: number): number {
  const uncertain = clamp(figure, 1, 99);
  return uncertain / (100 - uncertain);
}

/** Multiplies the odds of independent figures, none of which may be certain. */
export function credenceOf(evidenceSupport: number, integrity: number, voteShare: number): number {
  const odds = oddsOf(evidenceSupport) * oddsOf(integrity) * oddsOf(voteShare);
  return (100 * odds) / (1 + odds);
}

function reviewTotals({ evidence }: ArgumentInputs): Pick<EvidenceInputs, 'verified' | 'disputed'> {
  return {
    verified: sum(evidence, ({ verified }) => verified),
    disputed: sum(evidence, ({ disputed }) => disputed),
  };
}

export function evidenceSupportOf(evidenceStrength: number, reviewShare: number): number {
  return 0.6 * evidenceStrength + 0.4 * reviewShare;
}

/** The merits in which votes have a part. */
export function votedMerits(
  inputs: VotedInputs,
  evidenceSupport: number,
  integrity: number,
): Pick<Merits, 'impact' | 'expertConsensus' | 'credence'> {
  const { up, down } = voteWeights(inputs);
  return {
    impact: impactOf(inputs),
    expertConsensus: consensusOf(inputs),
    credence: credenceOf(evidenceSupport, integrity, share(up, down)),
  };
}

export function meritsOf(inputs: ArgumentInputs): Merits {
  const { evidence } = inputs;
  const evidenceStrength = strengthOfEvidence(evidence);
  const { verified, disputed } = reviewTotals(inputs);
  const evidenceSupport = evidenceSupportOf(evidenceStrength, share(verified, disputed));
  const integrity = inputs.coherence * INTEGRITY_LEFT_BY_FALLACY ** inputs.fallacyCount;
  const { impact, expertConsensus, credence } = votedMerits(inputs, evidenceSupport, integrity);
  return {
    evidenceStrength,
    integrity,
    relevance: 0.6 * inputs.linkage + 0.4 * inputs.importance,
    impact,
    evidenceSupport,
    expertConsensus,
    credence,
    freshSince: evidence.reduce(
      (latest, { publishedAt }) => (publishedAt && publishedAt > latest ? publishedAt : latest),
      inputs.createdAt,
    ),
    conditional: inputs.conditional,
  };
}
