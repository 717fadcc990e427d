// Votes, reviews and ratings. Their people must exist, and it is for the caller to say what must be rescored.

import type { Runner } from '../../neo4j/database.js';
import { Notices } from '../../neo4j/notices.js';
import { queriesIn } from '../../neo4j/queries.js';
import { lookUp, runForRows } from '../../neo4j/rows.js';
import type { Write } from '../../neo4j/write.js';
import type {
  EvidenceReview,
  RatedFigure,
  RatingRecord,
  ReviewRecord,
  VoteDirection,
  VoteRecord,
} from '../core/records.js';
import { type Deed, newDeeds } from './deeds.js';

const cypher = queriesIn('beliefs/opinions', [
  'saveVotes',
  'saveReviews',
  'unbindRatings',
  'saveRatings',
  'votesBy',
  'reviewsBy',
]);

/** An opinion on the argument or evidence with that id. Without its `Substance`, it is withdrawn. */
export type Opinion<Record, Substance extends keyof Record> = { subjectId: string } & Omit<
  Record,
  Substance
> &
  Partial<Pick<Record, Substance>>;

export type Rating = Opinion<RatingRecord, 'value'>;

/** A vote that has been cast, changed or withdrawn. */
export interface VoteChange {
  argumentId: string;
  direction?: VoteDirection;
  was?: VoteDirection;
  wasExpertise?: number;
}

/** Unless its argument is also touched, such a change is applied to the stored totals, however many votes those count. */
export const voteChanges = new Notices<VoteChange>();

/** For an import, only some of the changes are returned. */
export async function saveVotes(
  write: Write,
  votes: readonly Opinion<VoteRecord, 'direction'>[],
  documentId?: string,
): Promise<VoteChange[]> {
  const rows = votes.map((vote) => ({ ...vote, castAt: vote.castAt ?? write.now }));
  const changes = await runForRows<VoteChange & { personId: string; stampAt?: Date }>(
    write,
    cypher.saveVotes,
    rows,
    { documentId },
  );
  newDeeds.post(
    write,
    changes.flatMap(({ personId, argumentId, stampAt: at }): Deed | [] =>
      at ? { kind: 'VOTE', personId, argumentId, at } : [],
    ),
  );
  return changes;
}

export async function saveReviews(
  write: Write,
  reviews: readonly Opinion<ReviewRecord, 'review'>[],
  documentId?: string,
): Promise<void> {
  await runForRows(write, cypher.saveReviews, reviews, { documentId });
}

/** Makes way for a newly given figure: a moderator's earlier one becomes an ordinary rating. */
async function unbindRatings(
  write: Write,
  figures: readonly { subjectId: string; figure: RatedFigure }[],
): Promise<void> {
  await runForRows(write, cypher.unbindRatings, figures);
}

export async function saveRatings(
  write: Write,
  ratings: readonly Rating[],
  documentId?: string,
): Promise<void> {
  await unbindRatings(
    write,
    ratings.filter(({ binding, value }) => binding && value !== undefined),
  );
  await runForRows(write, cypher.saveRatings, ratings, { documentId });
}

export function votesBy(
  runner: Runner,
  ids: readonly string[],
  personId: string,
): Promise<Map<string, VoteDirection>> {
  return lookUp(runner, cypher.votesBy, ids, { personId });
}

export function reviewsBy(
  runner: Runner,
  ids: readonly string[],
  personId: string,
): Promise<Map<string, EvidenceReview>> {
  return lookUp(runner, cypher.reviewsBy, ids, { personId });
}
