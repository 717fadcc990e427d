import type { Database, QueryRunner } from '../../db/database.js';
import { queriesIn } from '../../db/queries.js';
import { runForRows } from '../../db/rows.js';

const cypher = queriesIn('search/embeddings', [
  'allOutOfStep',
  'outOfStep',
  'textsToEmbed',
  'saveEmbeddings',
  'deleteOrphans',
]);

const TIMEOUT_MS = 60_000;

export interface Embedding {
  id: string;
  /** What the vector was made from. It counts only while its statement still begins with that. */
  text: string;
  vector: number[];
}

/** The ids, among those or among all, that have a statement and no fitting embedding, or the reverse. */
export async function outOfStep(runner: QueryRunner, ids?: Iterable<string>): Promise<string[]> {
  const rows = await (ids
    ? runForRows<{ id: string }>(runner, cypher.outOfStep, [...ids])
    : runner.run<{ id: string }>(cypher.allOutOfStep));
  return rows.map(({ id }) => id);
}

export function textsToEmbed(
  runner: QueryRunner,
  ids: readonly string[],
): Promise<Omit<Embedding, 'vector'>[]> {
  return runForRows(runner, cypher.textsToEmbed, ids);
}

/** These two bypass the write queue: embeddings are no part of any score, and must not hold up a writer. */
export function saveEmbeddings(database: Database, embeddings: readonly Embedding[]): Promise<void> {
  return database.transaction(TIMEOUT_MS, async (transaction) => {
    await runForRows(transaction, cypher.saveEmbeddings, embeddings);
    await transaction.commit();
  });
}

export function deleteOrphans(database: Database, ids: readonly string[]): Promise<void> {
  return database.transaction(TIMEOUT_MS, async (transaction) => {
    await runForRows(transaction, cypher.deleteOrphans, ids);
    await transaction.commit();
  });
}
