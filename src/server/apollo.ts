import { ApolloServer, type DocumentStore } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import type { DocumentNode, ExecutionResult } from 'graphql';
import { LRUCache } from 'lru-cache';
import type { Context } from './context.js';
import type { Caller, ServerDependencies } from './dependencies.js';
import { logWithoutText } from './logging.js';
import { executeOperation, type Operation } from './run-operation.js';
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

export function createApollo({
  log,
  contextFor,
  present,
  logFaults,
}: ServerDependencies): ApolloServer<Caller> {
  async function run(
    operation: Omit<Operation, 'newContext'>,
    { viewer, requestId, onRepeatable }: Caller,
  ): Promise<ExecutionResult> {
    let last: Context | undefined;
    const result = await executeOperation({ ...operation, newContext: () => (last = contextFor(viewer)) });
    const basis = onRepeatable && !result.errors && last?.context.basis;
    if (basis) onRepeatable(result.data, basis);
    logFaults(result.errors, requestId);
    // With no data at all, the request as a whole was refused.
    if (!('data' in result))
      for (const { extensions } of result.errors ?? []) extensions.http = { status: 400 };
    return result;
  }

  return new ApolloServer<Caller>({
    // This option is the only way to give Apollo an executor of one's own.
    gateway: {
      onSchemaLoadOrUpdate(load) {
        load({ apiSchema: schema, coreSupergraphSdl: '' });
        return () => undefined;
      },
      load: () =>
        Promise.resolve({
          executor: ({ document, request, context }) =>
            run(
              { document, operationName: request.operationName, variableValues: request.variables },
              context as Caller,
            ),
        }),
      stop: () => Promise.resolve(),
    },
    documentStore: documentStore(),
    logger: logWithoutText(log),
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    persistedQueries: false,
    // That guards cookies, and there are none. It would refuse a query by plain GET, which the HTTP spec allows.
    csrfPrevention: false,
    formatError: (found, thrown) => present(thrown, found),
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
