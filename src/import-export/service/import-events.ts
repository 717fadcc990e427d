import type { Viewer } from '../../access/viewer.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { ImportNotes } from '../../formats/import-notes.js';
import { saveMentioned } from '../../people/store/people.js';
import { appendNew, type Blame, assertValidEntries, type NewVerification } from '../../trust/service/log.js';
import { appendClaims, claimsBy } from '../../trust/store/claims.js';
import {
  type StoredVerification,
  unretractedOfDocument,
  verificationsById,
} from '../../trust/store/events.js';
import { identifiedClaims, identifiedVerifications } from '../core/event-identity.js';
import { type Placed, PlacedError, type PlacedEvents } from '../core/places.js';
import type { ImportResult } from '../core/report.js';

function blameEntryOf(entries: readonly Placed<unknown>[]): Blame {
  return (index, error) => new PlacedError(entries[index]?.place, error);
}

/** Returns how many were new. */
async function importClaims(tx: WriteTransaction, documentId: string, file: PlacedEvents): Promise<number> {
  const claims = identifiedClaims(file, documentId);
  await assertValidEntries(tx, claims, blameEntryOf(file.claims));
  const personIds = [...new Set(claims.map(({ personId }) => personId))];
  const known = new Set([...(await claimsBy(tx, personIds)).values()].flat().map(({ id }) => id));
  const unknown = claims.filter(({ id }) => !known.has(id));
  await saveMentioned(
    tx,
    personIds.map((id) => ({ id })),
  );
  await appendClaims(tx, unknown);
  return unknown.length;
}

/** A row that has no id of its own and differs from its stored event only in its comments is that event. */
function withStoredText(
  file: PlacedEvents,
  events: NewVerification[],
  stored: Map<string, StoredVerification>,
  notes: ImportNotes,
): NewVerification[] {
  return events.map((event, index) => {
    const known = stored.get(event.id);
    if (!known) return event;
    if (!event.timestamp)
      notes.count('Rows without a date that this document had before, so not recorded again');
    if (file.verifications[index]?.value.id !== undefined) return event;
    if (!known.textErased && (known.context !== event.context || known.source !== event.source))
      notes.count('Rows that differ from a stored event only in context or source, so not recorded again');
    return { ...event, context: known.context, source: known.source };
  });
}

async function countDropped(
  tx: WriteTransaction,
  documentId: string,
  events: NewVerification[],
  notes: ImportNotes,
): Promise<void> {
  const inFile = new Set(events.map(({ id }) => id));
  const droppedIds = (await unretractedOfDocument(tx, documentId)).filter((id) => !inFile.has(id));
  for (const { id, personId, conceptId } of (await verificationsById(tx, droppedIds)).values())
    notes.countNamed(
      'Events that the file no longer has, which count until they are retracted',
      `${id} of ${personId} on ${conceptId}`,
    );
}

/** The log only grows: an import adds what it lacks, and neither edits nor removes. */
export async function importEvents(
  tx: WriteTransaction,
  documentId: string,
  file: PlacedEvents,
  viewer: Viewer,
): Promise<ImportResult> {
  const notes = new ImportNotes();
  const identified = identifiedVerifications(file, documentId);
  const stored = await verificationsById(
    tx,
    identified.map(({ id }) => id),
  );
  const events = withStoredText(file, identified, stored, notes);
  const created =
    (await appendNew(tx, events, { viewer, documentId, blame: blameEntryOf(file.verifications) })) +
    (await importClaims(tx, documentId, file));
  notes.count(
    'Rows without a date, recorded as of now',
    events.filter(({ id, timestamp }) => !timestamp && !stored.has(id)).length,
  );
  await countDropped(tx, documentId, events, notes);
  const unchanged = events.length + file.claims.length - created;
  return {
    format: file.format,
    created,
    updated: 0,
    removed: 0,
    unchanged,
    notes: [...file.notes, ...notes.list()],
  };
}
