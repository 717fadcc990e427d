import { ApolloServer, type DocumentStore } from '@apollo/server';
import { ApolloServerErrorCode } from '@apollo/server/errors';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { type DocumentNode, execute, type ExecutionResult, getOperationAST } from 'graphql';
import { LRUCache } from 'lru-cache';
import type { Caller, ServerDependencies } from './dependencies.js';
import { logWithoutText } from './logging.js';
import { type Operation, runOperation, validationErrorsOf } from './run-operation.js';
import { schema } from './schema.js';

/** The parsed form of a query takes some fifty times its length. */
const KEPT_QUERY_CHARACTERS = 100_000;

/** Apollo's own goes on growing by tens of megabytes, where clients put values into their queries. */
function documentStore(): DocumentStore {
  const documents = new LRUCache<string, DocumentNode>({
    maxSize: KEPT_QUERY_CHARACTERS,
    sizeCalculation: ({ loc }) => Math.max(1, loc?.end ?? 0),
  });
  return {
    get: (key) => Promise.resolve(documents.get(key)),
    set: (key, document) => Promise.resolve(void documents.set(key, document)),
    delete: (key) => Promise.resolve(documents.delete(key)),
  };
}

export function createApollo(dependencies: ServerDependencies): ApolloServer<{ caller: Caller }> {
  const { log, errors } = dependencies;
  async function run(operation: Operation, caller: Caller): Promise<ExecutionResult> {
    const { document, operationName } = operation;
    const invalid = validationErrorsOf(document);
    for (const { extensions } of invalid) extensions.code = ApolloServerErrorCode.GRAPHQL_VALIDATION_FAILED;
    // With no operation of that name, nothing runs, and Apollo reports the error as its own.
    if (invalid.length === 0 && !getOperationAST(document, operationName))
      return execute({ schema, document, operationName });
    const result =
      invalid.length > 0
        ? { errors: invalid }
        : ((await runOperation(dependencies, operation, caller)) as ExecutionResult);
    // With no data at all, the request as a whole was refused.
    if (!('data' in result))
      for (const { extensions } of result.errors ?? []) extensions.http = { status: 400 };
    return result;
  }

  return new ApolloServer<{ caller: Caller }>({
    // This option is the only way to give Apollo an executor of one's own.
    gateway: {
      onSchemaLoadOrUpdate(load) {
        load({ apiSchema: schema, coreSupergraphSdl: '' });
        return () => undefined;
      },
      load: () =>
        Promise.resolve({
          executor: ({ document, request: { operationName, variables }, context }) =>
            run(
              { document, operationName, variableValues: variables },
              (context as { caller: Caller }).caller,
            ),
        }),
      stop: () => Promise.resolve(),
    },
    // The executor validates, as it does for sockets. Apollo would answer 500 where graphql-js throws in doing so.
    dangerouslyDisableValidation: true,
    documentStore: documentStore(),
    logger: logWithoutText(log),
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    persistedQueries: false,
    // That guards cookies, and there are none. It would refuse a query by plain GET, which the HTTP spec allows.
    csrfPrevention: false,
    formatError: (found, thrown) => errors.present(thrown, found).toJSON(),
    plugins: [
      // Cache control doubles the cost of a large result, tracing would be open to anyone, and the others talk to outside hosts.
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginInlineTraceDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
}
