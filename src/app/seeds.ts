import { readdir, readFile } from 'node:fs/promises';
import type { Call } from '../api/call.js';
import { hasStatements } from '../beliefs/store/statements.js';
import { packagePath } from '../common/package-path.js';
import { importDocument } from '../transfer/service/import.js';

/** Loads the example debates into a database that has no statements, and returns how many it loaded. */
export async function loadSeeds(call: Call): Promise<number> {
  if (await hasStatements(call.reader)) return 0;
  const files = (await readdir(packagePath('seeds/debates'))).sort();
  for (const documentId of files) {
    const content = await readFile(packagePath(`seeds/debates/${documentId}`), 'utf8');
    await importDocument(call, { content, documentId });
  }
  return files.length;
}
