import {
  type DocumentNode,
  execute,
  type ExecutionResult,
  getOperationAST,
  GraphQLError,
  OperationTypeNode,
} from 'graphql';
import type { Call } from '../api/call.js';
import type { Facilities } from '../app/facilities.js';
import { PublicError } from '../common/errors.js';
import { schema } from './schema.js';

const QUERY_ATTEMPTS = 4;

export interface Context extends Facilities {
  call: Call;
}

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

/** Reads take no lock, so a query that a write has overtaken is run again. It changes nothing, so that is safe. */
export async function executeOperation({ newContext, ...operation }: Operation): Promise<ExecutionResult> {
  const type = getOperationAST(operation.document, operation.operationName)?.operation;
  if (type === OperationTypeNode.SUBSCRIPTION) {
    const refusal = new PublicError(
      'BAD_USER_INPUT',
      'A subscription cannot be sent over HTTP. Use a WebSocket, with graphql-ws.',
    );
    return {
      errors: [
        new GraphQLError(refusal.message, { originalError: refusal, extensions: { http: { status: 400 } } }),
      ],
    };
  }
  for (let attempt = 1; ; attempt++) {
    const result = await execute({ schema, ...operation, contextValue: newContext() });
    if (type !== OperationTypeNode.QUERY || attempt === QUERY_ATTEMPTS || !result.errors?.some(mayBeTorn))
      return result;
  }
}
