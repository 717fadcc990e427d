import { groupBy, sum } from '../../common/collections.js';
import type { Runner } from '../../neo4j/database.js';
import { queriesIn } from '../../neo4j/queries.js';
import { lookUp, readValues, runForRows } from '../../neo4j/rows.js';
import type { Write } from '../../neo4j/write.js';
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
  runner: Runner,
  ids: readonly string[],
  limit: number,
): Promise<Map<string, StoredConceptLink[]>> {
  return lookUp(runner, cypher.linksAt, ids, { limit });
}

/** Those of the links that exist. */
export async function storedLinks(
  runner: Runner,
  links: readonly ConceptLinkKey[],
): Promise<StoredConceptLink[]> {
  const rows = await runForRows<{ value: StoredConceptLink }>(runner, cypher.storedLinks, links);
  return rows.map(({ value }) => value);
}

export function linksOfDocument(runner: Runner, documentId: string): Promise<StoredConceptLink[]> {
  return readValues(runner, cypher.linksOfDocument, { documentId });
}

export async function createConceptLinks(write: Write, links: readonly StoredConceptLink[]): Promise<void> {
  for (const [type, alike] of groupBy(links, (link) => link.type))
    await runForRows(write, cypher.createLinks, alike, { type });
}

/** Returns how many of them there were. */
export async function deleteConceptLinks(write: Write, links: readonly ConceptLinkKey[]): Promise<number> {
  return sum(await runForRows<{ value: number }>(write, cypher.deleteLinks, links), ({ value }) => value);
}

interface SurroundingsRow {
  id: string;
  dependents: number;
  links: [toId: string, inferenceStrength: number | undefined, dependents: number][];
}

/** All that lies within three hops of the concepts, along the links' direction. */
export async function surroundingsOf(runner: Runner, ids: readonly string[]): Promise<Surroundings> {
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

export function prerequisiteIds(runner: Runner, ids: readonly string[]): Promise<Map<string, string[]>> {
  return lookUp(runner, cypher.prerequisiteIds, ids);
}

/** The direct prerequisites of these concepts, and of every concept behind them. */
export async function prerequisitesBehind(
  runner: Runner,
  ids: readonly string[],
): Promise<Map<string, string[]>> {
  const rows = await runner.run<{ id: string; value: string[] }>(cypher.prerequisitesBehind, { ids });
  return new Map(rows.map(({ id, value }) => [id, value]));
}
