import { atLine } from '../../common/errors.js';
import type { StatementRecord } from '../../debate/model/records.js';
import { danglingLink, type Document, type DocumentStatement, readDocument } from '../../formats/document.js';
import type { ScoredDebate } from '../../formats/reasongraph/write.js';
import { identified } from './identity.js';

type WholeDebate = Omit<ScoredDebate, 'scores' | 'now'> & Pick<Document, 'format' | 'notes'>;

/** Copies only a statement that has a key, since a file may have a million that have none. */
function withoutKey(statement: DocumentStatement): StatementRecord {
  const { key, ...record } = statement;
  return 'key' in statement ? record : statement;
}

/** Reads a file that must stand on its own. Its ids are those that a first import would give. */
export async function readWholeDebate(content: string, documentId: string, now: Date): Promise<WholeDebate> {
  // The limit on statements is for the sake of the transaction, and here there is none.
  const document = identified(await readDocument(content, now, { isLimited: false }), documentId);
  const statements = document.statements.map(withoutKey);
  // A debate has fewer targets than statements, so this is the smaller set.
  const missingIds = new Set(document.links.map(({ toId }) => toId));
  for (const { id } of statements) missingIds.delete(id);
  const dangling = document.links.find(({ toId }) => missingIds.has(toId));
  if (dangling) throw atLine(document.lineOfLink?.(dangling), danglingLink(dangling));
  const { format, notes, links, questions, people, concepts } = document;
  return { format, notes, statements, links, questions, people, concepts };
}
