import type { Row, Window } from '../../common/paging.js';
import type { QueryRunner } from '../../db/database.js';
import { queriesIn } from '../../db/queries.js';
import { lookUp, readValue, runForRows } from '../../db/rows.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import type { EvidenceRecord } from '../model/records.js';
import type { EvidenceFigures } from '../scoring/intrinsic-figures.js';
import { movedFigures } from './figure-properties.js';
import { evidenceProperties, type Origin, type StoredEvidence } from './nodes.js';

const cypher = queriesIn('debate/evidence', [
  'evidenceById',
  'evidencePages',
  'evidenceCounts',
  'nextPosition',
  'saveEvidence',
  'deleteEvidence',
  'reviewedByOthers',
]);

export interface PlacedEvidence {
  id: string;
  argumentId: string;
  /** An argument's evidence is listed in this order. */
  position: number;
  record: EvidenceRecord;
  origin: Origin;
  /** Given where they are known already. */
  figures?: EvidenceFigures;
}

export function evidenceById(
  runner: QueryRunner,
  ids: readonly string[],
): Promise<Map<string, StoredEvidence>> {
  return lookUp(runner, cypher.evidenceById, ids);
}

export function evidenceRows(
  runner: QueryRunner,
  argumentIds: readonly string[],
  window: Window,
): Promise<Map<string, Row<StoredEvidence>[]>> {
  return lookUp(runner, cypher.evidencePages, argumentIds, { ...window });
}

export function evidenceCounts(
  runner: QueryRunner,
  argumentIds: readonly string[],
): Promise<Map<string, number>> {
  return lookUp(runner, cypher.evidenceCounts, argumentIds);
}

export async function nextPosition(runner: QueryRunner, argumentId: string): Promise<number> {
  return (await readValue<number>(runner, cypher.nextPosition, { argumentId })) ?? 0;
}

export async function reviewedByOthers(runner: QueryRunner, id: string, personId: string): Promise<boolean> {
  return (await readValue(runner, cypher.reviewedByOthers, { id, personId })) === true;
}

/** Creates or updates the nodes, whose authors must exist. Their reviews and ratings are saved apart. */
export async function saveEvidence(tx: WriteTransaction, evidence: readonly PlacedEvidence[]): Promise<void> {
  const rows = evidence.map(({ id, argumentId, position, record, origin, figures }) => ({
    id,
    argumentId,
    authorId: record.authorId,
    properties: {
      ...evidenceProperties(record),
      position: BigInt(position),
      ...origin,
      ...(figures && movedFigures({}, figures)),
    },
  }));
  await runForRows(tx, cypher.saveEvidence, rows);
}

export async function deleteEvidence(
  tx: WriteTransaction,
  evidence: readonly Pick<StoredEvidence, 'id' | 'argumentId'>[],
): Promise<void> {
  await runForRows(
    tx,
    cypher.deleteEvidence,
    evidence.map(({ id }) => id),
  );
  tx.touch(evidence.map(({ argumentId }) => argumentId));
}
