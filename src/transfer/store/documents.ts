import { linksFrom } from '../../beliefs/store/links.js';
import type { Runner } from '../../neo4j/database.js';
import { queriesIn } from '../../neo4j/queries.js';
import { readValues, runForRows } from '../../neo4j/rows.js';
import type { Write } from '../../neo4j/write.js';
import type { ImportedStatement, StoredDocument } from '../core/plan.js';

const cypher = queriesIn('transfer/documents', ['importedStatements', 'clearImportedOpinions']);

export async function storedDocument(runner: Runner, documentId: string): Promise<StoredDocument> {
  const statements = await readValues<ImportedStatement>(runner, cypher.importedStatements, { documentId });
  return {
    statements,
    links: await linksFrom(
      runner,
      statements.map(({ id }) => id),
    ),
  };
}

/** Removes the authors, votes, ratings and reviews that the document gave, and returns the evidence that it gave. */
export function clearImportedOpinions(
  write: Write,
  documentId: string,
  statementIds: readonly string[],
): Promise<{ id: string; argumentId: string }[]> {
  return runForRows(write, cypher.clearImportedOpinions, statementIds, { documentId });
}
