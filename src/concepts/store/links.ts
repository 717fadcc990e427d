import { groupBy, sum } from '../../common/collections.js';
import type { QueryRunner } from '../../db/database.js';
import { queriesIn } from '../../db/queries.js';
import { batchRead, lookUp, readValues, runForRows } from '../../db/rows.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import type { ConceptLinkKey, ConceptLinkRecord, Surroundings } from '../core/records.js';

const cypher = queriesIn('concepts/links', [
  'linksAt',
  'storedLinks',
  'linksOfDocument',
  'createLinks',
  'deleteLinks',
  'surroundings',
  'prerequisitesBehind',
  'prerequisiteIds',
]);

export interface StoredConceptLink extends ConceptLinkRecord {
  documentIds?: string[];
}

/** The links that enter or leave each concept. */
export function linksAt(
  runner: QueryRunner,
  ids: readonly string[],
  limit: number,
): Promise<Map<string, StoredConceptLink[]>> {
  return lookUp(runner, cypher.linksAt, ids, { limit });
}

/** Those of the links that exist. */
export async function storedLinks(
  runner: QueryRunner,
  links: readonly ConceptLinkKey[],
): Promise<StoredConceptLink[]> {
  const rows = await runForRows<{ value: StoredConceptLink }>(runner, cypher.storedLinks, links);
  return rows.map(({ value }) => value);
}

export function linksOfDocument(runner: QueryRunner, documentId: string): Promise<StoredConceptLink[]> {
  return readValues(runner, cypher.linksOfDocument, { documentId });
}

export async function createConceptLinks(
  tx: WriteTransaction,
  links: readonly StoredConceptLink[],
): Promise<void> {
  for (const [type, alike] of groupBy(links, (link) => link.type))
    await runForRows(tx, cypher.createLinks, alike, { type });
}

/** Returns how many of them there were. */
export async function deleteConceptLinks(
  tx: WriteTransaction,
  links: readonly ConceptLinkKey[],
): Promise<number> {
  return sum(await runForRows<{ value: number }>(tx, cypher.deleteLinks, links), ({ value }) => value);
}

interface SurroundingsRow {
  id: string;
  dependents: number;
  links: [toId: string, inferenceStrength: number | undefined, dependents: number][];
}

/** All that lies within three hops of the concepts, along the links' direction. */
export async function surroundingsOf(runner: QueryRunner, ids: readonly string[]): Promise<Surroundings> {
  const rows = ids.length > 0 ? await runner.run<SurroundingsRow>(cypher.surroundings, { ids }) : [];
  const dependentCounts = new Map(rows.map(({ id, dependents }) => [id, dependents]));
  const links = rows.flatMap(({ id: fromId, links: leaving }) =>
    leaving.map(([toId, inferenceStrength = 0, dependents]) => {
      dependentCounts.set(toId, dependents);
      return { fromId, toId, inferenceStrength };
    }),
  );
  return { links, dependentCounts };
}

export const prerequisiteIds = batchRead<string[]>(cypher.prerequisiteIds);

/** The direct prerequisites of these concepts, and of every concept behind them. */
export async function prerequisitesBehind(
  runner: QueryRunner,
  ids: readonly string[],
): Promise<Map<string, string[]>> {
  const rows = await runner.run<{ id: string; value: string[] }>(cypher.prerequisitesBehind, { ids });
  return new Map(rows.map(({ id, value }) => [id, value]));
}
