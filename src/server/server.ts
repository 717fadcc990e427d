import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Tokens } from '../access/tokens.js';
import type { Graph } from '../app/graph.js';
import type { Admission, Settings } from '../app/settings.js';
import { PublicError } from '../common/errors.js';
import { Authenticator, RateLimiter } from './admission.js';
import { createApollo } from './apollo.js';
import type { Services } from './context.js';
import type { ServerDependencies } from './dependencies.js';
import { ErrorBoundary } from './error-boundary.js';
import { httpServerFor } from './http-server.js';
import { Metrics } from './metrics.js';
import { createRoutes } from './routes.js';
import { serveSockets } from './sockets.js';

const HOUSEKEEPING_INTERVAL_MS = 60_000;
/** How long a stop waits for requests in flight. */
const DRAIN_MS = 20_000;
const IDLE_SWEEP_MS = 50;

interface Endpoint {
  host: string;
  port: number;
}

interface Service {
  graph: Graph;
  services: Omit<Services, 'tokens' | 'runtimes'>;
  tokens: Tokens;
  log: Logger;
}

interface RunningServer {
  url: string;
  /** Takes no new requests, and resolves once those in flight are answered. */
  stop(): Promise<void>;
}

async function listen(server: Server, { host, port }: Endpoint): Promise<void> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new PublicError(
      'UNAVAILABLE',
      code === 'EADDRINUSE'
        ? `Port ${port} on ${host} is taken. Stop what is using it, or set PORT to another.`
        : `Cannot listen on ${host}, port ${port} (${message}). Check HOST and PORT.`,
    );
  }
}

async function drain(server: Server): Promise<void> {
  // A connection that is kept alive falls idle only once its request is answered.
  const sweep = setInterval(() => server.closeIdleConnections(), IDLE_SWEEP_MS);
  const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await once(server.close(), 'close');
  clearInterval(sweep);
  clearTimeout(deadline);
}

/** Fails as `startServer` would on a taken port, for a caller with slow work to do before it starts. */
export async function checkEndpoint(endpoint: Endpoint): Promise<void> {
  const server = createServer();
  await listen(server, endpoint);
  await drain(server);
}

export function dependenciesOf(
  { graph, services, tokens, log }: Service,
  admission: Admission,
): ServerDependencies {
  const metrics = new Metrics();
  metrics.gauge(
    'writes_waiting',
    'Writes that wait for their transaction.',
    () => graph.runtimes.waitingWrites,
  );
  metrics.gauge(
    'cache_bytes',
    'What the cached statements are reckoned to take.',
    () => graph.runtimes.cacheBudget.bytes,
  );
  metrics.gauge('embedding_backlog', 'Statements whose embedding is yet to be made or removed.', () =>
    services.indexer.isRunning ? services.indexer.backlogSize() : 0,
  );
  metrics.gauge('spaces_in_use', 'Spaces that have had a request of late.', () => graph.runtimes.size);
  const rateLimiter = new RateLimiter(admission);
  return {
    graph,
    services: { ...services, tokens, runtimes: graph.runtimes },
    log,
    metrics,
    rateLimiter,
    authenticator: new Authenticator(admission, tokens, rateLimiter, graph.runtimes),
    errors: new ErrorBoundary(log, metrics),
    socketOperations: admission.socketOperations,
    allowsOrigin: (origin) => admission.corsOrigins.some((allowed) => allowed === '*' || allowed === origin),
  };
}

export async function startServer(
  endpoint: Endpoint & Pick<Settings, 'admission' | 'responseCacheBytes' | 'signOn'>,
  service: Service,
): Promise<RunningServer> {
  const { graph, log } = service;
  const dependencies = dependenciesOf(service, endpoint.admission);
  const apollo = createApollo(dependencies);
  await apollo.start();
  const server = httpServerFor(createRoutes(dependencies, apollo, endpoint));
  await listen(server, endpoint);
  const sockets = serveSockets(server, dependencies);

  let housekeeping: Promise<void> | undefined;
  const keepHouse = (): void => {
    housekeeping ??= graph
      .keepHouse()
      .catch((error: unknown) =>
        log.warn({ err: error }, 'Could not age the graph, or finish deleting a space'),
      )
      .finally(() => (housekeeping = undefined));
  };
  const timer = setInterval(keepHouse, HOUSEKEEPING_INTERVAL_MS);

  const { port } = server.address() as AddressInfo;
  const host = endpoint.host.includes(':') ? `[${endpoint.host}]` : endpoint.host;
  return {
    url: `http://${host}:${port}`,
    async stop() {
      clearInterval(timer);
      await Promise.all([sockets.close(DRAIN_MS), drain(server)]);
      await apollo.stop();
      await Promise.race([housekeeping, sleep(DRAIN_MS, undefined, { ref: false })]);
    },
  };
}
