import { idTaken, PublicError } from '../../common/errors.js';
import { assertPremiseFits } from '../../debate/model/inputs.js';
import type { Origin } from '../../debate/nodes.js';
import type { DebateReader, StoredDocument } from '../../debate/reader.js';
import { danglingLink, type Document, linkKey } from '../../formats/document.js';
import { ImportNotes } from '../../formats/import-notes.js';
import { PlacedError } from '../core/places.js';
import type { Plan } from '../core/plan.js';

// Matches the ids in a file with those that are stored.

export function conflict(id: string, { documentId }: Origin): PublicError {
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
  reader: DebateReader,
  document: Document,
  documentId: string,
  stored: StoredDocument,
): Promise<Document> {
  const notes = new ImportNotes();
  const ownIds = new Set(stored.statements.map(({ id }) => id));
  const taken = await reader.takenIds(
    document.statements.map(({ id }) => id).filter((id) => !ownIds.has(id)),
  );
  // Whose it is, and whether it says the same, would tell a contributor something of a held statement.
  const visible = await reader.findAll(taken.keys());
  const statements = document.statements.filter(({ id, kind, text }) => {
    const other = taken.get(id);
    if (other && !visible.has(id)) throw idTaken(id);
    if (other && (other.documentId !== undefined || other.kind !== kind || other.text !== text))
      throw conflict(id, other);
    return !other;
  });
  notes.count('Statements that were written through the API, left as they are', taken.size);

  const evidenceIds = statements.flatMap(({ evidence = [] }) => evidence.flatMap(({ id }) => id ?? []));
  const storedEvidence = await reader.takenEvidenceIds(evidenceIds);
  const backed = await reader.findAll(Array.from(storedEvidence.values(), ({ argumentId }) => argumentId));
  const seen = new Set<string>();
  const withOwnEvidence = statements.map((statement) => {
    const evidence = statement.evidence?.filter(({ id = '', title }) => {
      if (seen.has(id))
        throw new PublicError('BAD_USER_INPUT', `The evidence id ${JSON.stringify(id)} is there twice.`);
      seen.add(id);
      const other = storedEvidence.get(id);
      if (!other || other.documentId === documentId) return true;
      if (!backed.has(other.argumentId)) throw idTaken(id);
      if (other.documentId !== undefined || other.argumentId !== statement.id || other.title !== title)
        throw conflict(id, other);
      notes.count('Evidence that was added through the API, left as it is');
      return false;
    });
    return evidence ? { ...statement, evidence } : statement;
  });
  const links = document.links.filter(({ fromId }) => !taken.has(fromId));
  return { ...document, statements: withOwnEvidence, links, notes: [...document.notes, ...notes.list()] };
}

/** A link may lead out of its file, to a statement that is stored and is not about to go. */
export async function assertNoDanglingLinks(
  reader: DebateReader,
  document: Document,
  { removedIds, addedLinks }: Plan,
): Promise<void> {
  const [inFile, removed] = [new Set(document.statements.map(({ id }) => id)), new Set(removedIds)];
  const outward = [
    ...addedLinks.filter(({ toId }) => !inFile.has(toId)),
    ...document.links.filter(({ toId }) => removed.has(toId)),
  ];
  const targets = await reader.findAll(outward.map(({ toId }) => toId));
  for (const id of removedIds) targets.delete(id);
  const dangling = outward.find(({ toId }) => !targets.has(toId));
  if (dangling) throw new PlacedError(dangling, danglingLink(dangling));
  for (const link of outward)
    assertPremiseFits(
      link,
      targets.get(link.toId)?.kind,
      `premise, from ${JSON.stringify(link.fromId)} to ${JSON.stringify(link.toId)},`,
    );
}

/** A statement that a moderator has merged away does not come back. Its links in the file are its survivor's. */
export async function withMergesKept(
  reader: DebateReader,
  document: Document,
  stored: StoredDocument,
): Promise<Document> {
  const ownIds = new Set(stored.statements.map(({ id }) => id));
  const namedIds = new Set([
    ...document.statements.map(({ id }) => id),
    ...document.links.map(({ toId }) => toId),
  ]);
  const survivors = await reader.survivorIds([...namedIds].filter((id) => !ownIds.has(id)));
  if (survivors.size === 0) return document;

  const statements = document.statements.filter(({ id }) => !survivors.has(id));
  const inFile = new Set(statements.map(({ id }) => id));
  const isMoved = (link: Document['links'][number]): boolean =>
    survivors.has(link.fromId) || survivors.has(link.toId);
  const moved = document.links
    .filter(isMoved)
    .map((link) => ({
      ...link,
      fromId: survivors.get(link.fromId) ?? link.fromId,
      toId: survivors.get(link.toId) ?? link.toId,
    }))
    .filter(({ fromId, toId }) => fromId !== toId && inFile.has(fromId));
  // The survivor's own links come last, and so win.
  const links = new Map(
    [...moved, ...document.links.filter((link) => !isMoved(link))].map((link) => [linkKey(link), link]),
  );
  const notes = new ImportNotes();
  notes.count(
    'Statements that were merged into others, left merged',
    document.statements.length - statements.length,
  );
  return {
    ...document,
    statements,
    links: [...links.values()],
    questions: document.questions.map((question) => ({
      ...question,
      optionIds: [...new Set(question.optionIds.map((id) => survivors.get(id) ?? id))],
    })),
    notes: [...document.notes, ...notes.list()],
  };
}
