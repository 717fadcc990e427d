import {
  type DocumentNode,
  execute,
  type ExecutionResult,
  getOperationAST,
  getVariableValues,
  type GraphQLError,
  locatedError,
  type OperationDefinitionNode,
  OperationTypeNode,
  subscribe,
} from 'graphql';
import { PublicError } from '../common/errors.js';
import { compiledQueryFor } from './compiled.js';
import type { Context } from './context.js';
import { measure, assertWithinLimits, type Size } from './limits/measure.js';
import { schema } from './schema.js';

const QUERY_ATTEMPTS = 4;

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

/** An operation that is within the limits. */
interface Admitted {
  node: OperationDefinitionNode;
  variables: Record<string, unknown>;
  size: Size;
}

/** Undefined if the operation's name or its variables are wrong, which executing reports. */
function admit({ document, operationName, variableValues }: Operation): Admitted | undefined {
  const node = getOperationAST(document, operationName);
  if (!node) return undefined;
  const { coerced } = getVariableValues(schema, node.variableDefinitions ?? [], variableValues ?? {}, {
    maxErrors: 1,
  });
  if (!coerced) return undefined;
  const size = measure(schema, document, node, coerced);
  assertWithinLimits(size);
  return { node, variables: coerced, size };
}

function refusal(error: unknown): ExecutionResult {
  return { errors: [locatedError(error, undefined)] };
}

async function run(given: Operation): Promise<ExecutionResult> {
  const { newContext, ...operation } = given;
  const type = getOperationAST(operation.document, operation.operationName)?.operation;
  if (type === OperationTypeNode.SUBSCRIPTION)
    throw new PublicError(
      'BAD_USER_INPUT',
      'A subscription cannot be sent over HTTP. Use a WebSocket, with graphql-ws.',
    );
  const admitted = admit(given);
  const compiled = admitted && compiledQueryFor(operation.document, admitted.node, admitted.size);
  const quick = await compiled?.query(undefined, newContext(), admitted?.variables);
  // The two word their errors differently, so those always come from graphql-js.
  if (quick && !quick.errors) return quick;
  // Reads take no lock, so a query that a write has overtaken is run again. It changes nothing, so that is safe.
  for (let attempt = 1; ; attempt++) {
    const result = await execute({ schema, ...operation, contextValue: newContext() });
    if (type !== OperationTypeNode.QUERY || attempt === QUERY_ATTEMPTS || !result.errors?.some(mayBeTorn))
      return result;
  }
}

export function executeOperation(given: Operation): Promise<ExecutionResult> {
  return run(given).catch(refusal);
}

export async function subscribeTo(
  given: Operation,
): Promise<AsyncIterable<ExecutionResult> | ExecutionResult> {
  const { newContext, ...operation } = given;
  try {
    admit(given);
    // graphql-js throws, where it should answer, if the subscription's one field is skipped.
    return await subscribe({ schema, ...operation, contextValue: newContext() });
  } catch (error) {
    return refusal(error);
  }
}
