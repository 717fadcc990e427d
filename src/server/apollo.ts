import { ApolloServer } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import type { Logger } from 'pino';
import { presentError } from './error-boundary.js';
import { type Context, executeOperation } from './execute.js';
import { schema } from './schema.js';

export interface RequestContext {
  newContext: () => Context;
}

export function createApollo(log: Logger): ApolloServer<RequestContext> {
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
            executeOperation({
              document,
              operationName: request.operationName,
              variableValues: request.variables,
              newContext: (context as RequestContext).newContext,
            }),
        }),
      stop: () => Promise.resolve(),
    },
    logger: log,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    persistedQueries: false,
    formatError: (found, thrown) => presentError(thrown, log, found),
    plugins: [
      // Cache control doubles the cost of a large result, and the others talk to outside hosts.
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
}
