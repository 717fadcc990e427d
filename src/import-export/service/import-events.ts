import type { Viewer } from '../../access/viewer.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { ImportNotes } from '../../formats/import-notes.js';
import { saveActors, saveMentioned } from '../../people/store/people.js';
import { appendNew, type Blame, type NewVerification } from '../../trust/service/log.js';
import { ownEventsError } from '../../trust/service/privacy.js';
import { appendClaims, claimsBy } from '../../trust/store/claims.js';
import {
  moveToDocument,
  saveRetractions,
  type StoredVerification,
  unretractedOfDocument,
  verificationsById,
} from '../../trust/store/events.js';
import { identifiedClaims, identifiedVerifications } from '../core/event-identity.js';
import { type Placed, PlacedError, type PlacedEvents } from '../core/places.js';
import type { ImportResult } from '../core/report.js';
import { withConceptIds } from './event-topics.js';
import { noteNewPeople, unknownAmong } from './new-people.js';

function blameEntryOf(entries: readonly Placed<unknown>[]): Blame {
  return (index, error) => new PlacedError(entries[index]?.place, error);
}

/** Returns how many were new. */
async function importClaims(tx: WriteTransaction, documentId: string, file: PlacedEvents): Promise<number> {
  const claims = identifiedClaims(file, documentId);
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
    if (known.retractedAt) notes.count('Results that were retracted, and stay so');
    else if (!event.timestamp && !file.isMarkbook)
      notes.count('Rows without a date that this document had before, so not recorded again');
    if (file.verifications[index]?.value.id !== undefined) return event;
    if (!known.textErased && (known.context !== event.context || known.source !== event.source))
      notes.count('Rows that differ from a stored event only in context or source, so not recorded again');
    return { ...event, context: known.context, source: known.source };
  });
}

interface Import {
  tx: WriteTransaction;
  documentId: string;
  viewer: Viewer;
  /** Whether results that the document no longer has are retracted. */
  replace: boolean;
}

/** The file's events with their ids, and those of them that are stored. */
async function matchWithStored(
  { tx, documentId }: Import,
  file: PlacedEvents,
): Promise<{ events: NewVerification[]; stored: Map<string, StoredVerification> }> {
  // Each round passes over one more correction of the same mark.
  for (const replacedIds = new Set<string>(); ;) {
    const events = identifiedVerifications(file, documentId, replacedIds);
    const stored = await verificationsById(
      tx,
      events.map(({ id }) => id),
    );
    const replaced = [...stored.values()].filter(
      (event) => event.replaced && event.documentId === documentId && !replacedIds.has(event.id),
    );
    if (replaced.length === 0) return { events, stored };
    for (const { id } of replaced) replacedIds.add(id);
  }
}

/** A sheet that has grown may come under a new name, and that is the file in which its teacher corrects it next. */
async function takeOver(
  { tx, documentId }: Import,
  stored: Iterable<StoredVerification>,
  notes: ImportNotes,
): Promise<void> {
  const ids: string[] = [];
  for (const { id, documentId: other, retractedAt } of stored) {
    if (other === undefined || other === documentId || retractedAt) continue;
    notes.countNamed('Results that another document has too, and that are now corrected in this one', other);
    ids.push(id);
  }
  await moveToDocument(tx, ids, documentId);
}

/** Returns how many it retracted. */
async function dealWithDropped(
  { tx, documentId, viewer, replace }: Import,
  events: NewVerification[],
  notes: ImportNotes,
): Promise<number> {
  const inFile = new Set(events.map(({ id }) => id));
  const droppedIds = (await unretractedOfDocument(tx, documentId)).filter((id) => !inFile.has(id));
  const dropped = [...(await verificationsById(tx, droppedIds)).values()];
  for (const { id, personId, conceptId } of dropped) {
    const error = replace ? ownEventsError(viewer, personId) : undefined;
    if (error) throw error;
    if (replace)
      notes.countNamed(
        'Results that the file no longer has, retracted as corrections',
        `${personId} on ${conceptId}`,
      );
    else
      notes.countNamed(
        'Events that the file no longer has, which count until they are retracted',
        `${id} of ${personId} on ${conceptId}`,
      );
  }
  if (!replace || dropped.length === 0) return 0;
  const people = new Set(events.map(({ personId }) => personId));
  if (!dropped.some(({ personId }) => people.has(personId)))
    notes.count(
      'If this is another class, give it another document id, and import the earlier file again. People who have lost all its results',
      new Set(dropped.map(({ personId }) => personId)).size,
    );
  await saveActors(tx, viewer);
  await saveRetractions(tx, dropped, { reason: 'DATA_CORRECTION', retractorId: viewer.id, replaced: true });
  return dropped.length;
}

/** The log only grows: an import adds what it lacks, and at most retracts. */
export async function importEvents(request: Import, given: PlacedEvents): Promise<ImportResult> {
  const [{ tx, documentId, viewer }, notes] = [request, new ImportNotes()];
  const file = await withConceptIds(tx, given, viewer, notes);
  const newPersonIds = await unknownAmong(
    tx,
    [...file.verifications, ...file.claims].map(({ value }) => value.personId),
  );
  await noteNewPeople(tx, newPersonIds, notes);
  const { events: identified, stored } = await matchWithStored(request, file);
  const events = withStoredText(file, identified, stored, notes);
  const created =
    (await appendNew(tx, events, { viewer, documentId, blame: blameEntryOf(file.verifications) })) +
    (await importClaims(tx, documentId, file));
  notes.count(
    `${file.isMarkbook ? 'Marks' : 'Rows'} without a date, recorded as of now`,
    events.filter(({ id, timestamp }) => !timestamp && !stored.has(id)).length,
  );
  if (request.replace) await takeOver(request, stored.values(), notes);
  const removed = await dealWithDropped(request, events, notes);
  const unchanged = events.length + file.claims.length - created;
  return {
    format: file.format,
    created,
    updated: 0,
    removed,
    unchanged,
    notes: [...file.notes, ...notes.list()],
    newPersonIds,
  };
}
