import { ApolloServer } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import type { ExecutionResult } from 'graphql';
import type { Viewer } from '../access/viewer.js';
import { executeOperation, type Operation } from './execute.js';
import { logWithoutText } from './logging.js';
import type { Parts } from './parts.js';
import { schema } from './schema.js';

export interface RequestContext {
  viewer?: Viewer;
  requestId: string;
}

export function createApollo({ log, contextFor, present, logFaults }: Parts): ApolloServer<RequestContext> {
  async function run(
    operation: Omit<Operation, 'newContext'>,
    { viewer, requestId }: RequestContext,
  ): Promise<ExecutionResult> {
    const result = await executeOperation({ ...operation, newContext: () => contextFor(viewer) });
    logFaults(result.errors, requestId);
    // With no data at all, the request as a whole was refused.
    if (!('data' in result))
      for (const { extensions } of result.errors ?? []) extensions.http = { status: 400 };
    return result;
  }

  return new ApolloServer<RequestContext>({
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
              context as RequestContext,
            ),
        }),
      stop: () => Promise.resolve(),
    },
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
