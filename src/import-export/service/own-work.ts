// A contributor's import stores what they could have stored through the API, and no more. This turns a file into such
// work, and own-changes.ts checks what it would change.

import { forbidden } from '../../access/permissions.js';
import type { Viewer } from '../../access/viewer.js';
import { groupBy } from '../../common/collections.js';
import { PublicError } from '../../common/errors.js';
import { reachable } from '../../common/graph.js';
import { caption } from '../../common/text.js';
import { withFiguresAsRatings } from '../../debate/commands/opinions.js';
import type { LinkRecord } from '../../debate/model/records.js';
import { downwards } from '../../debate/model/topology.js';
import type { Origin } from '../../debate/nodes.js';
import type { StoredDocument } from '../../debate/reader.js';
import { type Document, type DocumentStatement, linkKey } from '../../formats/document.js';
import { ImportNotes } from '../../formats/import-notes.js';

const LEFT_OUT = "left out, since only a moderator's import may give them";

export function assertMayImport(
  viewer: Viewer,
  documentId: string,
  stored: readonly (Origin & { authorId?: string })[],
): void {
  if (viewer.roles.includes('agent'))
    throw forbidden('An agent may not import, since each of its arguments needs a receipt.');
  if (stored.some(({ contributed, authorId }) => !contributed || authorId !== viewer.id))
    throw forbidden(
      `The document ${JSON.stringify(documentId)} is another person's. Give yours another documentId.`,
    );
}

function ownStatement(
  viewer: Viewer,
  statement: DocumentStatement,
  newConceptIds: ReadonlySet<string>,
  notes: ImportNotes,
): DocumentStatement {
  const {
    votes = [],
    ratings = [],
    authorId,
    authorExpertise,
    authored,
    byAgent,
    createdAt,
    held,
    holdReason,
    ...given
  } = statement;
  const sources = given.evidence ?? [];
  const opinions = sources.flatMap((item) => [...(item.reviews ?? []), ...(item.ratings ?? [])]);
  notes.count(`Votes, ratings and reviews, ${LEFT_OUT}`, votes.length + ratings.length + opinions.length);
  notes.count(
    `Other authors and their expertise, ${LEFT_OUT}`,
    Number((authorId ?? viewer.id) !== viewer.id || authorExpertise !== undefined),
  );
  notes.count(`Dates of statements, ${LEFT_OUT}`, Number(createdAt !== undefined));
  notes.count(`Holds, ${LEFT_OUT}`, Number(held === true));
  return {
    ...withFiguresAsRatings(viewer, given),
    ...(given.conceptIds && { conceptIds: given.conceptIds.filter((id) => !newConceptIds.has(id)) }),
    ...(given.evidence && {
      evidence: sources.map(({ reviews, ...item }) => withFiguresAsRatings(viewer, item)),
    }),
  };
}

/**
 * As through the API, an argument has one confirmed link, the one that it was written with, and every further link waits
 * for a moderator. That one is its shortest way to a belief. A link that is stored keeps its state.
 */
function ownLinks(
  viewer: Viewer,
  { statements, links }: Document,
  stored: StoredDocument,
  takenUpIds: ReadonlySet<string>,
): LinkRecord[] {
  const argumentIds = new Set(statements.filter(({ kind }) => kind === 'ARGUMENT').map(({ id }) => id));
  const anchored = reachable(
    links.map(({ toId }) => toId).filter((id) => !argumentIds.has(id)),
    downwards(links),
  );
  const orphan = statements.find(({ id }) => argumentIds.has(id) && !anchored.has(id));
  if (orphan)
    throw new PublicError(
      'BAD_USER_INPUT',
      `The argument “${caption(orphan.text)}” reaches no belief. Say what it bears on.`,
    );

  const [inFile, storedLinks] = [
    new Set(links.map(linkKey)),
    new Map(stored.links.map((link) => [linkKey(link), link])),
  ];
  const staying = stored.links.filter((link) => link.documentId === undefined || inFile.has(linkKey(link)));
  const placedIds = new Set([
    ...takenUpIds,
    ...staying.filter(({ unconfirmed }) => !unconfirmed).map(({ fromId }) => fromId),
  ]);
  const [firstLinks, newLinksTo] = [
    new Set<LinkRecord>(),
    groupBy(
      links.filter((link) => !storedLinks.has(linkKey(link))),
      ({ toId }) => toId,
    ),
  ];
  for (const link of [...anchored].flatMap((id) => newLinksTo.get(id) ?? [])) {
    if (argumentIds.has(link.fromId) && !placedIds.has(link.fromId)) firstLinks.add(link);
    placedIds.add(link.fromId);
  }
  const isConfirmed = (link: LinkRecord): boolean => {
    const known = storedLinks.get(linkKey(link));
    if (!known) return firstLinks.has(link);
    // One that a moderator has made again belongs to no document.
    return !known.unconfirmed && (argumentIds.has(link.fromId) || known.documentId === undefined);
  };
  return links.map((link) => ({ ...link, authorId: viewer.id, unconfirmed: !isConfirmed(link) }));
}

/** `takenUpIds` are those of the stored statements that others have built on, and `newConceptIds` the concepts that only the file has. */
export function asOwnWork(
  viewer: Viewer,
  document: Document,
  stored: StoredDocument,
  { takenUpIds, newConceptIds }: Record<'takenUpIds' | 'newConceptIds', ReadonlySet<string>>,
): Document {
  const notes = new ImportNotes();
  const statements = document.statements.map((statement) =>
    ownStatement(viewer, statement, newConceptIds, notes),
  );
  const links = ownLinks(viewer, document, stored, takenUpIds);
  const questions = document.questions.map(({ id, text, optionIds, decisions = [] }) => {
    notes.count(`Decisions, ${LEFT_OUT}`, decisions.length);
    return { id, text, optionIds, authorId: viewer.id };
  });
  notes.count(`New concepts, ${LEFT_OUT}`, newConceptIds.size);
  notes.count(
    'Links that reuse a statement, unconfirmed until a moderator makes them again',
    links.filter(({ unconfirmed }) => unconfirmed).length,
  );
  return {
    ...document,
    statements,
    links,
    questions,
    people: [],
    concepts: [],
    notes: [...document.notes, ...notes.list()],
  };
}
