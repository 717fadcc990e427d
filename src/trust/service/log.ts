import { randomUUID } from 'node:crypto';
import { assertTakesPart, authorize } from '../../access/permissions.js';
import type { Viewer } from '../../access/viewer.js';
import type { RequestContext } from '../../api/request-context.js';
import { badInput, idTaken, notFound, PublicError } from '../../common/errors.js';
import { type Page, type PageRequest, readPage } from '../../common/paging.js';
import { id as anId, list, object, oneOf, searchText, validate } from '../../common/validation.js';
import { wordPattern } from '../../common/word-pattern.js';
import { type ConceptRecord, fraction } from '../../concepts/core/records.js';
import { requireConcepts, searchConcepts } from '../../concepts/service/lookup.js';
import { conceptsById } from '../../concepts/store/concepts.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { type Person, saveActors, saveMentioned } from '../../people/store/people.js';
import {
  RETRACTION_REASONS,
  type RetractionReason,
  verificationInput,
  type VerificationRecord,
} from '../core/events.js';
import { appendClaims } from '../store/claims.js';
import * as store from '../store/events.js';
import { ownEventsError, assertTrustAccess } from './privacy.js';

export type NewVerification = VerificationRecord & { id: string };

/** Says of an error which of the entries it is about. */
export type Blame = (index: number, error: PublicError) => PublicError;

export function futureError({ timestamp }: { timestamp?: Date }, now: Date): PublicError | undefined {
  return timestamp && timestamp > now
    ? badInput('timestamp', `must not be in the future, but is ${timestamp.toISOString()}`)
    : undefined;
}

/** Refuses an event that is about an unknown concept or from the future. */
async function assertValidEvents(
  tx: WriteTransaction,
  events: readonly VerificationRecord[],
  blame: Blame,
): Promise<void> {
  const concepts = await conceptsById(tx, [...new Set(events.map(({ conceptId }) => conceptId))]);
  events.forEach((event, index) => {
    const error = concepts.has(event.conceptId)
      ? futureError(event, tx.now)
      : notFound('concept', event.conceptId);
    if (error) throw blame(index, error);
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
  tx: WriteTransaction,
  events: readonly NewVerification[],
  { viewer, blame, documentId }: { viewer: Viewer; blame: Blame; documentId?: string },
): Promise<number> {
  await assertValidEvents(tx, events, blame);
  const known = new Map<string, VerificationRecord>(
    await store.verificationsById(
      tx,
      events.map(({ id }) => id),
    ),
  );
  const unknown = events.filter((event, index) => {
    const earlier = known.get(event.id);
    const error = ownEventsError(viewer, event.personId);
    if (error) throw blame(index, error);
    if (earlier && !isSame(event, earlier)) throw blame(index, idTaken(event.id));
    if (!earlier) known.set(event.id, event);
    return !earlier;
  });
  await saveMentioned(
    tx,
    [...new Set(unknown.map(({ personId }) => personId))].map((id) => ({ id })),
  );
  await store.appendVerifications(tx, unknown, documentId);
  return unknown.length;
}

const blameInput: Blame = (index, { code, message, details }) =>
  new PublicError(code, `inputs[${index}]: ${message}`, { ...details, index });

/** Returns the ids of the events. */
export async function recordVerifications(context: RequestContext, unchecked: unknown): Promise<string[]> {
  const viewer = authorize(context.viewer, 'recordVerifications');
  const events = validate(list(verificationInput), unchecked, 'inputs').map((input) => ({
    ...input,
    id: input.id ?? randomUUID(),
  }));
  await context.write((tx) => appendNew(tx, events, { viewer, blame: blameInput }));
  return events.map(({ id }) => id);
}

/** An event is retracted once. A later consent erasure still removes its text. */
export function retractVerification(
  context: RequestContext,
  id: string,
  reason: RetractionReason,
): Promise<string> {
  const viewer = authorize(context.viewer, 'retractVerification');
  validate(anId, id, 'id');
  validate(oneOf(RETRACTION_REASONS), reason, 'reason');
  return context.write(async (tx) => {
    const event = (await store.verificationsById(tx, [id])).get(id);
    if (!event) throw notFound('event', id);
    const error = ownEventsError(viewer, event.personId);
    if (error) throw error;
    if (reason === 'CONSENT_ERASURE') await store.eraseText(tx, id);
    else if ((event.retractionReason ?? reason) !== reason)
      throw new PublicError(
        'CONFLICT',
        `This event has been retracted already, as ${event.retractionReason ?? ''}.`,
      );
    if (event.retractedAt) return id;
    await saveActors(tx, viewer);
    await store.saveRetractions(tx, [event], { reason, retractorId: viewer.id });
    return id;
  });
}

const claimInput = object({ conceptId: anId, confidence: fraction });

/** Returns the person's id. */
export function assessSelf(context: RequestContext, unchecked: unknown): Promise<string> {
  const viewer = authorize(context.viewer, 'assessSelf');
  assertTakesPart(viewer, 'assessSelf');
  const claim = validate(claimInput, unchecked);
  return context.write(async (tx) => {
    await requireConcepts(tx, [claim.conceptId]);
    await saveActors(tx, viewer);
    await appendClaims(tx, [{ ...claim, personId: viewer.id }]);
    return viewer.id;
  });
}

export function getVerification({ view }: RequestContext, id: string): Promise<store.StoredVerification> {
  return view.require(store.verificationsById, id);
}

export function listVerifications(
  context: RequestContext,
  personId: string,
  request: PageRequest,
): Promise<Page<store.StoredVerification>> {
  assertTrustAccess(context.viewer, personId);
  return readPage(request, {
    order: 'verifications',
    read: (window) => context.view.load(store.verificationRows, personId, window),
    count: () => context.view.load(store.verificationCounts, personId),
  });
}

export function listLearners(
  { viewer, view }: RequestContext,
  search: string,
  request: PageRequest,
): Promise<Page<Person>> {
  authorize(viewer, 'learners');
  const words = validate(searchText, search, 'search').match(/\S+/g) ?? [];
  return readPage(request, store.learnerList(view, words.map(wordPattern)));
}

export function listAssessedConcepts(
  context: RequestContext,
  search: string,
  request: PageRequest,
): Promise<Page<ConceptRecord>> {
  authorize(context.viewer, 'assessedConcepts');
  return searchConcepts(context, search, request, { assessed: true });
}
