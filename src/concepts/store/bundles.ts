import type { QueryRunner } from '../../db/database.js';
import { queriesIn } from '../../db/queries.js';
import { batchRead, readValues, runForRows } from '../../db/rows.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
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

export const bundlesByName = batchRead<StoredBundle>(cypher.bundlesByName);

export function bundleNamesOfDocument(runner: QueryRunner, documentId: string): Promise<string[]> {
  return readValues(runner, cypher.bundleNamesOfDocument, { documentId });
}

/** Creates or replaces the bundles, whose concepts must exist. */
export async function saveBundles(tx: WriteTransaction, bundles: readonly StoredBundle[]): Promise<void> {
  await runForRows(tx, cypher.saveBundles, bundles);
}

export async function deleteBundles(tx: WriteTransaction, names: readonly string[]): Promise<void> {
  await runForRows(tx, cypher.deleteBundles, names);
}
