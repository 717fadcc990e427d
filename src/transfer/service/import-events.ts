import type { Viewer } from '../../access/viewer.js';
import { atLine } from '../../common/errors.js';
import type { Write } from '../../neo4j/write.js';
import { saveMentioned } from '../../people/store/people.js';
import { appendNew, type Blame, checkEntries } from '../../trust/service/log.js';
import { appendClaims, claimsBy } from '../../trust/store/claims.js';
import { unretractedOfDocument } from '../../trust/store/events.js';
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

/** The log only grows: an import adds what it lacks, and neither edits nor removes. */
export async function importEvents(
  write: Write,
  documentId: string,
  file: EventFile,
  viewer: Viewer,
): Promise<Outcome> {
  const events = identifiedVerifications(file, documentId);
  const created =
    (await appendNew(write, events, { viewer, documentId, blame: blameLineOf(file.verifications) })) +
    (await importClaims(write, documentId, file));

  const tally = new Tally();
  const inFile = new Set(events.map(({ id }) => id));
  for (const id of await unretractedOfDocument(write, documentId)) {
    if (!inFile.has(id))
      tally.countNamed('Events that the file no longer has, which count until they are retracted', id);
  }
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
