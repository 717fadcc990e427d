import type { QueryRunner } from '../../db/database.js';
import { queriesIn } from '../../db/queries.js';
import { readValue } from '../../db/rows.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import type { GivenScores } from '../core/scores.js';

const cypher = queriesIn('receipts', ['judgement', 'keepJudgement']);

/** The id is a hash of the exchange, the model and the rubric's version. */
export function storedJudgement(runner: QueryRunner, id: string): Promise<GivenScores | undefined> {
  return readValue(runner, cypher.judgement, { id });
}

/** Returns the scores that stand, which are these unless others came first. */
export async function keepJudgement(
  tx: WriteTransaction,
  id: string,
  scores: GivenScores,
): Promise<GivenScores> {
  return (await readValue<GivenScores>(tx, cypher.keepJudgement, { id, scores })) ?? scores;
}
