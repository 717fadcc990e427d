// What a write looks up. A statement that the viewer may not see does not exist, and one that was merged away
// is its survivor: go on with the id of what is returned.

import { may } from '../../access/permissions.js';
import type { Viewer } from '../../access/viewer.js';
import { badInput, notFound, PublicError } from '../../common/errors.js';
import type { QueryRunner } from '../../db/database.js';
import { evidenceById } from '../store/evidence.js';
import type { StoredArgument, StoredEvidence, StoredStatement } from '../store/nodes.js';
import { isVisible, type VisibilityFilter } from '../store/sight.js';
import { statementsByAnyId } from '../store/statements.js';

export function visibilityOf(viewer: Viewer | undefined): VisibilityFilter {
  return { personId: viewer?.id, includeHeld: may(viewer, 'moderate') };
}

export function ifVisible(
  viewer: Viewer | undefined,
  statement?: StoredStatement,
): StoredStatement | undefined {
  return statement && (!statement.held || isVisible(statement, visibilityOf(viewer))) ? statement : undefined;
}

async function visibleStatement(
  runner: QueryRunner,
  viewer: Viewer,
  id: string,
): Promise<StoredStatement | undefined> {
  return ifVisible(viewer, (await statementsByAnyId(runner, [id])).get(id));
}

export async function existingStatement(
  runner: QueryRunner,
  viewer: Viewer,
  id: string,
): Promise<StoredStatement> {
  return (await visibleStatement(runner, viewer, id)) ?? Promise.reject(notFound('statement', id));
}

/** The statement if it is an argument, and otherwise the error to give. */
export function asArgument(
  statement: StoredStatement | undefined,
  id: string,
  field = 'id',
): StoredArgument | PublicError {
  if (!statement) return notFound('argument', id);
  return statement.kind === 'ARGUMENT'
    ? statement
    : badInput(field, 'must name an argument, but names a belief');
}

export async function existingArgument(
  runner: QueryRunner,
  viewer: Viewer,
  id: string,
  field?: string,
): Promise<StoredArgument> {
  const argument = asArgument(await visibleStatement(runner, viewer, id), id, field);
  if (argument instanceof PublicError) throw argument;
  return argument;
}

export async function existingEvidence(
  runner: QueryRunner,
  viewer: Viewer,
  id: string,
): Promise<StoredEvidence> {
  const evidence = (await evidenceById(runner, [id])).get(id);
  // An edit of its file can turn an argument into a belief. Its evidence then rests until it is turned back.
  if (!evidence || (await visibleStatement(runner, viewer, evidence.argumentId))?.kind !== 'ARGUMENT')
    throw notFound('evidence', id);
  return evidence;
}
