import type { Viewer } from '../../access/viewer.js';
import { atLine } from '../../common/errors.js';
import type { Write } from '../../neo4j/write.js';
import { saveMentioned } from '../../people/store/people.js';
import { appendNew, type Blame, checkEntries, type NewVerification } from '../../trust/service/log.js';
import { appendClaims, claimsBy } from '../../trust/store/claims.js';
import {
  type StoredVerification,
  unretractedOfDocument,
  verificationsById,
} from '../../trust/store/events.js';
import { identifiedClaims, identifiedVerifications } from '../core/event-identity.js';
import type { EventFile, Located } from '../core/learning-file.js';
import type { Outcome } from '../core/report.js';
import { Tally } from '../core/tally.js';

function blameLineOf(entries: readonly Located<unknown>[]): Blame {
  return (index, error) => atLine(entries[index]?.line(), error);
}

/** Returns how many were new. */
async function importClaims(write: Write, documentId: string, file: EventFile): Promise<number> {
  const claims = identifiedClaims(file, documentId);
  await checkEntries(write, claims, blameLineOf(file.claims));
  const personIds = [...new Set(claims.map(({ personId }) => personId))];
  const known = new Set([...(await claimsBy(write, personIds)).values()].flat().map(({ id }) => id));
  const unknown = claims.filter(({ id }) => !known.has(id));
  await saveMentioned(
    write,
    personIds.map((id) => ({ id })),
  );
  await appendClaims(write, unknown);
  return unknown.length;
}

/** A row that has no id of its own and differs from its stored event only in its comments is that event. */
function withStoredText(
  file: EventFile,
  events: NewVerification[],
  stored: Map<string, StoredVerification>,
  tally: Tally,
): NewVerification[] {
  return events.map((event, index) => {
    const known = stored.get(event.id);
    if (!known) return event;
    if (!event.timestamp)
      tally.count('Rows without a date that this document had before, so not recorded again');
    if (file.verifications[index]?.value.id !== undefined) return event;
    if (!known.textErased && (known.context !== event.context || known.source !== event.source))
      tally.count('Rows that differ from a stored event only in context or source, so not recorded again');
    return { ...event, context: known.context, source: known.source };
  });
}

async function countDropped(
  write: Write,
  documentId: string,
  events: NewVerification[],
  tally: Tally,
): Promise<void> {
  const inFile = new Set(events.map(({ id }) => id));
  const droppedIds = (await unretractedOfDocument(write, documentId)).filter((id) => !inFile.has(id));
  for (const { id, personId, conceptId } of (await verificationsById(write, droppedIds)).values())
    tally.countNamed(
      'Events that the file no longer has, which count until they are retracted',
      `${id} of ${personId} on ${conceptId}`,
    );
}

/** The log only grows: an import adds what it lacks, and neither edits nor removes. */
export async function importEvents(
  write: Write,
  documentId: string,
  file: EventFile,
  viewer: Viewer,
): Promise<Outcome> {
  const tally = new Tally();
  const identified = identifiedVerifications(file, documentId);
  const stored = await verificationsById(
    write,
    identified.map(({ id }) => id),
  );
  const events = withStoredText(file, identified, stored, tally);
  const created =
    (await appendNew(write, events, { viewer, documentId, blame: blameLineOf(file.verifications) })) +
    (await importClaims(write, documentId, file));
  tally.count(
    'Rows without a date, recorded as of now',
    events.filter(({ id, timestamp }) => !timestamp && !stored.has(id)).length,
  );
  await countDropped(write, documentId, events, tally);
  const unchanged = events.length + file.claims.length - created;
  return {
    format: file.format,
    created,
    updated: 0,
    removed: 0,
    unchanged,
    notes: [...file.notes, ...tally.notes()],
  };
}
