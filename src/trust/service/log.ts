import { randomUUID } from 'node:crypto';
import { authorize } from '../../access/permissions.js';
import type { Viewer } from '../../access/viewer.js';
import type { Call } from '../../api/call.js';
import { badInput, idTaken, notFound, PublicError } from '../../common/errors.js';
import { type Page, type PageRequest, readPage } from '../../common/paging.js';
import { id as anId, list, object, validate } from '../../common/validation.js';
import { fraction } from '../../concepts/core/fields.js';
import { requireConcepts } from '../../concepts/service/reading.js';
import { conceptsById } from '../../concepts/store/concepts.js';
import type { Write } from '../../neo4j/write.js';
import { saveActors, saveMentioned } from '../../people/store/people.js';
import type { ClaimRecord, RetractionReason, VerificationRecord } from '../core/events.js';
import { verificationInput } from '../core/fields.js';
import { appendClaims } from '../store/claims.js';
import * as store from '../store/events.js';
import { ownEventsRefusal, requireTrustAccess } from './privacy.js';

export type NewVerification = VerificationRecord & { id: string };

/** Says of an error which of the entries it is about. */
export type Blame = (index: number, error: PublicError) => PublicError;

/** Refuses an entry that is about an unknown concept or from the future. */
export async function checkEntries(
  write: Write,
  entries: readonly (VerificationRecord | ClaimRecord)[],
  blame: Blame,
): Promise<void> {
  const concepts = await conceptsById(write, [...new Set(entries.map(({ conceptId }) => conceptId))]);
  entries.forEach(({ conceptId, timestamp }, index) => {
    if (!concepts.has(conceptId)) throw blame(index, notFound('concept', conceptId));
    if (timestamp && timestamp > write.now)
      throw blame(
        index,
        badInput('timestamp', `must not be in the future, but is ${timestamp.toISOString()}`),
      );
  });
}

/** An event whose text was erased is still known again, so that it cannot come back. */
function isSame(given: VerificationRecord, known: Partial<store.StoredVerification>): boolean {
  const fields = ['personId', 'conceptId', 'modality', 'result'] as const;
  return (
    fields.every((field) => given[field] === known[field]) &&
    (known.textErased ?? (given.context === known.context && given.source === known.source)) &&
    (!given.timestamp || given.timestamp.getTime() === known.timestamp?.getTime())
  );
}

/** Appends the events that the log does not have yet, and returns how many those were. */
export async function appendNew(
  write: Write,
  events: readonly NewVerification[],
  { viewer, blame, documentId }: { viewer: Viewer; blame: Blame; documentId?: string },
): Promise<number> {
  await checkEntries(write, events, blame);
  const known = new Map<string, VerificationRecord>(
    await store.verificationsById(
      write,
      events.map(({ id }) => id),
    ),
  );
  const unknown = events.filter((event, index) => {
    const earlier = known.get(event.id);
    const refusal = ownEventsRefusal(viewer, event.personId);
    if (refusal) throw blame(index, refusal);
    if (earlier && !isSame(event, earlier)) throw blame(index, idTaken(event.id));
    if (!earlier) known.set(event.id, event);
    return !earlier;
  });
  await saveMentioned(
    write,
    [...new Set(unknown.map(({ personId }) => personId))].map((id) => ({ id })),
  );
  await store.appendVerifications(write, unknown, documentId);
  return unknown.length;
}

const blameInput: Blame = (index, { code, message, details }) =>
  new PublicError(code, `inputs[${index}]: ${message}`, { ...details, index });

/** Returns the ids of the events. */
export async function recordVerifications(call: Call, unchecked: unknown): Promise<string[]> {
  const viewer = authorize(call.viewer, 'recordVerifications');
  const events = validate(list(verificationInput), unchecked, 'inputs').map((input) => ({
    ...input,
    id: input.id ?? randomUUID(),
  }));
  await call.write((write) => appendNew(write, events, { viewer, blame: blameInput }));
  return events.map(({ id }) => id);
}

/** An event is retracted once. A later consent erasure still removes its text. */
export function retractVerification(call: Call, id: string, reason: RetractionReason): Promise<string> {
  const viewer = authorize(call.viewer, 'retractVerification');
  validate(anId, id, 'id');
  return call.write(async (write) => {
    const event = (await store.verificationsById(write, [id])).get(id);
    if (!event) throw notFound('event', id);
    const refusal = ownEventsRefusal(viewer, event.personId);
    if (refusal) throw refusal;
    if (reason === 'CONSENT_ERASURE') await store.eraseText(write, id);
    else if ((event.retractionReason ?? reason) !== reason)
      throw new PublicError(
        'CONFLICT',
        `This event has been retracted already, as ${event.retractionReason ?? ''}.`,
      );
    if (event.retractedAt) return id;
    await saveActors(write, viewer);
    await store.saveRetraction(write, event, reason, viewer.id);
    return id;
  });
}

const claimInput = object({ conceptId: anId, confidence: fraction });

/** Returns the person's id. */
export function assessSelf(call: Call, unchecked: unknown): Promise<string> {
  const viewer = authorize(call.viewer, 'assessSelf');
  const claim = validate(claimInput, unchecked);
  return call.write(async (write) => {
    await requireConcepts(write, [claim.conceptId]);
    await saveActors(write, viewer);
    await appendClaims(write, [{ ...claim, personId: viewer.id }]);
    return viewer.id;
  });
}

export function getVerification({ reader }: Call, id: string): Promise<store.StoredVerification> {
  return reader.require(store.verificationsById, id);
}

export function listVerifications(
  call: Call,
  personId: string,
  request: PageRequest,
): Promise<Page<store.StoredVerification>> {
  requireTrustAccess(call.viewer, personId);
  return readPage(request, {
    order: 'verifications',
    read: (window) => call.reader.load(store.verificationRows, personId, window),
    count: () => call.reader.load(store.verificationCounts, personId),
  });
}
