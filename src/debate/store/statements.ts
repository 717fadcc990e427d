import { groupBy } from '../../common/collections.js';
import type { QueryRunner } from '../../db/database.js';
import { queriesIn } from '../../db/queries.js';
import { lookUp, readValue, runForRows } from '../../db/rows.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import type { StatementKind, StatementRecord } from '../model/records.js';
import type { Figures } from '../scoring/figures.js';
import type { LifecycleInfo } from '../scoring/lifecycle-info.js';
import { bequeathChanges } from './changes.js';
import { type Contribution, newDeeds } from './deeds.js';
import { movedFigures, withAgeing } from './figure-properties.js';
import {
  captionOf,
  contentProperties,
  type Properties,
  type StatementOrigin,
  type StoredStatement,
} from './nodes.js';
import { scoreMoves } from './score-history.js';
import type { VisibilityFilter } from './sight.js';
import { createTopics } from './topics.js';

const cypher = queriesIn('debate/statements', [
  'statementsById',
  'statementsByAnyId',
  'survivorIds',
  'reasonTexts',
  'createStatements',
  'updateStatements',
  'relabelStatements',
  'saveAuthors',
  'deleteStatements',
  'takenUp',
  'anyStatement',
]);

const LABELS: Record<StatementKind, string> = { BELIEF: 'Belief', ARGUMENT: 'Argument' };

export interface NewStatement {
  record: StatementRecord;
  origin: StatementOrigin;
  /** Given where they are known already, which saves reading the statement back to score it. */
  figures?: Figures;
  marks?: LifecycleInfo;
}

export function statementsById(
  runner: QueryRunner,
  ids: readonly string[],
): Promise<Map<string, StoredStatement>> {
  return lookUp(runner, cypher.statementsById, ids);
}

/** Like `statementsById`, but an id that was merged away gives the survivor. */
export function statementsByAnyId(
  runner: QueryRunner,
  ids: readonly string[],
): Promise<Map<string, StoredStatement>> {
  return lookUp(runner, cypher.statementsByAnyId, ids);
}

/** Has those of the ids that were merged away. */
export function survivorIds(runner: QueryRunner, ids: readonly string[]): Promise<Map<string, string>> {
  return lookUp(runner, cypher.survivorIds, ids);
}

export function reasonTexts(
  runner: QueryRunner,
  targetIds: readonly string[],
  visibility: VisibilityFilter,
): Promise<{ id: string; text: string }[]> {
  return runForRows(runner, cypher.reasonTexts, targetIds, { visibility });
}

/** Whether anyone but its author and the given person has replied to, voted on or reviewed each statement. */
export function takenUp(
  runner: QueryRunner,
  ids: readonly string[],
  personId: string,
): Promise<Map<string, boolean>> {
  return lookUp(runner, cypher.takenUp, ids, { personId });
}

export async function hasStatements(runner: QueryRunner): Promise<boolean> {
  return (await readValue(runner, cypher.anyStatement)) === true;
}

/** Ties statements that have no author yet to theirs. */
export async function saveAuthors(tx: WriteTransaction, records: readonly StatementRecord[]): Promise<void> {
  const authored = records.flatMap(({ id, authorId }) => (authorId ? { id, authorId } : []));
  await runForRows(tx, cypher.saveAuthors, authored);
  tx.alter(authored.map(({ id }) => id));
}

function unstamped(
  { id, kind, authorId, authorExpertise, createdAt }: StatementRecord,
  now: Date,
): Contribution | undefined {
  if (kind === 'BELIEF' || authorId === undefined || authorExpertise !== undefined) return undefined;
  return { kind, personId: authorId, argumentId: id, at: createdAt ?? now };
}

/** Creates the nodes and ties them to their authors and concepts, which must exist. What hangs on them is saved apart. */
export async function createStatements(
  tx: WriteTransaction,
  statements: readonly NewStatement[],
): Promise<void> {
  for (const [kind, ofKind] of groupBy(statements, ({ record }) => record.kind)) {
    const rows = ofKind.map(({ record, origin, figures, marks }) => ({
      id: record.id,
      kind,
      name: captionOf(record),
      ...contentProperties(record),
      createdAt: record.createdAt ?? tx.now,
      ...origin,
      ...(figures && movedFigures({}, withAgeing(figures, tx.now))),
      ...marks,
    }));
    await runForRows(tx, cypher.createStatements, rows, { label: LABELS[kind] });
  }
  const records = statements.map(({ record }) => record);
  tx.alter(records.map(({ id }) => id));
  await saveAuthors(tx, records);
  await createTopics(tx, records);
  newDeeds.post(
    tx,
    records.flatMap((record) => unstamped(record, tx.now) ?? []),
  );
  for (const { record, figures } of statements) {
    if (figures) tx.note([record.id]);
    else tx.touch([record.id]);
    if (figures?.kind === 'BELIEF') scoreMoves.post(tx, [{ beliefId: record.id, after: figures }]);
  }
}

/** Sets properties as they are given. It is for the caller to say what must be rescored. */
export async function setProperties(
  tx: WriteTransaction,
  rows: readonly (Properties & { id: string })[],
): Promise<void> {
  await runForRows(tx, cypher.updateStatements, rows);
  const ids = rows.map(({ id }) => id);
  tx.alter(ids);
  tx.note(ids);
}

export async function changeKinds(
  tx: WriteTransaction,
  changes: readonly Pick<StatementRecord, 'id' | 'kind'>[],
): Promise<void> {
  const rows = changes.map(({ id, kind }) => ({ id, label: LABELS[kind] }));
  const formerPremises = await runForRows<{ id: string }>(tx, cypher.relabelStatements, rows);
  tx.touch([...changes, ...formerPremises].map(({ id }) => id));
}

/** Deletes the statements with their links, evidence, votes and history. The log of their changes stays. */
export async function deleteStatements(tx: WriteTransaction, ids: readonly string[]): Promise<void> {
  await bequeathChanges(tx, ids);
  const rows = await runForRows<{ held?: true; reasonIds: string[]; targetIds: string[] }>(
    tx,
    cypher.deleteStatements,
    ids,
  );
  for (const { held, reasonIds, targetIds } of rows) {
    tx.alter(targetIds);
    tx.touch(held ? reasonIds : [...reasonIds, ...targetIds]);
  }
  tx.alter(ids);
  for (const id of ids) tx.touched.delete(id);
  tx.note(ids);
}
