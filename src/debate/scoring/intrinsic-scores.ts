import { mean, sum } from '../../common/collections.js';
import { clamp } from '../../common/rounding.js';
import { type ArgumentInputs, type EvidenceInputs, NEUTRAL, share } from './inputs.js';

/** The figures that an argument earns on its own: they depend on neither its reasons nor the time. */
export interface IntrinsicScores {
  /** The health metric "strength", named apart from the statement's strength. */
  evidenceStrength: number;
  integrity: number;
  relevance: number;
  impact: number;
  evidenceSupport: number;
  expertConsensus: number;
  /** The base of its strength, 0-100, before age or conditions lower it. */
  credence: number;
  /** The base of its standing, likewise. */
  standingBase: number;
  /** How many people verified its most verified source. */
  mostVerified: number;
  /** Its up votes, or `mostVerified` if that is larger. */
  backers: number;
  authored: boolean;
  /** Freshness counts from here. */
  freshSince: Date;
  conditional: boolean;
}

export type VotedInputs = Pick<ArgumentInputs, 'votes' | 'authorExpertise' | 'magnitudes'>;

export interface VoteWeights {
  up: number;
  down: number;
}

const CREDIBILITY_PER_REVIEW = 10;
/** Evidence below this credibility counts against its argument. */
const WORTHLESS_CREDIBILITY = 25;
const INTEGRITY_LEFT_BY_FALLACY = 0.75;
/** An expert's vote weighs this much more than the 1 of anyone's. */
const EXPERT_WEIGHT = 2;
/** In the base of its standing, an argument's evidence and logic weigh as much as this many votes. */
const QUALITY_VOTES = 2;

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
export function voteWeights({
  votes,
  authorExpertise,
}: Pick<ArgumentInputs, 'votes' | 'authorExpertise'>): VoteWeights {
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

/** The weights for and against an argument, with its quality counted as votes. Its standing starts at their ratio. */
export function standingWeights(
  { evidenceSupport, integrity }: Pick<IntrinsicScores, 'evidenceSupport' | 'integrity'>,
  { up, down }: VoteWeights,
): VoteWeights {
  const odds = oddsOf(evidenceSupport) * oddsOf(integrity);
  const quality = odds / (1 + odds);
  return { up: QUALITY_VOTES * quality + up, down: QUALITY_VOTES * (1 - quality) + down };
}

export function evidenceSupportOf(evidenceStrength: number, reviewShare: number): number {
  return 0.6 * evidenceStrength + 0.4 * reviewShare;
}

/** The intrinsic scores in which votes have a part. */
export function votedScores(
  inputs: VotedInputs,
  unvoted: Pick<IntrinsicScores, 'evidenceSupport' | 'integrity' | 'mostVerified'>,
): Pick<IntrinsicScores, 'impact' | 'expertConsensus' | 'credence' | 'standingBase' | 'backers'> {
  const votes = voteWeights(inputs);
  const { up, down } = standingWeights(unvoted, votes);
  return {
    impact: impactOf(inputs),
    expertConsensus: consensusOf(inputs),
    credence: credenceOf(unvoted.evidenceSupport, unvoted.integrity, share(votes.up, votes.down)),
    standingBase: (100 * up) / (up + down),
    backers: Math.max(inputs.votes.up, unvoted.mostVerified),
  };
}

/** What an argument's evidence comes to. */
interface EvidenceScores extends Pick<
  IntrinsicScores,
  'evidenceStrength' | 'evidenceSupport' | 'mostVerified'
> {
  publicationDates: (Date | undefined)[];
}

function later(date: Date, other: Date | undefined): Date {
  return other && other > date ? other : date;
}

function evidenceScoresOf(all: readonly EvidenceInputs[]): EvidenceScores {
  const evidence = all.filter(({ repeated }) => !repeated);
  const evidenceStrength = strengthOfEvidence(evidence);
  const reviewShare = share(
    sum(evidence, ({ verified }) => verified),
    sum(evidence, ({ disputed }) => disputed),
  );
  return {
    evidenceStrength,
    evidenceSupport: evidenceSupportOf(evidenceStrength, reviewShare),
    mostVerified: evidence.reduce((most, { verified }) => Math.max(most, verified), 0),
    publicationDates: evidence.map(({ publishedAt }) => publishedAt),
  };
}

/** Most arguments have no evidence, so this is worked out once. */
const WITHOUT_EVIDENCE = evidenceScoresOf([]);

export function intrinsicScoresOf(inputs: ArgumentInputs): IntrinsicScores {
  const { evidenceStrength, evidenceSupport, mostVerified, publicationDates } =
    inputs.evidence.length === 0 ? WITHOUT_EVIDENCE : evidenceScoresOf(inputs.evidence);
  const integrity = inputs.coherence * INTEGRITY_LEFT_BY_FALLACY ** inputs.fallacyCount;
  const { impact, expertConsensus, credence, standingBase, backers } = votedScores(inputs, {
    evidenceSupport,
    integrity,
    mostVerified,
  });
  return {
    evidenceStrength,
    integrity,
    relevance: 0.6 * inputs.linkage + 0.4 * inputs.importance,
    impact,
    evidenceSupport,
    expertConsensus,
    credence,
    standingBase,
    mostVerified,
    backers,
    authored: inputs.authored,
    freshSince: publicationDates.reduce(later, inputs.createdAt),
    conditional: inputs.conditional,
  };
}
