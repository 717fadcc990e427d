import type { QueryRunner } from '../../db/database.js';
import { queriesIn } from '../../db/queries.js';
import { lookUp, runForRows } from '../../db/rows.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import type { StatementRecord } from '../model/records.js';

const cypher = queriesIn('debate/topics', ['conceptIdsOf', 'clearTopics', 'createTopics']);

type Topics = Pick<StatementRecord, 'id' | 'conceptIds'>;

export function conceptIdsOf(runner: QueryRunner, ids: readonly string[]): Promise<Map<string, string[]>> {
  return lookUp(runner, cypher.conceptIdsOf, ids);
}

/** Ties statements that are about nothing yet to their concepts, which must exist. */
export async function createTopics(tx: WriteTransaction, statements: readonly Topics[]): Promise<void> {
  const rows = statements.flatMap(({ id, conceptIds = [] }) =>
    conceptIds.map((conceptId, position) => ({ id, conceptId, position: BigInt(position) })),
  );
  await runForRows(tx, cypher.createTopics, rows);
}

export async function replaceTopics(tx: WriteTransaction, statements: readonly Topics[]): Promise<void> {
  await runForRows(
    tx,
    cypher.clearTopics,
    statements.map(({ id }) => id),
  );
  await createTopics(tx, statements);
}
