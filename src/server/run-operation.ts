// The one way to run a GraphQL operation. A transport authenticates, calls this, and sends what it returns.

import {
  type DocumentNode,
  execute,
  type ExecutionResult,
  getOperationAST,
  getVariableValues,
  GraphQLError,
  locatedError,
  OperationTypeNode,
  parse,
  validate,
} from 'graphql';
import { mapAsyncIterator } from 'graphql/execution/mapAsyncIterator.js';
import { PublicError } from '../common/errors.js';
import { WorkBudget } from '../common/work-budget.js';
import { compiledQueryFor, runCompiled } from './compiled.js';
import { ResolverContext } from './context.js';
import type { Caller, ServerDependencies } from './dependencies.js';
import type { CallerAccount } from './limits/accounts.js';
import { assertWithinLimits, measure } from './limits/measure.js';
import { precheckQuery } from './limits/precheck.js';
import { schema } from './schema.js';
import { subscribe } from './subscribe.js';

const QUERY_ATTEMPTS = 4;

/** A valid document, with its variables. */
export interface Operation {
  document: DocumentNode;
  operationName?: string | null;
  variableValues?: Record<string, unknown> | null;
}

const validDocuments = new WeakSet<DocumentNode>();

/** What is wrong with a document, if anything. */
export function validationErrorsOf(document: DocumentNode): readonly GraphQLError[] {
  if (validDocuments.has(document)) return [];
  try {
    const errors = validate(schema, document);
    if (errors.length === 0) validDocuments.add(document);
    return errors;
  } catch (error) {
    // To count a subscription's fields, graphql-js evaluates their directives with no variables, and throws.
    if (!(error instanceof GraphQLError)) throw error;
    const message = "A subscription's own field cannot take a variable in @skip or @include.";
    return [new GraphQLError(message, { nodes: error.nodes })];
  }
}

/** Returns the document, or what is wrong with it. Over HTTP, Apollo parses. */
export function parseOperation(
  query: string,
  account: CallerAccount,
): DocumentNode | readonly GraphQLError[] {
  account.charge(precheckQuery(query));
  const document = parse(query);
  const errors = validationErrorsOf(document);
  return errors.length > 0 ? errors : document;
}

/** Whether the field may have failed because something was deleted between two of the query's reads. */
function mayBeTorn({ path, originalError }: GraphQLError): boolean {
  return (
    path !== undefined && (!(originalError instanceof PublicError) || originalError.code === 'NOT_FOUND')
  );
}

/** With no data in the answer, the caller of a mutation could take it that nothing was stored. */
function afterMutations(error: unknown): never {
  if (!(error instanceof PublicError)) throw error;
  const message = `${error.message} The mutations up to that point have been stored.`;
  throw new PublicError(error.code, message, error.details);
}

async function run(
  operation: Operation,
  context: ResolverContext,
  account: CallerAccount,
  canStream: boolean,
): Promise<ExecutionResult | AsyncIterable<ExecutionResult>> {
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
  if (node.operation === OperationTypeNode.SUBSCRIPTION) return subscribe(given, context, account);
  if (node.operation === OperationTypeNode.MUTATION)
    return context.answer(() => execute(given)).catch(afterMutations);

  const compiled = compiledQueryFor(document, node, size);
  // Reads take no lock, so a delete can overtake a query. It changes nothing, so it is safe to run again.
  for (let attempt = 1; ; attempt++) {
    const result = await context.answer(() =>
      compiled ? runCompiled(compiled, context, variables) : execute(given),
    );
    const mayRetry = attempt < QUERY_ATTEMPTS && result.errors?.some(mayBeTorn);
    if (!mayRetry || !(await context.restartIfOvertaken().catch(() => false))) return result;
  }
}

/** Applies the limits, executes, and masks the errors. Only a transport that can stream gets a subscription's results. */
export async function runOperation(
  { services, authenticator, errors }: ServerDependencies,
  operation: Operation,
  caller: Caller,
  { canStream = false } = {},
): Promise<ExecutionResult | AsyncGenerator<ExecutionResult>> {
  const { token, account } = caller;
  const budget = new WorkBudget(account);
  const context = new ResolverContext(caller, token, services, authenticator, budget);
  // A mutation runs to its end all the same, or what is stored would depend on when the line was cut.
  if (getOperationAST(operation.document, operation.operationName)?.operation === OperationTypeNode.QUERY)
    caller.onAbandoned = () => budget.close();
  const present = (result: ExecutionResult): ExecutionResult =>
    result.errors ? { ...result, errors: errors.presentAll(result.errors, caller.requestId) } : result;
  const result = await run(operation, context, account, canStream).catch((error: unknown) => ({
    errors: [locatedError(error, undefined)],
  }));
  budget.close();
  if (Symbol.asyncIterator in result) return mapAsyncIterator(result, present);
  const dependencies = result.errors ? undefined : context.dependencies;
  if (dependencies) caller.reuse = { dependencies, audience: context.audience };
  return present(result);
}
