import { badInput, notFound, PublicError } from '../../common/errors.js';
import type { Runner } from '../../neo4j/database.js';
import { evidenceById } from '../store/evidence.js';
import type { StoredArgument, StoredEvidence, StoredStatement } from '../store/nodes.js';
import { statementsById } from '../store/statements.js';

export async function existingStatement(runner: Runner, id: string): Promise<StoredStatement> {
  const statement = (await statementsById(runner, [id])).get(id);
  if (!statement) throw notFound('statement', id);
  return statement;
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

export async function existingArgument(runner: Runner, id: string, field?: string): Promise<StoredArgument> {
  const argument = asArgument((await statementsById(runner, [id])).get(id), id, field);
  if (argument instanceof PublicError) throw argument;
  return argument;
}

export async function existingEvidence(runner: Runner, id: string): Promise<StoredEvidence> {
  const evidence = (await evidenceById(runner, [id])).get(id);
  // An edit of its file can turn an argument into a belief. Its evidence then rests until it is turned back.
  if (!evidence || (await existingStatement(runner, evidence.argumentId)).kind === 'BELIEF')
    throw notFound('evidence', id);
  return evidence;
}
