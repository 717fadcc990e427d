import type { Row, Window } from '../../common/paging.js';
import type { Runner } from '../../neo4j/database.js';
import { Notices } from '../../neo4j/notices.js';
import { queriesIn } from '../../neo4j/queries.js';
import { lookUp, readValues, runForRows } from '../../neo4j/rows.js';
import type { Write } from '../../neo4j/write.js';
import type {
  Modality,
  RetractionReason,
  TrustEvent,
  VerificationRecord,
  VerificationResult,
} from '../core/events.js';

const cypher = queriesIn('trust/events', [
  'trustEvents',
  'verificationsById',
  'verificationPages',
  'verificationCounts',
  'appendVerifications',
  'retract',
  'eraseText',
  'unretractedOfDocument',
]);

export interface StoredVerification extends VerificationRecord {
  id: string;
  timestamp: Date;
  retractedAt?: Date;
  retractionReason?: RetractionReason;
  retractorId?: string;
  textErased?: true;
}

/** Whose trust a transaction has changed, and from which instant on. */
export const trustChanges = new Notices<{ personId: string; from: Date }>();

type EventTuple = [id: string, conceptId: string, Modality, VerificationResult, at: number, sequence: number];

/** Each person's events that have not been retracted, in no order. */
export async function trustEvents(
  runner: Runner,
  personIds: readonly string[],
): Promise<Map<string, TrustEvent[]>> {
  const tuples = await lookUp<EventTuple[]>(runner, cypher.trustEvents, personIds);
  const eventOf = ([id, conceptId, modality, result, at, sequence]: EventTuple): TrustEvent => ({
    id,
    conceptId,
    modality,
    result,
    at,
    sequence,
  });
  return new Map([...tuples].map(([personId, events]) => [personId, events.map(eventOf)]));
}

export function verificationsById(
  runner: Runner,
  ids: readonly string[],
): Promise<Map<string, StoredVerification>> {
  return lookUp(runner, cypher.verificationsById, ids);
}

export function verificationRows(
  runner: Runner,
  personIds: readonly string[],
  window: Window,
): Promise<Map<string, Row<StoredVerification>[]>> {
  return lookUp(runner, cypher.verificationPages, personIds, { ...window });
}

export function verificationCounts(
  runner: Runner,
  personIds: readonly string[],
): Promise<Map<string, number>> {
  return lookUp(runner, cypher.verificationCounts, personIds);
}

/** Their people and concepts must exist. */
export async function appendVerifications(
  write: Write,
  events: readonly (VerificationRecord & { id: string })[],
  documentId?: string,
): Promise<void> {
  const rows = events.map(({ personId, conceptId, timestamp = write.now, ...fields }) => ({
    personId,
    conceptId,
    properties: {
      ...fields,
      name: `${fields.modality} ${fields.result}`.toLowerCase().replace('_', ':'),
      timestamp,
      sequence: write.nextSequence(),
      documentId,
    },
  }));
  await runForRows(write, cypher.appendVerifications, rows);
  trustChanges.post(
    write,
    rows.map(({ personId, properties }) => ({ personId, from: properties.timestamp })),
  );
}

export async function saveRetraction(
  write: Write,
  { id, personId, timestamp }: StoredVerification,
  reason: RetractionReason,
  retractorId: string,
): Promise<void> {
  await write.run(cypher.retract, { id, reason, retractorId, at: write.now });
  trustChanges.post(write, [{ personId, from: timestamp }]);
}

export async function eraseText(write: Write, id: string): Promise<void> {
  await write.run(cypher.eraseText, { id });
}

export function unretractedOfDocument(runner: Runner, documentId: string): Promise<string[]> {
  return readValues(runner, cypher.unretractedOfDocument, { documentId });
}
