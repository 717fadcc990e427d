// Writing statements, their links and their concepts. The people and concepts that they name must exist.

import { groupBy, required } from '../../common/collections.js';
import { queriesIn } from '../../db/queries.js';
import { runForRows } from '../../db/rows.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import type { DeletedStatement, Neighbours } from '../events.js';
import {
  flagsOf,
  type Link,
  type LinkRecord,
  type StatementKind,
  type StatementRecord,
} from '../model/records.js';
import { nearestSurvivors } from '../model/topology.js';
import { contentProperties, type StatementOrigin, type Update, wordingProperties } from '../nodes.js';
import type { Figures } from '../scoring/figures.js';
import type { LifecycleInfo } from '../scoring/lifecycle-info.js';
import { movedFigures, storedFiguresOf } from './figure-properties.js';
import { linksFrom } from './graph.js';
import { reparentLog } from './history.js';
import { sealReports } from './questions.js';

const cypher = {
  ...queriesIn('debate/statements', [
    'createStatements',
    'updateStatements',
    'relabelStatements',
    'saveAuthors',
    'neighbours',
    'deleteStatements',
    'clearTopics',
    'createTopics',
  ]),
  ...queriesIn('debate/links', ['createLinks', 'deleteLinks']),
};

const LABELS: Record<StatementKind, string> = { BELIEF: 'Belief', ARGUMENT: 'Argument' };

export interface NewStatement {
  record: StatementRecord;
  origin: StatementOrigin;
  /** Given where they are known already, which saves reading the statement back to score it. */
  figures?: Figures;
  lifecycleInfo?: LifecycleInfo;
}

/** Ties statements that have no author yet to theirs. */
export async function saveAuthors(tx: WriteTransaction, records: readonly StatementRecord[]): Promise<void> {
  await runForRows(
    tx,
    cypher.saveAuthors,
    records.flatMap(({ id, authorId }) => (authorId ? { id, authorId } : [])),
  );
}

type Topics = Pick<StatementRecord, 'id' | 'conceptIds'>;

/** Ties statements that are about nothing yet to their concepts, which must exist. */
async function createTopics(tx: WriteTransaction, statements: readonly Topics[]): Promise<void> {
  const rows = statements.flatMap(({ id, conceptIds = [] }) =>
    conceptIds.map((conceptId, position) => ({ id, conceptId, position: BigInt(position) })),
  );
  await runForRows(tx, cypher.createTopics, rows);
}

export async function replaceTopics(tx: WriteTransaction, statements: readonly Topics[]): Promise<void> {
  await runForRows(
    tx,
    cypher.clearTopics,
    statements.map(({ id }) => id),
  );
  await createTopics(tx, statements);
}

/** Creates the nodes and ties them to their authors and concepts. What hangs on them is saved apart. */
export async function createStatements(
  tx: WriteTransaction,
  statements: readonly NewStatement[],
): Promise<void> {
  for (const [kind, ofKind] of groupBy(statements, ({ record }) => record.kind)) {
    const rows = ofKind.map(({ record, origin, figures, lifecycleInfo }) => ({
      id: record.id,
      kind,
      ...wordingProperties(record),
      ...contentProperties(record),
      createdAt: record.createdAt ?? tx.now,
      ...origin,
      ...(figures && movedFigures({}, storedFiguresOf(figures, tx.now))),
      ...lifecycleInfo,
    }));
    await runForRows(tx, cypher.createStatements, rows, { label: LABELS[kind] });
  }
  const records = statements.map(({ record }) => record);
  await saveAuthors(tx, records);
  await createTopics(tx, records);
}

export async function setProperties(tx: WriteTransaction, updates: readonly Update[]): Promise<void> {
  await runForRows(tx, cypher.updateStatements, updates);
}

/** Returns the statements that were premises of those that are beliefs now. */
export async function changeKinds(
  tx: WriteTransaction,
  records: readonly StatementRecord[],
): Promise<string[]> {
  const rows = records.map(({ id, kind }) => ({ id, label: LABELS[kind] }));
  return (await runForRows<{ id: string }>(tx, cypher.relabelStatements, rows)).map(({ id }) => id);
}

export function neighboursOf(tx: WriteTransaction, ids: readonly string[]): Promise<Neighbours[]> {
  return runForRows(tx, cypher.neighbours, ids);
}

/** Sees to what outlasts the statements: the log of their changes, and the reports that quote them. */
export async function prepareToDelete(
  tx: WriteTransaction,
  ids: readonly string[],
): Promise<DeletedStatement[]> {
  const parentIds = nearestSurvivors(ids, await linksFrom(tx, ids));
  await reparentLog(tx, parentIds);
  const neighbours = await neighboursOf(tx, ids);
  await sealReports(tx, neighbours);
  return neighbours.map((row) => ({ ...row, newParentIds: required(parentIds, row.id) }));
}

/** Deletes the statements for good, with their links, evidence, votes and history. */
export async function deleteStatements(
  tx: WriteTransaction,
  ids: readonly string[],
): Promise<DeletedStatement[]> {
  const deleted = await prepareToDelete(tx, ids);
  await runForRows(tx, cypher.deleteStatements, ids);
  return deleted;
}

export async function createLinks(
  tx: WriteTransaction,
  links: readonly LinkRecord[],
  documentId?: string,
): Promise<void> {
  for (const [stance, alike] of groupBy(links, (link) => link.stance)) {
    const rows = alike.map((link) => ({
      ...flagsOf(link),
      fromId: link.fromId,
      toId: link.toId,
      authorId: link.authorId,
    }));
    await runForRows(tx, cypher.createLinks, rows, { stance, documentId });
  }
}

export async function deleteLinks(tx: WriteTransaction, links: readonly Link[]): Promise<void> {
  await runForRows(tx, cypher.deleteLinks, links);
}
