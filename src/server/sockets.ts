import type { Server } from 'node:http';
import {
  type ExecutionArgs,
  type GraphQLError,
  type GraphQLFormattedError,
  locatedError,
  parse,
  subscribe,
  validate,
} from 'graphql';
import { CloseCode } from 'graphql-ws';
import { useServer } from 'graphql-ws/use/ws';
import { WebSocketServer } from 'ws';
import type { Viewer } from '../access/viewer.js';
import { PublicError } from '../common/errors.js';
import { LIMITS } from '../common/limits.js';
import { presentError } from './error-boundary.js';
import { type Context, executeOperation } from './execute.js';
import type { Parts } from './routes.js';
import { schema } from './schema.js';

/** Clients put the token under different names, and Apollo Router under `token`. */
function authorizationIn(parameters: Record<string, unknown> = {}): string | undefined {
  const found = Object.entries(parameters).find(([name]) => /^(authorization|token)$/i.test(name))?.[1];
  if (typeof found !== 'string' || found === '') return undefined;
  return found.includes(' ') ? found : `Bearer ${found}`;
}

/** Serves graphql-ws at /graphql. It passes Apollo by, so it validates and masks for itself. */
export function serveSockets(
  server: Server,
  { graph, facilities, tokens, log }: Omit<Parts, 'apollo'>,
): { close(): Promise<void> } {
  const sockets = new WebSocketServer({ server, path: '/graphql', maxPayload: LIMITS.requestBytes });
  const present = (error: GraphQLError): GraphQLFormattedError => presentError(error, log, error.toJSON());
  const contextOf = ({ contextValue }: ExecutionArgs): Context => ({
    ...facilities,
    call: graph.callBy((contextValue as { viewer?: Viewer }).viewer),
  });

  const served = useServer<Record<string, unknown>, { viewer: Viewer }>(
    {
      async onConnect({ connectionParams, extra }) {
        try {
          extra.viewer = await tokens.authenticate(
            authorizationIn(connectionParams) ?? extra.request.headers.authorization,
          );
        } catch (error) {
          if (!(error instanceof PublicError)) throw error;
          extra.socket.close(CloseCode.Forbidden, error.message);
          return false;
        }
        return true;
      },
      onSubscribe({ extra }, _id, { query, operationName, variables }) {
        try {
          const document = parse(query);
          const errors = validate(schema, document);
          if (errors.length > 0) return errors;
          return {
            schema,
            document,
            operationName,
            variableValues: variables,
            contextValue: { viewer: extra.viewer },
          };
        } catch (error) {
          return [locatedError(error, undefined)];
        }
      },
      execute: (operation) => executeOperation({ ...operation, newContext: () => contextOf(operation) }),
      subscribe: (operation) => subscribe({ ...operation, contextValue: contextOf(operation) }),
      onNext: (_context, _id, _payload, _operation, { data, errors }) => ({
        data,
        errors: errors?.map(present),
      }),
      onError: (_context, _id, _payload, errors) => errors.map(present),
    },
    sockets,
  );
  return { close: async () => served.dispose() };
}
