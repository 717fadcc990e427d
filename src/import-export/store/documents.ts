import type { QueryRunner } from '../../db/database.js';
import { queriesIn } from '../../db/queries.js';
import { readValues, runForRows } from '../../db/rows.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { linksFrom } from '../../debate/store/links.js';
import type { ImportedStatement, StoredDocument } from '../core/plan.js';

const cypher = queriesIn('transfer/documents', ['importedStatements', 'clearImportedOpinions']);

export async function storedDocument(runner: QueryRunner, documentId: string): Promise<StoredDocument> {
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
  tx: WriteTransaction,
  documentId: string,
  statementIds: readonly string[],
): Promise<{ id: string; argumentId: string }[]> {
  return runForRows(tx, cypher.clearImportedOpinions, statementIds, { documentId });
}
