import { isDeepStrictEqual } from 'node:util';
import type { QueryRunner } from '../../db/database.js';
import type { StatementChanges } from '../model/fields.js';
import type { Change } from '../store/changes.js';
import { contentOf, type StoredStatement } from '../store/nodes.js';
import { conceptIdsOf } from '../store/topics.js';

/** A statement as the API shows it, with nothing about its author or its hold. */
export function publicContent(statement: StoredStatement): Record<string, unknown> {
  const { authorExpertise, authored, held, holdReason, ...content } = contentOf(statement);
  if (statement.kind === 'BELIEF') return content;
  const { coherence, linkage, importance } = statement;
  return { ...content, coherence, linkage, importance };
}

export function deletionOf(statement: StoredStatement): Change {
  return { kind: 'DELETED', statementId: statement.id, before: publicContent(statement) };
}

/** Has the fields that differ, or no entry if none does. */
export async function editOf(
  runner: QueryRunner,
  statement: StoredStatement,
  changes: StatementChanges,
): Promise<Change[]> {
  const current = publicContent(statement);
  if ('conceptIds' in changes)
    current.conceptIds = (await conceptIdsOf(runner, [statement.id])).get(statement.id);
  const edited = Object.entries<unknown>(changes).filter(
    ([field, value]) => !isDeepStrictEqual(value, current[field]),
  );
  if (edited.length === 0) return [];
  const before = Object.fromEntries(edited.map(([field]) => [field, current[field] ?? null]));
  const after = Object.fromEntries(edited.map(([field, value]) => [field, value ?? null]));
  return [{ kind: 'EDITED', statementId: statement.id, before, after }];
}
