import type { Runner } from '../../neo4j/database.js';
import { queriesIn } from '../../neo4j/queries.js';
import { lookUp, runForRows } from '../../neo4j/rows.js';
import type { Write } from '../../neo4j/write.js';
import type { StatementRecord } from '../core/records.js';

const cypher = queriesIn('beliefs/topics', ['conceptIdsOf', 'clearTopics', 'createTopics']);

type Topics = Pick<StatementRecord, 'id' | 'conceptIds'>;

export function conceptIdsOf(runner: Runner, ids: readonly string[]): Promise<Map<string, string[]>> {
  return lookUp(runner, cypher.conceptIdsOf, ids);
}

/** Ties statements that are about nothing yet to their concepts, which must exist. */
export async function createTopics(write: Write, statements: readonly Topics[]): Promise<void> {
  const rows = statements.flatMap(({ id, conceptIds = [] }) =>
    conceptIds.map((conceptId, position) => ({ id, conceptId, position: BigInt(position) })),
  );
  await runForRows(write, cypher.createTopics, rows);
}

export async function replaceTopics(write: Write, statements: readonly Topics[]): Promise<void> {
  await runForRows(
    write,
    cypher.clearTopics,
    statements.map(({ id }) => id),
  );
  await createTopics(write, statements);
}
