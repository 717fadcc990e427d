import type { IncomingMessage, Server } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ExecutionArgs, locatedError } from 'graphql';
import { CloseCode } from 'graphql-ws';
import { type Extra, useServer } from 'graphql-ws/use/ws';
import { type WebSocket, WebSocketServer } from 'ws';
import type { Bearer } from '../access/viewer.js';
import { PublicError } from '../common/errors.js';
import { LIMITS, settingExceeded } from '../common/limits.js';
import { tokenFor } from '../spaces/service/access.js';
import { hasWelcomeOrigin, tokenRequired } from './admission.js';
import type { Applicant, Caller, ServerDependencies } from './dependencies.js';
import { requestIdOf } from './logging.js';
import { parseOperation, runOperation } from './run-operation.js';
import { schema } from './schema.js';
import { chosenSpace, GRAPHQL_ROUTE } from './space-choice.js';

/** Tells a client to connect again later, where `Forbidden` tells it to get another token. */
const TRY_AGAIN_LATER = 1013;
const LONGEST_CLOSE_REASON = 123;
const DRAIN_POLL_MS = 20;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Clients put the token under different names, and Apollo Router under `token`. */
function authorizationIn(parameters: Record<string, unknown> = {}): string | undefined {
  const found = Object.entries(parameters).find(([name]) => /^(authorization|token)$/i.test(name))?.[1];
  if (typeof found !== 'string' || found === '') return undefined;
  return found.includes(' ') ? found : `Bearer ${found}`;
}

function closeOnExpiry(socket: WebSocket, { lifetimeMs = Infinity }: Bearer): void {
  const timer = setTimeout(
    () => socket.close(CloseCode.Forbidden, 'The token has expired.'),
    Math.min(lifetimeMs, LONGEST_TIMER_MS),
  );
  socket.once('close', () => clearTimeout(timer));
  timer.unref();
}

/** Serves graphql-ws wherever GraphQL is served. */
export function serveSockets(
  server: Server,
  dependencies: ServerDependencies,
): { close(patienceMs: number): Promise<void> } {
  const { authenticator, rateLimiter, allowsOrigin, socketOperations, errors, metrics, log } = dependencies;
  const sockets = new WebSocketServer({
    server,
    maxPayload: LIMITS.requestBytes,
    verifyClient: ({ req }: { req: IncomingMessage }) =>
      // Browsers let any page open a socket to any host, and leave it to the host to look at the origin.
      GRAPHQL_ROUTE.test(req.url?.split('?')[0] ?? '') && hasWelcomeOrigin(req, allowsOrigin),
  });
  metrics.gauge('sockets', 'Open WebSockets.', () => sockets.clients.size);

  async function connect(
    extra: Extra & Partial<Applicant>,
    parameters?: Record<string, unknown>,
  ): Promise<boolean> {
    extra.requestId = requestIdOf(extra.request);
    try {
      const spaceId = chosenSpace(extra.request, parameters?.space);
      const { token } = await authenticator.authenticate(extra.request, spaceId, authorizationIn(parameters));
      if (authenticator.lacksToken(spaceId, token)) throw tokenRequired();
      Object.assign(extra, { spaceId, token });
      if (token) closeOnExpiry(extra.socket, token);
      return true;
    } catch (error) {
      const isRefused = error instanceof PublicError && error.code === 'UNAUTHENTICATED';
      const reason = (errors.presentAll([error], extra.requestId)[0]?.message ?? '')
        .replace(/[^ -~]/g, '?')
        .slice(0, LONGEST_CLOSE_REASON);
      extra.socket.close(isRefused ? CloseCode.Forbidden : TRY_AGAIN_LATER, reason);
      return false;
    }
  }

  /** Operations, until they are answered or have subscribed. A stop waits for them. */
  let inFlight = 0;
  let isStopping = false;
  function run(given: ExecutionArgs): ReturnType<typeof runOperation> {
    inFlight++;
    return runOperation(dependencies, given, given.contextValue as Caller, { canStream: true }).finally(
      () => inFlight--,
    );
  }

  const served = useServer<Record<string, unknown>, Pick<Applicant, keyof Applicant>>(
    {
      onConnect: ({ connectionParams, extra }) => connect(extra, connectionParams),
      async onSubscribe({ extra, subscriptions }, _id, { query, operationName, variables }) {
        try {
          log.info({ requestId: extra.requestId, method: 'socket' }, 'Received');
          const { spaceId, token, requestId } = extra as Applicant;
          const account = await rateLimiter.count(extra.request, tokenFor(spaceId, token));
          if (Object.keys(subscriptions).length > socketOperations)
            throw settingExceeded(
              'socketOperations',
              socketOperations,
              'The number of operations on this socket',
            );
          if (isStopping) throw new PublicError('UNAVAILABLE', 'This instance is stopping. Connect again.');
          // Each operation is let in anew, since a socket can outlast a membership.
          const caller: Caller = {
            spaceId,
            token,
            requestId,
            account,
            ...(await authenticator.admit(spaceId, token)),
          };
          const document = parseOperation(query, account);
          if (!('kind' in document)) return document;
          return { schema, document, operationName, variableValues: variables, contextValue: caller };
        } catch (error) {
          return [locatedError(error, undefined)];
        }
      },
      execute: run,
      subscribe: run,
      onError: ({ extra }, _id, _payload, found) =>
        errors.presentAll(found, extra.requestId).map((error) => error.toJSON()),
    },
    sockets,
  );
  // In place of the library's listener, which prints a stack trace for every client that misbehaves.
  sockets.on('connection', (socket) =>
    socket.removeAllListeners('error').on('error', (err) => log.info({ err }, 'A socket failed')),
  );
  return {
    async close(patienceMs) {
      isStopping = true;
      const deadline = performance.now() + patienceMs;
      // Once more after the last has ended, so that its answer is sent.
      for (let wasBusy = true; wasBusy && performance.now() < deadline;) {
        wasBusy = inFlight > 0;
        await sleep(DRAIN_POLL_MS);
      }
      await served.dispose();
    },
  };
}
