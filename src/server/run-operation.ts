// The one way to run a GraphQL operation. A transport authenticates, calls this, and sends what it returns.

import {
  type DocumentNode,
  execute,
  type ExecutionResult,
  getOperationAST,
  getVariableValues,
  type GraphQLError,
  locatedError,
  OperationTypeNode,
  parse,
  subscribe,
  validate,
} from 'graphql';
import { mapAsyncIterator } from 'graphql/execution/mapAsyncIterator.js';
import { PublicError } from '../common/errors.js';
import { compiledQueryFor, runCompiled } from './compiled.js';
import { ResolverContext } from './context.js';
import type { Caller, ServerDependencies } from './dependencies.js';
import { assertWithinLimits, measure } from './limits/measure.js';
import { precheckQuery } from './limits/precheck.js';
import { schema } from './schema.js';

const QUERY_ATTEMPTS = 4;

/** A valid document, with its variables. */
export interface Operation {
  document: DocumentNode;
  operationName?: string | null;
  variableValues?: Record<string, unknown> | null;
}

/** Returns the document, or what is wrong with it. Over HTTP, Apollo parses and validates. */
export function parseOperation(query: string): DocumentNode | readonly GraphQLError[] {
  precheckQuery(query);
  const document = parse(query);
  const errors = validate(schema, document);
  return errors.length > 0 ? errors : document;
}

/** Whether the field may have failed because something was deleted between two of the query's reads. */
function mayBeTorn({ path, originalError }: GraphQLError): boolean {
  return (
    path !== undefined && (!(originalError instanceof PublicError) || originalError.code === 'NOT_FOUND')
  );
}

async function run(
  operation: Operation,
  context: ResolverContext,
  canStream: boolean,
): Promise<ExecutionResult | AsyncGenerator<ExecutionResult>> {
  const { document, operationName, variableValues } = operation;
  const given = { schema, document, operationName, variableValues, contextValue: context };
  const node = getOperationAST(document, operationName);
  if (node?.operation === OperationTypeNode.SUBSCRIPTION && !canStream)
    throw new PublicError(
      'BAD_USER_INPUT',
      'A subscription cannot be sent over HTTP. Use a WebSocket, with graphql-ws.',
    );
  const variables =
    node &&
    getVariableValues(schema, node.variableDefinitions ?? [], variableValues ?? {}, { maxErrors: 1 }).coerced;
  // The operation's name or its variables are wrong. This reports how, and runs nothing.
  if (!node || !variables) return execute(given);
  const size = measure(schema, document, node, variables);
  assertWithinLimits(size);
  if (node.operation === OperationTypeNode.SUBSCRIPTION) return subscribe(given);

  const compiled = compiledQueryFor(document, node, size);
  // Reads take no lock, so a delete can overtake a query. It changes nothing, so it is safe to run again.
  for (let attempt = 1; ; attempt++) {
    const result = await (compiled ? runCompiled(compiled, context, variables) : execute(given));
    const mayRetry =
      node.operation === OperationTypeNode.QUERY &&
      attempt < QUERY_ATTEMPTS &&
      result.errors?.some(mayBeTorn);
    if (!mayRetry || !(await context.restartIfOvertaken().catch(() => false))) return result;
  }
}

/** Applies the limits, executes, and masks the errors. Only a transport that can stream gets a subscription's results. */
export async function runOperation(
  { graph, services, errors }: ServerDependencies,
  operation: Operation,
  caller: Caller,
  { canStream = false } = {},
): Promise<ExecutionResult | AsyncGenerator<ExecutionResult>> {
  const context = new ResolverContext(caller.viewer, graph.runtime, services, caller.syncedRevision);
  const present = (result: ExecutionResult): ExecutionResult =>
    result.errors ? { ...result, errors: errors.presentAll(result.errors, caller.requestId) } : result;
  // graphql-js throws, where it should answer, if a subscription's one field is skipped.
  const result = await run(operation, context, canStream).catch((error: unknown) => ({
    errors: [locatedError(error, undefined)],
  }));
  if (Symbol.asyncIterator in result) return mapAsyncIterator(result, present);
  if (!result.errors) caller.dependencies = context.dependencies;
  return present(result);
}
