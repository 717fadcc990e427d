import { groupBy } from '../../common/collections.js';
import type { Runner } from '../../neo4j/database.js';
import { queriesIn } from '../../neo4j/queries.js';
import { lookUp, readValue, runForRows } from '../../neo4j/rows.js';
import type { Write } from '../../neo4j/write.js';
import type { Figures } from '../core/figures.js';
import type { LifecycleMarks } from '../core/lifecycle-marks.js';
import type { StatementKind, StatementRecord } from '../core/records.js';
import { bequeathChanges } from './changes.js';
import { type Deed, newDeeds } from './deeds.js';
import { movedFigures, withAgeing } from './figure-properties.js';
import {
  captionOf,
  contentProperties,
  type Properties,
  type StatementOrigin,
  type StoredStatement,
} from './nodes.js';
import { scoreMoves } from './score-history.js';
import type { Sight } from './sight.js';
import { createTopics } from './topics.js';

const cypher = queriesIn('beliefs/statements', [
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
  marks?: LifecycleMarks;
}

export function statementsById(
  runner: Runner,
  ids: readonly string[],
): Promise<Map<string, StoredStatement>> {
  return lookUp(runner, cypher.statementsById, ids);
}

/** Like `statementsById`, but an id that was merged away gives the survivor. */
export function statementsByAnyId(
  runner: Runner,
  ids: readonly string[],
): Promise<Map<string, StoredStatement>> {
  return lookUp(runner, cypher.statementsByAnyId, ids);
}

/** Has those of the ids that were merged away. */
export function survivorIds(runner: Runner, ids: readonly string[]): Promise<Map<string, string>> {
  return lookUp(runner, cypher.survivorIds, ids);
}

export function reasonTexts(
  runner: Runner,
  targetIds: readonly string[],
  sight: Sight,
): Promise<{ id: string; text: string }[]> {
  return runForRows(runner, cypher.reasonTexts, targetIds, { sight });
}

/** Whether anyone but its author and the given person has replied to, voted on or reviewed each statement. */
export function takenUp(
  runner: Runner,
  ids: readonly string[],
  personId: string,
): Promise<Map<string, boolean>> {
  return lookUp(runner, cypher.takenUp, ids, { personId });
}

export async function hasStatements(runner: Runner): Promise<boolean> {
  return (await readValue(runner, cypher.anyStatement)) === true;
}

/** Ties statements that have no author yet to theirs. */
export async function saveAuthors(write: Write, records: readonly StatementRecord[]): Promise<void> {
  const authored = records.flatMap(({ id, authorId }) => (authorId ? { id, authorId } : []));
  await runForRows(write, cypher.saveAuthors, authored);
  write.alter(authored.map(({ id }) => id));
}

function unstamped(
  { id, kind, authorId, authorExpertise, createdAt }: StatementRecord,
  now: Date,
): Deed | undefined {
  if (kind === 'BELIEF' || authorId === undefined || authorExpertise !== undefined) return undefined;
  return { kind, personId: authorId, argumentId: id, at: createdAt ?? now };
}

/** Creates the nodes and ties them to their authors and concepts, which must exist. What hangs on them is saved apart. */
export async function createStatements(write: Write, statements: readonly NewStatement[]): Promise<void> {
  for (const [kind, ofKind] of groupBy(statements, ({ record }) => record.kind)) {
    const rows = ofKind.map(({ record, origin, figures, marks }) => ({
      id: record.id,
      kind,
      name: captionOf(record),
      ...contentProperties(record),
      createdAt: record.createdAt ?? write.now,
      ...origin,
      ...(figures && movedFigures({}, withAgeing(figures, write.now))),
      ...marks,
    }));
    await runForRows(write, cypher.createStatements, rows, { label: LABELS[kind] });
  }
  const records = statements.map(({ record }) => record);
  write.alter(records.map(({ id }) => id));
  await saveAuthors(write, records);
  await createTopics(write, records);
  newDeeds.post(
    write,
    records.flatMap((record) => unstamped(record, write.now) ?? []),
  );
  for (const { record, figures } of statements) {
    if (figures) write.note([record.id]);
    else write.touch([record.id]);
    if (figures?.kind === 'BELIEF') scoreMoves.post(write, [{ beliefId: record.id, after: figures }]);
  }
}

/** Sets properties as they are given. It is for the caller to say what must be rescored. */
export async function setProperties(
  write: Write,
  rows: readonly (Properties & { id: string })[],
): Promise<void> {
  await runForRows(write, cypher.updateStatements, rows);
  const ids = rows.map(({ id }) => id);
  write.alter(ids);
  write.note(ids);
}

export async function changeKinds(
  write: Write,
  changes: readonly Pick<StatementRecord, 'id' | 'kind'>[],
): Promise<void> {
  const rows = changes.map(({ id, kind }) => ({ id, label: LABELS[kind] }));
  const formerPremises = await runForRows<{ id: string }>(write, cypher.relabelStatements, rows);
  write.touch([...changes, ...formerPremises].map(({ id }) => id));
}

/** Deletes the statements with their links, evidence, votes and history. The log of their changes stays. */
export async function deleteStatements(write: Write, ids: readonly string[]): Promise<void> {
  await bequeathChanges(write, ids);
  const rows = await runForRows<{ held?: true; reasonIds: string[]; targetIds: string[] }>(
    write,
    cypher.deleteStatements,
    ids,
  );
  for (const { held, reasonIds, targetIds } of rows) {
    write.alter(targetIds);
    write.touch(held ? reasonIds : [...reasonIds, ...targetIds]);
  }
  write.alter(ids);
  for (const id of ids) write.touched.delete(id);
  write.note(ids);
}
