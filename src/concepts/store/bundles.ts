import type { Runner } from '../../neo4j/database.js';
import { queriesIn } from '../../neo4j/queries.js';
import { lookUp, readValue, runForRows } from '../../neo4j/rows.js';
import type { Write } from '../../neo4j/write.js';
import type { BundleRecord } from '../core/records.js';

const cypher = queriesIn('concepts/bundles', ['bundlesByName', 'saveBundles', 'deleteBundlesExcept']);

export interface StoredBundle extends BundleRecord {
  documentId?: string;
}

export function bundlesByName(runner: Runner, names: readonly string[]): Promise<Map<string, StoredBundle>> {
  return lookUp(runner, cypher.bundlesByName, names);
}

/** Creates or replaces the bundles, whose concepts must exist. */
export async function saveBundles(
  write: Write,
  bundles: readonly BundleRecord[],
  documentId?: string,
): Promise<void> {
  await runForRows(write, cypher.saveBundles, bundles, { documentId });
}

/** Deletes the document's other bundles, and returns how many there were. */
export async function deleteBundlesExcept(
  write: Write,
  documentId: string,
  names: string[],
): Promise<number> {
  return (await readValue<number>(write, cypher.deleteBundlesExcept, { documentId, names })) ?? 0;
}
