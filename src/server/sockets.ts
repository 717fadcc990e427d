import type { IncomingMessage, Server } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type ExecutionArgs,
  type ExecutionResult,
  type GraphQLError,
  locatedError,
  parse,
  validate,
} from 'graphql';
import { CloseCode } from 'graphql-ws';
import { type Extra, useServer } from 'graphql-ws/use/ws';
import { type WebSocket, WebSocketServer } from 'ws';
import type { Viewer } from '../access/viewer.js';
import { PublicError } from '../common/errors.js';
import { limitExceeded, LIMITS } from '../common/limits.js';
import type { ServerDependencies } from './dependencies.js';
import { precheckQuery } from './limits/precheck.js';
import { requestIdOf } from './logging.js';
import { executeOperation, type Operation, subscribeTo } from './run-operation.js';
import { schema } from './schema.js';

/** Tells a client to connect again later, where `Forbidden` tells it to get another token. */
const TRY_AGAIN_LATER = 1013;
const LONGEST_CLOSE_REASON = 123;
const DRAIN_POLL_MS = 20;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

interface Caller {
  viewer?: Viewer;
  requestId: string;
}

/** Clients put the token under different names, and Apollo Router under `token`. */
function authorizationIn(parameters: Record<string, unknown> = {}): string | undefined {
  const found = Object.entries(parameters).find(([name]) => /^(authorization|token)$/i.test(name))?.[1];
  if (typeof found !== 'string' || found === '') return undefined;
  return found.includes(' ') ? found : `Bearer ${found}`;
}

function closeOnExpiry(socket: WebSocket, { lifetimeMs = Infinity }: Viewer): void {
  const timer = setTimeout(
    () => socket.close(CloseCode.Forbidden, 'The token has expired.'),
    Math.min(lifetimeMs, LONGEST_TIMER_MS),
  );
  socket.once('close', () => clearTimeout(timer));
  timer.unref();
}

/** Serves graphql-ws at /graphql. It passes Apollo by, so it validates for itself. */
export function serveSockets(
  server: Server,
  parts: ServerDependencies,
): { close(patienceMs: number): Promise<void> } {
  const { gate, metrics, log, contextFor, present, logFaults } = parts;
  // Browsers let any page open a socket to any host, and leave it to the host to look at the origin.
  const isWelcome = ({ headers: { origin, host } }: IncomingMessage): boolean =>
    origin === undefined ||
    gate.allowsOrigin(origin) ||
    (URL.canParse(origin) && new URL(origin).host === host);
  const sockets = new WebSocketServer({
    server,
    path: '/graphql',
    maxPayload: LIMITS.requestBytes,
    verifyClient: ({ req }: { req: IncomingMessage }) => isWelcome(req),
  });
  metrics.gauge('sockets', 'Open WebSockets.', () => sockets.clients.size);

  async function connect(
    extra: Extra & Partial<Caller>,
    parameters?: Record<string, unknown>,
  ): Promise<boolean> {
    extra.requestId = requestIdOf(extra.request);
    try {
      extra.viewer = await gate.admit(extra.request, authorizationIn(parameters));
      if (extra.viewer) closeOnExpiry(extra.socket, extra.viewer);
      return true;
    } catch (error) {
      logFaults([error], extra.requestId);
      const isRefused = error instanceof PublicError && error.code === 'UNAUTHENTICATED';
      const reason = present(error)
        .message.replace(/[^ -~]/g, '?')
        .slice(0, LONGEST_CLOSE_REASON);
      extra.socket.close(isRefused ? CloseCode.Forbidden : TRY_AGAIN_LATER, reason);
      return false;
    }
  }

  function presentAll(
    errors: readonly GraphQLError[],
    { requestId }: Partial<Caller>,
  ): ReturnType<typeof present>[] {
    logFaults(errors, requestId);
    return errors.map((error) => present(error));
  }

  const operationOf = (given: ExecutionArgs): Operation => ({
    ...given,
    newContext: () => contextFor((given.contextValue as Caller).viewer),
  });

  /** Queries and mutations, until they are answered. A stop waits for them, and not for subscriptions. */
  let inFlight = 0;
  let isStopping = false;
  async function execute(given: ExecutionArgs): Promise<ExecutionResult> {
    inFlight++;
    return executeOperation(operationOf(given)).finally(() => inFlight--);
  }

  const served = useServer<Record<string, unknown>, Pick<Caller, keyof Caller>>(
    {
      onConnect: ({ connectionParams, extra }) => connect(extra, connectionParams),
      async onSubscribe({ extra, subscriptions }, _id, { query, operationName, variables }) {
        try {
          log.info({ requestId: extra.requestId, method: 'socket' }, 'Received');
          await gate.count(extra.request, extra.viewer);
          if (Object.keys(subscriptions).length > LIMITS.socketOperations)
            throw limitExceeded('socketOperations', 'The number of operations on this socket');
          if (isStopping) throw new PublicError('UNAVAILABLE', 'This instance is stopping. Connect again.');
          precheckQuery(query);
          const document = parse(query);
          const errors = validate(schema, document);
          return errors.length > 0
            ? errors
            : { schema, document, operationName, variableValues: variables, contextValue: extra };
        } catch (error) {
          return [locatedError(error, undefined)];
        }
      },
      execute,
      subscribe: (given) => subscribeTo(operationOf(given)),
      onNext: ({ extra }, _id, _payload, _given, { data, errors }) => ({
        data,
        errors: errors && presentAll(errors, extra),
      }),
      onError: ({ extra }, _id, _payload, errors) => presentAll(errors, extra),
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
