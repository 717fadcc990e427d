import type { Row, Window } from '../../common/paging.js';
import type { Runner } from '../../neo4j/database.js';
import { queriesIn } from '../../neo4j/queries.js';
import { lookUp, readValue, runForRows } from '../../neo4j/rows.js';
import type { Write } from '../../neo4j/write.js';
import type { EvidenceFigures } from '../core/appraisal.js';
import type { EvidenceRecord } from '../core/records.js';
import { movedFigures } from './figure-properties.js';
import { evidenceProperties, type Origin, type StoredEvidence } from './nodes.js';

const cypher = queriesIn('beliefs/evidence', [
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

export function evidenceById(runner: Runner, ids: readonly string[]): Promise<Map<string, StoredEvidence>> {
  return lookUp(runner, cypher.evidenceById, ids);
}

export function evidenceRows(
  runner: Runner,
  argumentIds: readonly string[],
  window: Window,
): Promise<Map<string, Row<StoredEvidence>[]>> {
  return lookUp(runner, cypher.evidencePages, argumentIds, { ...window });
}

export function evidenceCounts(runner: Runner, argumentIds: readonly string[]): Promise<Map<string, number>> {
  return lookUp(runner, cypher.evidenceCounts, argumentIds);
}

export async function nextPosition(runner: Runner, argumentId: string): Promise<number> {
  return (await readValue<number>(runner, cypher.nextPosition, { argumentId })) ?? 0;
}

export async function reviewedByOthers(runner: Runner, id: string, personId: string): Promise<boolean> {
  return (await readValue(runner, cypher.reviewedByOthers, { id, personId })) === true;
}

/** Creates or updates the nodes, whose authors must exist. Their reviews and ratings are saved apart. */
export async function saveEvidence(write: Write, evidence: readonly PlacedEvidence[]): Promise<void> {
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
  await runForRows(write, cypher.saveEvidence, rows);
}

export async function deleteEvidence(
  write: Write,
  evidence: readonly Pick<StoredEvidence, 'id' | 'argumentId'>[],
): Promise<void> {
  await runForRows(
    write,
    cypher.deleteEvidence,
    evidence.map(({ id }) => id),
  );
  write.touch(evidence.map(({ argumentId }) => argumentId));
}
