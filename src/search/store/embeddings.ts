import type { QueryRunner } from '../../db/database.js';
import { queriesIn } from '../../db/queries.js';
import { readValue, readValues, runForRows } from '../../db/rows.js';
import type { SpaceDatabase } from '../../db/space-database.js';
import type { SpaceIdentity } from '../../db/space.js';

const cypher = queriesIn('search/embeddings', [
  'allOutOfStep',
  'outOfStep',
  'textsToEmbed',
  'saveEmbeddings',
  'deleteOrphans',
  'embeddedRevision',
  'saveEmbeddedRevision',
  'spacesBehind',
]);

const TIMEOUT_MS = 60_000;

interface Embedding {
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

/** These bypass the write queue: embeddings are no part of any score, and must not hold up a writer. */
export function saveEmbeddings(database: SpaceDatabase, embeddings: readonly Embedding[]): Promise<void> {
  return database.transaction(TIMEOUT_MS, async (transaction) => {
    await runForRows(transaction, cypher.saveEmbeddings, embeddings);
    await transaction.commit();
  });
}

export function deleteOrphans(database: SpaceDatabase, ids: readonly string[]): Promise<void> {
  return database.transaction(TIMEOUT_MS, async (transaction) => {
    await runForRows(transaction, cypher.deleteOrphans, ids);
    await transaction.commit();
  });
}

/** The revision up to which every statement of the space has its embedding. */
export function embeddedRevision(runner: QueryRunner): Promise<number | undefined> {
  return readValue(runner, cypher.embeddedRevision);
}

export async function saveEmbeddedRevision({ onWriter }: SpaceDatabase, revision: number): Promise<void> {
  await onWriter.run(cypher.saveEmbeddedRevision, { revision });
}

export function spacesBehind(runner: QueryRunner): Promise<SpaceIdentity[]> {
  return readValues(runner, cypher.spacesBehind);
}
