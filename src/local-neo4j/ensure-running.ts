import { join } from 'node:path';
import { z } from 'zod';
import type { Neo4jAddress } from '../db/database.js';
import { type DataPaths, readRecord, writeAtomically } from './files.js';
import { assertCanLaunch } from './launch-mode.js';
import {
  type Launch,
  type LaunchMode,
  type LocalServer,
  type Ports,
  unavailable,
  withProgress,
} from './launch.js';
import { LOCAL_USERNAME } from './password.js';
import { LOOPBACK, restartOnPorts, startOnFreePorts } from './ports.js';
import { probe, type ProbeFailure } from './probe.js';

const TIMEOUT_MS = 60_000;

const PortsRecord = z.object({ bolt: z.int(), http: z.int() });

export interface LocalNeo4j {
  launchMode: LaunchMode;
  server: LocalServer;
  paths: DataPaths;
  password: string;
  /** Whether the data directory has never had a database. */
  isNew: boolean;
}

export function localAddress({ password }: LocalNeo4j, ports: Ports): Neo4jAddress {
  return { uri: `bolt://${LOOPBACK}:${ports.bolt}`, username: LOCAL_USERNAME, password, database: 'neo4j' };
}

/** Finds or starts the server, and sees it answer. `keepPorts` is for when some process knows its address. */
export async function ensureRunning(
  local: LocalNeo4j,
  launch: Launch,
  { keepPorts }: { keepPorts: boolean },
): Promise<Ports> {
  const { server } = local;
  let ports = await server.find(launch);
  let failure = ports && (await ask(local, ports, launch));
  const mustRestart = failure?.reason === 'storeFailed';
  // It cannot write a checkpoint either, and an orderly shutdown would hang. The next start recovers from the log.
  if (mustRestart)
    await withProgress(
      launch.report,
      'Stopping Neo4j, which could not write its files',
      () => server.kill?.() ?? server.stop(),
    );
  // A server that was killed a moment ago is still found.
  if (!ports || mustRestart || (failure && (await server.hasDied?.()))) {
    ports = await start(local, launch, keepPorts);
    failure = await ask(local, ports, launch);
  }
  if (failure) throw unavailable(explain(failure, local));
  await writeAtomically(local.paths.ports, JSON.stringify(ports));
  const { boltPort = ports.bolt, httpPort = ports.http } = launch.settings;
  if (boltPort !== ports.bolt || httpPort !== ports.http) {
    launch.report(`Neo4j is already in use on ports ${ports.bolt} and ${ports.http}, and stays on them.`);
  }
  return ports;
}

async function start(local: LocalNeo4j, launch: Launch, keepPorts: boolean): Promise<Ports> {
  const { launchMode, server, paths } = local;
  if (!local.isNew) {
    await assertCanLaunch(launchMode, launch);
    if (!(await server.hasDatabase())) {
      const place =
        launchMode === 'java'
          ? join(paths.home, 'data')
          : `the Docker project named in ${paths.dockerProject}`;
      throw unavailable(
        `The local database is missing from ${place}. Restore it, or delete ${paths.launchMode} to begin with an empty one.`,
      );
    }
  }
  await server.prepare(launch);
  const startOn = (ports: Ports): Promise<void> =>
    withProgress(launch.report, 'Starting Neo4j', () => server.start(ports, launch));
  const known = keepPorts ? await readRecord(paths.ports, PortsRecord) : undefined;
  return known ? restartOnPorts(known, startOn) : startOnFreePorts(launch, startOn);
}

function ask(local: LocalNeo4j, ports: Ports, { report, signal }: Launch): Promise<ProbeFailure | undefined> {
  return probe(localAddress(local, ports), {
    timeoutMs: TIMEOUT_MS,
    signal,
    onWait: () => report('Waiting for Neo4j to answer…'),
    shouldGiveUp: () => local.server.hasDied?.(),
  });
}

function explain({ reason, detail }: ProbeFailure, { launchMode, paths }: LocalNeo4j): string {
  if (reason === 'credentials') {
    return `The local Neo4j refused the password in ${paths.password}. If it was changed, put the new one there.`;
  }
  const logs = launchMode === 'java' ? join(paths.home, 'logs', 'debug.log') : "its container's log";
  return `The local Neo4j does not answer queries (${detail}). See ${logs}.`;
}
