import type { Row, Window } from '../../common/paging.js';
import type { QueryRunner } from '../../db/database.js';
import { queriesIn } from '../../db/queries.js';
import { batchRead, lookUp, readValue, readValues, runForRows } from '../../db/rows.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import type { ConceptRecord } from '../core/records.js';

const cypher = queriesIn('concepts/concepts', [
  'conceptsById',
  'allConceptNames',
  'conceptPage',
  'conceptCount',
  'prerequisitePages',
  'dependentPages',
  'neighbourCounts',
  'saveConcepts',
  'conceptUses',
  'deleteConcepts',
  'conceptIdsOfDocument',
]);

export interface StoredConcept extends ConceptRecord {
  /** The documents that have it, if it came from one. */
  documentIds?: string[];
  /** A fingerprint of the input that made it. One that a file has only mentioned has none. */
  inputDigest?: string;
}

export interface ConceptFilter {
  /** Each must match the name or the description by its pattern, or be the id in lower case. */
  words?: { text: string; pattern: string }[];
  exceptIds?: string[];
  /** Only those on which someone has a result that counts. */
  assessed?: boolean;
}

export type Side = 'prerequisites' | 'dependents';

interface ConceptUses {
  events: number;
  bundles: string[];
  relationships: number;
}

export const conceptsById = batchRead<StoredConcept>(cypher.conceptsById);

export function allConceptNames(runner: QueryRunner): Promise<Pick<ConceptRecord, 'id' | 'name'>[]> {
  return readValues(runner, cypher.allConceptNames);
}

export function conceptRows(
  runner: QueryRunner,
  { words = [], exceptIds = [], assessed = false }: ConceptFilter,
  window: Window,
): Promise<Row<StoredConcept>[]> {
  return runner.run(cypher.conceptPage, { words, exceptIds, assessed, ...window });
}

export function conceptCount(
  runner: QueryRunner,
  { words = [], exceptIds = [], assessed = false }: ConceptFilter,
): Promise<number | undefined> {
  return readValue(runner, cypher.conceptCount, { words, exceptIds, assessed });
}

export function neighbourRows(
  runner: QueryRunner,
  ids: readonly string[],
  side: Side,
  window: Window,
): Promise<Map<string, Row<StoredConcept>[]>> {
  const query = side === 'prerequisites' ? cypher.prerequisitePages : cypher.dependentPages;
  return lookUp(runner, query, ids, { ...window });
}

export const neighbourCounts = batchRead<Record<Side, number>>(cypher.neighbourCounts);

/** Creates or updates. A field that is there and undefined is removed. */
export async function saveConcepts(
  tx: WriteTransaction,
  concepts: readonly (Partial<StoredConcept> & { id: string })[],
): Promise<void> {
  await runForRows(tx, cypher.saveConcepts, concepts);
}

export const conceptUses = batchRead<ConceptUses>(cypher.conceptUses);

declare module '../../db/write-transaction.js' {
  interface DomainEvents {
    /** With the statements that were about them. */
    concepts: { type: 'conceptsDeleted'; statementIds: string[] };
  }
}

export async function deleteConcepts(tx: WriteTransaction, ids: readonly string[]): Promise<void> {
  const rows = await runForRows<{ statementIds: string[] }>(tx, cypher.deleteConcepts, ids);
  await tx.emit({ type: 'conceptsDeleted', statementIds: rows.flatMap(({ statementIds }) => statementIds) });
}

export function conceptIdsOfDocument(runner: QueryRunner, documentId: string): Promise<string[]> {
  return readValues(runner, cypher.conceptIdsOfDocument, { documentId });
}
