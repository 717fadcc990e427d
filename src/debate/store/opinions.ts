// Writing what hangs on an argument: evidence, votes, reviews and ratings. Their people must exist.

import type { QueryRunner } from '../../db/database.js';
import { queriesIn } from '../../db/queries.js';
import { readValue, runForRows } from '../../db/rows.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import type { Opinion, PlacedEvidence, Rating, VoteChange } from '../events.js';
import type { ReviewRecord, StatementRecord, VoteRecord } from '../model/records.js';
import { evidenceProperties, type Update } from '../nodes.js';
import { movedFigures } from './figure-properties.js';

const cypher = {
  ...queriesIn('debate/opinions', ['saveVotes', 'saveReviews', 'unbindRatings', 'saveRatings']),
  ...queriesIn('debate/evidence', ['nextPosition', 'saveEvidence', 'deleteEvidence']),
  ...queriesIn('debate/scoring', ['saveEvidenceFigures']),
};

/** For an import, only the changes that call for a snapshot of expertise are returned. */
export function saveVotes(
  tx: WriteTransaction,
  votes: readonly Opinion<VoteRecord, 'direction'>[],
  documentId?: string,
): Promise<VoteChange[]> {
  const rows = votes.map((vote) => ({ ...vote, castAt: vote.castAt ?? tx.now }));
  return runForRows(tx, cypher.saveVotes, rows, { documentId });
}

export async function saveReviews(
  tx: WriteTransaction,
  reviews: readonly Opinion<ReviewRecord, 'review'>[],
  documentId?: string,
): Promise<void> {
  await runForRows(tx, cypher.saveReviews, reviews, { documentId });
}

export async function saveRatings(
  tx: WriteTransaction,
  ratings: readonly Rating[],
  documentId?: string,
): Promise<void> {
  // A newly given figure makes a moderator's earlier one an ordinary rating.
  await runForRows(
    tx,
    cypher.unbindRatings,
    ratings.filter(({ binding, value }) => binding && value !== undefined),
  );
  await runForRows(tx, cypher.saveRatings, ratings, { documentId });
}

export async function nextPosition(runner: QueryRunner, argumentId: string): Promise<number> {
  return (await readValue<number>(runner, cypher.nextPosition, { argumentId })) ?? 0;
}

async function saveEvidence(tx: WriteTransaction, evidence: readonly PlacedEvidence[]): Promise<void> {
  const rows = [];
  for (const { argumentId, position, record, origin, figures } of evidence) {
    const place = BigInt(position ?? (await nextPosition(tx, argumentId)));
    const properties = {
      ...evidenceProperties(record),
      position: place,
      ...origin,
      ...(figures && movedFigures({}, figures)),
    };
    rows.push({ id: record.id, argumentId, authorId: record.authorId, properties });
  }
  await runForRows(tx, cypher.saveEvidence, rows);
}

/** Saves the evidence, and the votes, reviews and ratings that it and the statements have. The statements must exist. */
export async function saveCarried(
  tx: WriteTransaction,
  records: readonly StatementRecord[],
  evidence: readonly PlacedEvidence[],
  documentId?: string,
): Promise<VoteChange[]> {
  const about = <Given>(subjectId: string, opinions: Given[] = []): (Given & { subjectId: string })[] =>
    opinions.map((opinion) => ({ ...opinion, subjectId }));
  const sources = evidence.map(({ record }) => record);
  await saveEvidence(tx, evidence);
  await saveReviews(
    tx,
    sources.flatMap(({ id, reviews }) => about(id, reviews)),
    documentId,
  );
  await saveRatings(
    tx,
    [...records, ...sources].flatMap(({ id, ratings }) => about(id, ratings)),
    documentId,
  );
  return saveVotes(
    tx,
    records.flatMap(({ id, votes }) => about(id, votes)),
    documentId,
  );
}

export async function deleteEvidence(tx: WriteTransaction, ids: readonly string[]): Promise<void> {
  await runForRows(tx, cypher.deleteEvidence, ids);
}

export async function saveEvidenceFigures(tx: WriteTransaction, updates: readonly Update[]): Promise<void> {
  await runForRows(tx, cypher.saveEvidenceFigures, updates);
}
