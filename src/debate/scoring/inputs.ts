import { compareText, sum } from '../../common/collections.js';
import type { EvidenceRecord, RatedFigure, RatingRecord, StatementRecord } from '../model/records.js';
import { plainWording } from '../model/wording.js';

/** What is unknown is 50, so that a bare assertion is neutral. */
export const NEUTRAL = 50;

/** One side's share out of 100, as if each side had one more: neutral with nothing on either. */
export function share(inFavour: number, against: number): number {
  return (100 * (1 + inFavour)) / (2 + inFavour + against);
}

export interface EvidenceInputs {
  id: string;
  quality: number;
  publishedAt?: Date;
  verified: number;
  disputed: number;
  /** It repeats an earlier source of its argument, and counts in no score. */
  repeated: boolean;
}

export interface VoteTotals {
  up: number;
  down: number;
  /** The summed expertise of those who voted up. */
  upExpertise: number;
  downExpertise: number;
}

/** What an argument carries, with people's ratings, reviews and votes totalled. */
export interface ArgumentInputs {
  createdAt: Date;
  coherence: number;
  linkage: number;
  importance: number;
  fallacyCount: number;
  evidence: readonly EvidenceInputs[];
  votes: VoteTotals;
  authorExpertise: number;
  authored: boolean;
  conditional: boolean;
  magnitudes: readonly number[];
}

const NEUTRAL_RATINGS = 2;

/**
 * A figure that a moderator or an import sets stands as given. Anyone else's is one rating beside two
 * neutral ones, so that nobody grades their own argument into winning.
 */
export function ratedFigure(figure: RatedFigure, given?: number, ratings?: RatingRecord[]): number {
  if (!ratings) return given ?? NEUTRAL;
  const intrinsic = ratings.filter((rating) => rating.figure === figure);
  return (
    intrinsic.find((rating) => rating.binding)?.value ??
    given ??
    (NEUTRAL_RATINGS * NEUTRAL + sum(intrinsic, (rating) => rating.value)) /
      (NEUTRAL_RATINGS + intrinsic.length)
  );
}

/** Notes a name, and tells whether it has been noted before. A missing or blank name never has. */
function isSeenAgain(seen: Set<string>, name: string | undefined): boolean {
  const key = plainWording(name ?? '');
  return key !== '' && seen.size === seen.add(key).size;
}

/** Takes an argument's evidence in order. A source is known by its URL or, if it has none, by its title. */
function evidenceReader(): (item: EvidenceRecord) => EvidenceInputs {
  const [urls, titles] = [new Set<string>(), new Set<string>()];
  return ({ id = '', title, url, quality, ratings, publishedAt, reviews = [] }) => {
    const verified = reviews.filter(({ review }) => review === 'VERIFIED').length;
    const hasKnownTitle = isSeenAgain(titles, title);
    return {
      id,
      quality: ratedFigure('quality', quality, ratings),
      publishedAt,
      verified,
      disputed: reviews.length - verified,
      repeated: url ? isSeenAgain(urls, url) : hasKnownTitle,
    };
  };
}

const NOTHING: readonly never[] = [];
const NO_VOTES: VoteTotals = { up: 0, down: 0, upExpertise: 0, downExpertise: 0 };

function voteTotals(votes: StatementRecord['votes']): VoteTotals {
  if (!votes) return NO_VOTES;
  const up = votes.filter(({ direction }) => direction === 'UP');
  const down = votes.filter(({ direction }) => direction === 'DOWN');
  return {
    up: up.length,
    down: down.length,
    upExpertise: sum(up, ({ expertise = 0 }) => expertise),
    downExpertise: sum(down, ({ expertise = 0 }) => expertise),
  };
}

/** An argument with no date is taken to be written `now`. */
export function inputsOf(
  argument: StatementRecord,
  now: Date,
  votes = voteTotals(argument.votes),
): ArgumentInputs {
  return {
    createdAt: argument.createdAt ?? now,
    coherence: ratedFigure('coherence', argument.coherence, argument.ratings),
    linkage: ratedFigure('linkage', argument.linkage, argument.ratings),
    importance: ratedFigure('importance', argument.importance, argument.ratings),
    fallacyCount: argument.fallacies?.length ?? 0,
    // Sums of doubles depend on their order, so it is fixed.
    evidence: argument.evidence?.map(evidenceReader()).sort((a, b) => compareText(a.id, b.id)) ?? NOTHING,
    votes,
    authorExpertise: argument.authorExpertise ?? 0,
    authored: argument.authored === true || argument.authorId !== undefined,
    conditional: Boolean(argument.conditions?.length),
    magnitudes: argument.stakeholderImpacts?.map(({ magnitude }) => magnitude) ?? NOTHING,
  };
}
