import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { PublicError } from '../common/errors.js';
import { createApollo } from './apollo.js';
import { createRoutes, type Parts } from './routes.js';
import { serveSockets } from './sockets.js';

const AGEING_INTERVAL_MS = 60_000;
/** How long a stop waits for requests in flight. */
const DRAIN_MS = 20_000;
const IDLE_SWEEP_MS = 50;

export interface Endpoint {
  host: string;
  port: number;
}

export interface RunningServer {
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

export async function startServer(endpoint: Endpoint, parts: Omit<Parts, 'apollo'>): Promise<RunningServer> {
  const { graph, log } = parts;
  const apollo = createApollo(log);
  await apollo.start();
  const server = createServer(createRoutes({ ...parts, apollo }));
  await listen(server, endpoint);
  const sockets = serveSockets(server, parts);

  // Reads age the graph too. The timer is for those who look at it in Neo4j Browser.
  const ageing = setInterval(() => {
    graph.age().catch((error: unknown) => log.warn({ err: error }, 'Could not age the graph'));
  }, AGEING_INTERVAL_MS);

  const { port } = server.address() as AddressInfo;
  const host = endpoint.host.includes(':') ? `[${endpoint.host}]` : endpoint.host;
  return {
    url: `http://${host}:${port}`,
    async stop() {
      clearInterval(ageing);
      await Promise.all([sockets.close(), drain(server)]);
      await apollo.stop();
    },
  };
}
