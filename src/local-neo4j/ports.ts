import { createServer, type AddressInfo } from 'node:net';
import { PortLost, unavailable, type Launch, type Ports } from './launch.js';

export const LOOPBACK = '127.0.0.1';

export const PORTS = {
  bolt: { label: 'Bolt', usual: 7687, variable: 'REASONGRAPH_NEO4J_BOLT_PORT' },
  http: { label: 'HTTP', usual: 7474, variable: 'REASONGRAPH_NEO4J_HTTP_PORT' },
} as const;

const ATTEMPTS = 4;

/** A port that is free now can be gone by the time Neo4j binds it, seconds later: then choose again. */
export async function startOnFreePorts(
  launch: Launch,
  start: (ports: Ports) => Promise<void>,
): Promise<Ports> {
  const { boltPort, httpPort } = launch.settings;
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    // Two launchers can each lose one of the usual ports. If both tried those again, they could lose again.
    const tryUsual = attempt === 1;
    const bolt = await choosePort('bolt', boltPort, { tryUsual, avoid: httpPort }, launch);
    const http = await choosePort('http', httpPort, { tryUsual, avoid: bolt }, launch);
    try {
      await start({ bolt, http });
      return { bolt, http };
    } catch (error) {
      if (!(error instanceof PortLost)) throw error;
    }
  }
  throw unavailable(
    `Neo4j lost its ports to other programs ${ATTEMPTS} times. ` +
      `Set ${PORTS.bolt.variable} and ${PORTS.http.variable} to ports that nothing else uses.`,
  );
}

/** For a server whose users already know its address. */
export async function restartOnPorts(ports: Ports, start: (ports: Ports) => Promise<void>): Promise<Ports> {
  const taken = unavailable(
    `Neo4j must come back on ports ${ports.bolt} and ${ports.http}, but another program has taken one. ` +
      'Stop that program, or every Reasongraph process that uses this data directory.',
  );
  if (!(await isFree(ports.bolt)) || !(await isFree(ports.http))) throw taken;
  await start(ports).catch((error: unknown) => {
    throw error instanceof PortLost ? taken : error;
  });
  return ports;
}

async function choosePort(
  kind: keyof Ports,
  wanted: number | undefined,
  { tryUsual, avoid }: { tryUsual: boolean; avoid: number | undefined },
  { report }: Launch,
): Promise<number> {
  const { label, usual, variable } = PORTS[kind];
  if (wanted !== undefined) {
    if (wanted === avoid) throw unavailable(`${PORTS.bolt.variable} and ${PORTS.http.variable} must differ.`);
    if (await isFree(wanted)) return wanted;
    throw unavailable(
      `Port ${wanted} (${variable}) is taken or not allowed. ` +
        'Stop the program that uses it, choose another, or unset the variable to get a free one.',
    );
  }
  if (tryUsual && usual !== avoid && (await isFree(usual))) return usual;
  let port = await bind(0);
  while (port === avoid) port = await bind(0);
  report(`Port ${usual} is taken, so Neo4j's ${label} port is ${port}.`);
  return port;
}

async function isFree(port: number): Promise<boolean> {
  return bind(port).then(
    () => true,
    () => false,
  );
}

function bind(port: number): Promise<number> {
  return new Promise((resolve, reject) => {
    const server = createServer((socket) => socket.destroy()).on('error', reject);
    server.listen(port, LOOPBACK, () => {
      const bound = (server.address() as AddressInfo).port;
      server.close(() => resolve(bound));
    });
  });
}
