import { PublicError } from '../../common/errors.js';
import type { QueryRunner } from '../../db/database.js';
import { assertPremiseFits } from '../../debate/model/fields.js';
import { evidenceById } from '../../debate/store/evidence.js';
import type { Origin } from '../../debate/store/nodes.js';
import { statementsById } from '../../debate/store/statements.js';
import type { Document } from '../../formats/document.js';
import { ImportNotes } from '../../formats/import-notes.js';
import type { StoredDocument } from '../core/plan.js';

function conflict(id: string, { documentId }: Origin): PublicError {
  const owner =
    documentId === undefined
      ? 'something written through the API'
      : `the document ${JSON.stringify(documentId)}`;
  return new PublicError('CONFLICT', `The id ${JSON.stringify(id)} belongs to ${owner}.`);
}

/**
 * Refuses ids that belong elsewhere. An export also holds what people added through the API; where that is
 * still there and says the same, it is theirs and is left out of the import.
 */
export async function withOwnIdsOnly(
  runner: QueryRunner,
  document: Document,
  documentId: string,
  stored: StoredDocument,
): Promise<Document> {
  const tally = new ImportNotes();
  const ownIds = new Set(stored.statements.map(({ id }) => id));
  const taken = await statementsById(
    runner,
    document.statements.map(({ id }) => id).filter((id) => !ownIds.has(id)),
  );
  const statements = document.statements.filter(({ id, kind, text }) => {
    const other = taken.get(id);
    if (other && (other.documentId !== undefined || other.kind !== kind || other.text !== text))
      throw conflict(id, other);
    return !other;
  });
  tally.count('Statements that were written through the API, left as they are', taken.size);

  const evidenceIds = statements.flatMap(({ evidence = [] }) => evidence.flatMap(({ id }) => id ?? []));
  const storedEvidence = await evidenceById(runner, evidenceIds);
  const seen = new Set<string>();
  const withOwnEvidence = statements.map((statement) => {
    const evidence = statement.evidence?.filter(({ id = '', title }) => {
      if (seen.has(id))
        throw new PublicError('BAD_USER_INPUT', `The evidence id ${JSON.stringify(id)} is there twice.`);
      seen.add(id);
      const other = storedEvidence.get(id);
      if (!other || other.documentId === documentId) return true;
      if (other.documentId !== undefined || other.argumentId !== statement.id || other.title !== title)
        throw conflict(id, other);
      tally.count('Evidence that was added through the API, left as it is');
      return false;
    });
    return evidence ? { ...statement, evidence } : statement;
  });
  const links = document.links.filter(({ fromId }) => !taken.has(fromId));
  return { ...document, statements: withOwnEvidence, links, notes: [...document.notes, ...tally.notes()] };
}

/** A link may lead out of its file, to a statement that is stored and is not about to go. */
export async function assertNoDanglingLinks(
  runner: QueryRunner,
  document: Document,
  removedIds: readonly string[],
): Promise<void> {
  const inFile = new Set(document.statements.map(({ id }) => id));
  const outward = document.links.filter(({ toId }) => !inFile.has(toId));
  const targets = await statementsById(runner, [...new Set(outward.map(({ toId }) => toId))]);
  for (const id of removedIds) targets.delete(id);
  const dangling = outward.find(({ toId }) => !targets.has(toId));
  if (dangling) throw document.danglingLink(dangling);
  for (const link of outward)
    assertPremiseFits(
      link,
      targets.get(link.toId)?.kind,
      `premise, from ${JSON.stringify(link.fromId)} to ${JSON.stringify(link.toId)},`,
    );
}
