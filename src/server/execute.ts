import {
  type DocumentNode,
  execute,
  type ExecutionResult,
  getOperationAST,
  type GraphQLError,
  locatedError,
  OperationTypeNode,
  subscribe,
} from 'graphql';
import type { Call } from '../api/call.js';
import type { Facilities } from '../app/facilities.js';
import { PublicError } from '../common/errors.js';
import { measure, refuseOversized } from './limits/measure.js';
import { schema } from './schema.js';

const QUERY_ATTEMPTS = 4;

export interface Context extends Facilities {
  call: Call;
}

/** A valid document, over either transport. */
export interface Operation {
  document: DocumentNode;
  operationName?: string | null;
  variableValues?: Record<string, unknown> | null;
  newContext: () => Context;
}

/** Whether the field may have failed because something was deleted between two of the query's reads. */
function mayBeTorn({ path, originalError }: GraphQLError): boolean {
  return (
    path !== undefined && (!(originalError instanceof PublicError) || originalError.code === 'NOT_FOUND')
  );
}

function refusalOf({ document, operationName, variableValues }: Operation): ExecutionResult | undefined {
  const operation = getOperationAST(document, operationName);
  try {
    if (operation) refuseOversized(measure(schema, document, operation, variableValues ?? undefined));
    return undefined;
  } catch (error) {
    return { errors: [locatedError(error, undefined)] };
  }
}

/** Reads take no lock, so a query that a write has overtaken is run again. It changes nothing, so that is safe. */
export async function executeOperation(given: Operation): Promise<ExecutionResult> {
  const { newContext, ...operation } = given;
  const type = getOperationAST(operation.document, operation.operationName)?.operation;
  if (type === OperationTypeNode.SUBSCRIPTION) {
    const refusal = new PublicError(
      'BAD_USER_INPUT',
      'A subscription cannot be sent over HTTP. Use a WebSocket, with graphql-ws.',
    );
    return { errors: [locatedError(refusal, undefined)] };
  }
  const refusal = refusalOf(given);
  if (refusal) return refusal;
  for (let attempt = 1; ; attempt++) {
    const result = await execute({ schema, ...operation, contextValue: newContext() });
    if (type !== OperationTypeNode.QUERY || attempt === QUERY_ATTEMPTS || !result.errors?.some(mayBeTorn))
      return result;
  }
}

export async function subscribeTo(
  given: Operation,
): Promise<AsyncIterable<ExecutionResult> | ExecutionResult> {
  const { newContext, ...operation } = given;
  // graphql-js throws, where it should answer, if the subscription's one field is skipped.
  const refuse = (error: unknown): ExecutionResult => ({ errors: [locatedError(error, undefined)] });
  return refusalOf(given) ?? subscribe({ schema, ...operation, contextValue: newContext() }).catch(refuse);
}
