import type { List, Row, Window } from '../../common/paging.js';
import type { QueryRunner } from '../../db/database.js';
import { queriesIn } from '../../db/queries.js';
import { batchRead, lookUp, readValue, readValues, runForRows } from '../../db/rows.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import type { Person } from '../../people/store/people.js';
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
  'moveToDocument',
  'learnerPage',
  'learnerCount',
]);

export interface StoredVerification extends VerificationRecord {
  id: string;
  timestamp: Date;
  /** The document that may retract it, by no longer having it. */
  documentId?: string;
  retractedAt?: Date;
  retractionReason?: RetractionReason;
  retractorId?: string;
  /** Set if an import retracted it, because its document no longer had it. */
  replaced?: true;
  textErased?: true;
}

declare module '../../db/write-transaction.js' {
  interface DomainEvents {
    /** Whose trust has changed, and from which instant on. */
    trust: { type: 'trustChanged'; changes: { personId: string; from: Date }[] };
  }
}

type EventTuple = [id: string, conceptId: string, Modality, VerificationResult, at: number, sequence: number];

/** Each person's events that have not been retracted, in no order. */
export async function trustEvents(
  runner: QueryRunner,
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

export const verificationsById = batchRead<StoredVerification>(cypher.verificationsById);
export const verificationRows = batchRead<Row<StoredVerification>[], Window>(cypher.verificationPages);
export const verificationCounts = batchRead<number>(cypher.verificationCounts);

/** Their people and concepts must exist. */
export async function appendVerifications(
  tx: WriteTransaction,
  events: readonly (VerificationRecord & { id: string })[],
  documentId?: string,
): Promise<void> {
  const rows = events.map(({ personId, conceptId, timestamp = tx.now, ...fields }) => ({
    personId,
    conceptId,
    properties: {
      ...fields,
      name: `${fields.modality} ${fields.result}`.toLowerCase().replace('_', ':'),
      timestamp,
      sequence: tx.nextSequence(),
      documentId,
    },
  }));
  await runForRows(tx, cypher.appendVerifications, rows);
  const changes = rows.map(({ personId, properties }) => ({ personId, from: properties.timestamp }));
  await tx.emit({ type: 'trustChanged', changes });
}

export async function saveRetractions(
  tx: WriteTransaction,
  events: readonly StoredVerification[],
  { reason, retractorId, replaced }: { reason: RetractionReason; retractorId: string; replaced?: true },
): Promise<void> {
  await runForRows(
    tx,
    cypher.retract,
    events.map(({ id }) => id),
    { reason, retractorId, replaced, at: tx.now },
  );
  await tx.emit({
    type: 'trustChanged',
    changes: events.map(({ personId, timestamp }) => ({ personId, from: timestamp })),
  });
}

export async function eraseText(tx: WriteTransaction, id: string): Promise<void> {
  await tx.run(cypher.eraseText, { id });
}

export function unretractedOfDocument(runner: QueryRunner, documentId: string): Promise<string[]> {
  return readValues(runner, cypher.unretractedOfDocument, { documentId });
}

export async function moveToDocument(
  tx: WriteTransaction,
  ids: readonly string[],
  documentId: string,
): Promise<void> {
  await runForRows(tx, cypher.moveToDocument, ids, { documentId });
}

/** By name. Each of the patterns must match the name or the id. */
export function learnerList(runner: QueryRunner, patterns: readonly string[]): List<Person, unknown> {
  return {
    order: 'learners',
    keyType: 'string',
    read: (window) => runner.run(cypher.learnerPage, { patterns, ...window }),
    count: () => readValue(runner, cypher.learnerCount, { patterns }),
  };
}
