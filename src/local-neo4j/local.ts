import { DockerServer } from './docker-server.js';
import { ensureRunning, localAddress, type LocalNeo4j } from './ensure-running.js';
import { dataPaths } from './files.js';
import { JavaServer } from './java-server.js';
import { chooseLaunchMode, readLastLaunch, rememberLaunchMode } from './launch-mode.js';
import { type Launch, type Ports, type ProvidedNeo4j, unavailable, withProgress } from './launch.js';
import { createLockFile, type LockFile, withLock } from './lock-files.js';
import { LOCAL_USERNAME, localPassword } from './password.js';
import { LOOPBACK } from './ports.js';
import { probe } from './probe.js';
import type { Neo4jSettings } from './settings.js';
import { watch } from './watch.js';

const PROBE_INTERVAL_MS = 5_000;

/** The data directory's own server. It runs for as long as any process has a lock file in `run/users`. */
export async function provideLocal(launch: Launch): Promise<ProvidedNeo4j> {
  checkSettings(launch.settings);
  const { local, user, ports } = await locked(launch, () => join(launch));
  const endWatch = keepRunning(local, ports, launch);
  let released: Promise<void> | undefined;

  async function release(): Promise<void> {
    await endWatch();
    await locked({ ...launch, signal: undefined }, () => leave(local, user, launch));
  }

  return {
    address: localAddress(local, ports),
    launchMode: local.launchMode,
    browserUrl: `http://${LOOPBACK}:${ports.http}/browser/`,
    passwordFile: local.paths.password,
    release: () => (released ??= release()),
  };
}

function checkSettings({ username, database, heap }: Neo4jSettings): void {
  if (username !== LOCAL_USERNAME || (database ?? 'neo4j') !== 'neo4j') {
    throw unavailable(
      'The local Neo4j has one user and one database, both called neo4j. ' +
        'Unset NEO4J_USERNAME and NEO4J_DATABASE, or set NEO4J_URI too.',
    );
  }
  if (heap !== undefined && !/^[1-9]\d*[kmg]$/i.test(heap)) {
    throw unavailable(`REASONGRAPH_NEO4J_HEAP is "${heap}". It should be a size such as 512m or 2g.`);
  }
}

async function join(launch: Launch): Promise<{ local: LocalNeo4j; user: LockFile; ports: Ports }> {
  const { settings, report } = launch;
  const paths = dataPaths(settings.dataDirectory);
  const last = await readLastLaunch(paths);
  const launchMode = await chooseLaunchMode(last, launch);
  if (last.uri !== undefined) {
    report(`NEO4J_URI is not set, so this is the local database, not the one last used at ${last.uri}.`);
  }
  const password = await localPassword(paths, launchMode, settings.password);
  const server = new (launchMode === 'java' ? JavaServer : DockerServer)(paths, password);
  const local = { launchMode, server, paths, password, isNew: last.launchMode === undefined };
  const user = await createLockFile(paths.users);
  try {
    const ports = await ensureRunning(local, launch, { keepPorts: await user.hasOtherHolders() });
    await rememberLaunchMode(paths, launchMode);
    return { local: { ...local, isNew: false }, user, ports };
  } catch (error) {
    // The first failure is the one worth telling.
    await leave(local, user, { ...launch, report: () => undefined }).catch(() => undefined);
    throw error;
  }
}

async function leave({ server }: LocalNeo4j, user: LockFile, { report }: Launch): Promise<void> {
  await user.remove();
  if (!(await user.hasOtherHolders())) await withProgress(report, 'Stopping Neo4j', () => server.stop());
}

/** Docker brings back a server that has died. Nothing but a restart mends one that has met a full disk. */
function keepRunning(local: LocalNeo4j, ports: Ports, launch: Launch): () => Promise<void> {
  let probedAt = performance.now();
  async function findFault(signal: AbortSignal): Promise<string | undefined> {
    if (await local.server.hasDied?.()) return 'Neo4j has stopped unexpectedly.';
    if (performance.now() < probedAt + PROBE_INTERVAL_MS) return undefined;
    probedAt = performance.now();
    const failure = await probe(localAddress(local, ports), { timeoutMs: 0, signal });
    return failure?.reason === 'storeFailed'
      ? 'Neo4j cannot write its files. Its disk may be full.'
      : undefined;
  }
  const restart = (signal: AbortSignal): Promise<Ports> =>
    locked({ ...launch, signal }, () => ensureRunning(local, { ...launch, signal }, { keepPorts: true }));
  return watch({ findFault, restart, report: launch.report });
}

function locked<T>({ settings, report, signal }: Launch, work: () => Promise<T>): Promise<T> {
  const onLongWait = (): void => report('Waiting for another process that is starting or stopping Neo4j…');
  return withLock(dataPaths(settings.dataDirectory).lock, { signal, onLongWait }, work);
}
