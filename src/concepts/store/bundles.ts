import type { Runner } from '../../neo4j/database.js';
import { queriesIn } from '../../neo4j/queries.js';
import { lookUp, readValues, runForRows } from '../../neo4j/rows.js';
import type { Write } from '../../neo4j/write.js';
import type { BundleRecord } from '../core/records.js';

const cypher = queriesIn('concepts/bundles', [
  'bundlesByName',
  'saveBundles',
  'bundleNamesOfDocument',
  'deleteBundles',
]);

export interface StoredBundle extends BundleRecord {
  documentIds?: string[];
}

export function bundlesByName(runner: Runner, names: readonly string[]): Promise<Map<string, StoredBundle>> {
  return lookUp(runner, cypher.bundlesByName, names);
}

export function bundleNamesOfDocument(runner: Runner, documentId: string): Promise<string[]> {
  return readValues(runner, cypher.bundleNamesOfDocument, { documentId });
}

/** Creates or replaces the bundles, whose concepts must exist. */
export async function saveBundles(write: Write, bundles: readonly StoredBundle[]): Promise<void> {
  await runForRows(write, cypher.saveBundles, bundles);
}

export async function deleteBundles(write: Write, names: readonly string[]): Promise<void> {
  await runForRows(write, cypher.deleteBundles, names);
}
