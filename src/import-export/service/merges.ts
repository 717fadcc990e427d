import type { QueryRunner } from '../../db/database.js';
import { survivorIds } from '../../debate/store/statements.js';
import { type Document, linkKey } from '../../formats/document.js';
import { ImportNotes } from '../../formats/import-notes.js';
import type { StoredDocument } from '../core/plan.js';

/** A statement that a moderator has merged away does not come back. Its links in the file are its survivor's. */
export async function withMergesKept(
  runner: QueryRunner,
  document: Document,
  stored: StoredDocument,
): Promise<Document> {
  const ownIds = new Set(stored.statements.map(({ id }) => id));
  const namedIds = new Set([
    ...document.statements.map(({ id }) => id),
    ...document.links.map(({ toId }) => toId),
  ]);
  const survivors = await survivorIds(
    runner,
    [...namedIds].filter((id) => !ownIds.has(id)),
  );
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
  const tally = new ImportNotes();
  tally.count(
    'Statements that were merged into others, left merged',
    document.statements.length - statements.length,
  );
  return {
    ...document,
    statements,
    links: [...links.values()],
    notes: [...document.notes, ...tally.notes()],
  };
}
