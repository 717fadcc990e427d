// Deletes that can be undone. cypher/debate/deletions.cypher says how they are kept.

import { LIMITS } from '../../common/limits.js';
import type { List } from '../../common/paging.js';
import { DAY_MS } from '../../common/time.js';
import type { QueryRunner } from '../../db/database.js';
import { queriesIn } from '../../db/queries.js';
import { readValue, readValues, runForRows } from '../../db/rows.js';
import type { SpaceIdentity } from '../../db/space.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import type { Contribution, DebateEvent, DeletedStatement, Findings } from '../events.js';
import type { StatementKind } from '../model/records.js';
import { unsealReports } from './questions.js';
import { neighboursOf, prepareToDelete } from './statements.js';
import type { VisibilityFilter } from './visibility.js';

const cypher = queriesIn('debate/deletions', [
  'createDeletion',
  'gatherMembers',
  'keepRelationships',
  'hideNodes',
  'latestDeletion',
  'restorablePage',
  'restorableCount',
  'showNodes',
  'reviveRelationships',
  'reattachLog',
  'endDeletion',
  'clearSnapshots',
  'spacesWithExpired',
  'purgeSome',
]);

/** The delete that took a statement. */
export interface Deletion {
  sequence: number;
  actorId?: string;
  /** The statement that was named in it, and whether that bore on anything. */
  statementId: string;
  hadTargets: boolean;
  /** Of the statement that was looked up. It has only those of its targets that are still there. */
  kind: StatementKind;
  text: string;
  targets: { toId: string; premise?: boolean }[];
  /** All the ids that a restore takes again. */
  statementIds: string[];
  evidenceIds: string[];
}

function restorableSince(now: Date): Date {
  return new Date(now.getTime() - LIMITS.restoreDays * DAY_MS);
}

export async function setAside(
  tx: WriteTransaction,
  { actor, id, ids }: DebateEvent<'statementsDeleted'>,
): Promise<DeletedStatement[]> {
  const deleted = await prepareToDelete(tx, ids);
  const sequence = tx.nextSequence();
  await tx.run(cypher.createDeletion, { actorId: actor.id, statementId: id, sequence, at: tx.now });
  await runForRows(tx, cypher.gatherMembers, ids, { sequence });
  for (const query of [cypher.keepRelationships, cypher.hideNodes]) await tx.run(query, { sequence });
  return deleted;
}

export function latestDeletion(
  runner: QueryRunner,
  id: string,
  visibility: VisibilityFilter,
  now: Date,
): Promise<Deletion | undefined> {
  return readValue(runner, cypher.latestDeletion, { id, visibility, since: restorableSince(now) });
}

export interface Restorable {
  id: string;
  text: string;
  deletedAt: Date;
}

/** Whoever sees all that is held is a moderator, and may restore anyone's deletes. Others get their own. */
export function restorableList(
  runner: QueryRunner,
  visibility: VisibilityFilter,
  now: Date,
): List<Restorable, unknown> {
  const parameters = { visibility, since: restorableSince(now) };
  return {
    order: 'deleted',
    read: (window) => runner.run(cypher.restorablePage, { ...parameters, ...window }),
    count: () => readValue(runner, cypher.restorableCount, parameters),
  };
}

export async function restore(
  tx: WriteTransaction,
  sequence: number,
): Promise<Findings['statementsRestored']> {
  const ids = await readValues<string>(tx, cypher.showNodes, { sequence });
  const outdated = await tx.run<Contribution>(cypher.reviveRelationships, { sequence });
  await tx.run(cypher.reattachLog, { sequence, count: ids.length });
  await tx.run(cypher.endDeletion, { sequence });
  const restored = await neighboursOf(tx, ids);
  await unsealReports(tx, restored);
  return { restored, outdated };
}

/** Drops each person's expertise from their deleted contributions, from an instant on or from all. A restore takes it anew. */
export async function clearDeletedSnapshots(
  tx: WriteTransaction,
  people: readonly { personId: string; from?: Date }[],
): Promise<void> {
  await runForRows(tx, cypher.clearSnapshots, people);
}

export function spacesWithExpired(database: QueryRunner, now: Date): Promise<SpaceIdentity[]> {
  return readValues(database, cypher.spacesWithExpired, { since: restorableSince(now) });
}

/** Deletes for good some of what can no longer be restored, and tells whether there was any. */
export async function purgeSome(tx: WriteTransaction): Promise<boolean> {
  return Boolean(await readValue<number>(tx, cypher.purgeSome, { since: restorableSince(tx.now) }));
}
