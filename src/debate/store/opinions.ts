// Votes, reviews and ratings. Their people must exist, and it is for the caller to say what must be rescored.

import type { QueryRunner } from '../../db/database.js';
import { Notices } from '../../db/notices.js';
import { queriesIn } from '../../db/queries.js';
import { lookUp, runForRows } from '../../db/rows.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import type {
  EvidenceReview,
  RatedFigure,
  RatingRecord,
  ReviewRecord,
  VoteDirection,
  VoteRecord,
} from '../model/records.js';
import { type Contribution, newDeeds } from './deeds.js';

const cypher = queriesIn('debate/opinions', [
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
  tx: WriteTransaction,
  votes: readonly Opinion<VoteRecord, 'direction'>[],
  documentId?: string,
): Promise<VoteChange[]> {
  const rows = votes.map((vote) => ({ ...vote, castAt: vote.castAt ?? tx.now }));
  const changes = await runForRows<VoteChange & { personId: string; stampAt?: Date }>(
    tx,
    cypher.saveVotes,
    rows,
    { documentId },
  );
  newDeeds.post(
    tx,
    changes.flatMap(({ personId, argumentId, stampAt: at }): Contribution | [] =>
      at ? { kind: 'VOTE', personId, argumentId, at } : [],
    ),
  );
  return changes;
}

export async function saveReviews(
  tx: WriteTransaction,
  reviews: readonly Opinion<ReviewRecord, 'review'>[],
  documentId?: string,
): Promise<void> {
  await runForRows(tx, cypher.saveReviews, reviews, { documentId });
}

/** Makes way for a newly given figure: a moderator's earlier one becomes an ordinary rating. */
async function unbindRatings(
  tx: WriteTransaction,
  figures: readonly { subjectId: string; figure: RatedFigure }[],
): Promise<void> {
  await runForRows(tx, cypher.unbindRatings, figures);
}

export async function saveRatings(
  tx: WriteTransaction,
  ratings: readonly Rating[],
  documentId?: string,
): Promise<void> {
  await unbindRatings(
    tx,
    ratings.filter(({ binding, value }) => binding && value !== undefined),
  );
  await runForRows(tx, cypher.saveRatings, ratings, { documentId });
}

export function votesBy(
  runner: QueryRunner,
  ids: readonly string[],
  personId: string,
): Promise<Map<string, VoteDirection>> {
  return lookUp(runner, cypher.votesBy, ids, { personId });
}

export function reviewsBy(
  runner: QueryRunner,
  ids: readonly string[],
  personId: string,
): Promise<Map<string, EvidenceReview>> {
  return lookUp(runner, cypher.reviewsBy, ids, { personId });
}
