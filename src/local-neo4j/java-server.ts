import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { open, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { type DataPaths, readRecord, writeAtomically } from './files.js';
import { defaultHeap, heapAdvice, hostMemory } from './heap.js';
import { ensureJars, jarDirectory } from './jars.js';
import {
  consoleLog,
  exitCause,
  hasDatabase,
  hasStarted,
  markStoreFinished,
  prepareHome,
} from './java-home.js';
import { type Launch, type LocalServer, PortLost, type Ports, unavailable } from './launch.js';
import { identify, isRunning, type ProcessIdentity, seemsRunning } from './process-identity.js';
import { excerpt, OWN_PROCESS_GROUP, run, signalProcess } from './run.js';
import type { Neo4jSettings } from './settings.js';

const POLL_MS = 100;
// Recovering a large import after a crash takes about a minute.
const START_TIMEOUT_MS = 600_000;
const STOP_TIMEOUT_MS = 60_000;

/** In the file the start time is `birth`. Other versions may share the data directory, so the key must stay. */
const JavaRecord = z
  .object({
    pid: z.int().positive(),
    birth: z.string(),
    ports: z.object({ bolt: z.int(), http: z.int() }),
    state: z.enum(['starting', 'running', 'stopping']),
  })
  .transform(({ birth, ...rest }) => ({ ...rest, startTime: birth }));
type JavaRecord = z.infer<typeof JavaRecord>;

/** Neo4j as a Java process. It is known by its record alone, so any process can take it over. */
export class JavaServer implements LocalServer {
  private lastKnown?: JavaRecord;

  constructor(
    private readonly paths: DataPaths,
    private readonly password: string,
  ) {}

  async find({ report }: Launch): Promise<Ports | undefined> {
    const record = await this.read();
    if (!record || !(await isRunning(record))) return undefined;
    if (record.state === 'running') return record.ports;
    report(`Ending a Neo4j that was left ${record.state}…`);
    await this.stop();
    return undefined;
  }

  prepare(launch: Launch): Promise<void> {
    return ensureJars(launch);
  }

  async start(ports: Ports, { settings, signal }: Launch): Promise<void> {
    const { home } = this.paths;
    await prepareHome(home, ports, this.password);
    const java = await spawnJava(home, settings);
    if (java) await this.write({ ...java, ports, state: 'starting' });
    const deadline = performance.now() + START_TIMEOUT_MS;
    while (java && (await seemsRunning(java))) {
      signal?.throwIfAborted();
      if (await hasStarted(home)) {
        await markStoreFinished(home);
        return this.write({ ...java, ports, state: 'running' });
      }
      if (performance.now() > deadline) {
        throw unavailable(`Neo4j did not start in ${START_TIMEOUT_MS / 1000} s. See ${join(home, 'logs')}.`);
      }
      await sleep(POLL_MS);
    }
    const cause = await exitCause(home);
    if (/already in use|BindException/i.test(cause)) throw new PortLost();
    throw unavailable(
      `Neo4j exited while starting:\n${cause}${heapAdvice(cause)}\nIts logs are in ${join(home, 'logs')}.`,
    );
  }

  stop(): Promise<void> {
    return this.endBy('SIGTERM');
  }

  kill(): Promise<void> {
    return this.endBy('SIGKILL');
  }

  hasDatabase(): Promise<boolean> {
    return Promise.resolve(hasDatabase(this.paths.home));
  }

  async hasDied(): Promise<boolean> {
    const record = await this.read();
    return record?.state !== 'running' || !(await seemsRunning(record));
  }

  private async endBy(signal: NodeJS.Signals): Promise<void> {
    const record = await this.read();
    if (!record) return;
    // A full disk must not keep the server from stopping.
    await this.write({ ...record, state: 'stopping' }).catch(() => undefined);
    if (!(await end(record, signal))) await end(record, 'SIGKILL');
    await rm(this.paths.java, { force: true });
  }

  /** Falls back on memory, so that deleting the data directory does not leave Java running for good. */
  private async read(): Promise<JavaRecord | undefined> {
    this.lastKnown = (await readRecord(this.paths.java, JavaRecord)) ?? this.lastKnown;
    return this.lastKnown;
  }

  private write(record: JavaRecord): Promise<void> {
    this.lastKnown = record;
    const { startTime: birth, ...rest } = record;
    return writeAtomically(this.paths.java, JSON.stringify({ ...rest, birth }));
  }
}

/** Undefined if Java has already exited. */
async function spawnJava(home: string, settings: Neo4jSettings): Promise<ProcessIdentity | undefined> {
  const args = [
    `-Xmx${settings.heap ?? defaultHeap(hostMemory())}`,
    '-XX:+UseG1GC',
    // Most of what an import allocates survives, and collecting a large young generation stops every reader for a second.
    '-XX:MaxNewSize=64m',
    // Java 24 and later warn of Neo4j's native libraries without this, and are to block them.
    '--enable-native-access=ALL-UNNAMED',
    '-Dfile.encoding=UTF-8',
    '-Djava.awt.headless=true',
    ...['java.nio', 'java.io', 'sun.nio.ch'].map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`),
    ...['-cp', join(jarDirectory(settings.cacheDirectory), '*')],
    'org.neo4j.server.CommunityEntryPoint',
    `--home-dir=${home}`,
    `--config-dir=${join(home, 'conf')}`,
  ];
  // Our own settings hold secrets that are none of its business.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(NEO4J|REASONGRAPH)_/.test(name)),
  );
  const log = await open(consoleLog(home), 'w');
  try {
    const child = spawn(javaProgram(), args, {
      ...OWN_PROCESS_GROUP,
      cwd: home,
      env,
      stdio: ['ignore', log.fd, log.fd],
    });
    await once(child, 'spawn');
    child.unref();
    return child.pid === undefined ? undefined : await identify(child.pid);
  } finally {
    await log.close();
  }
}

/** Whether the process ended in time. */
async function end(java: ProcessIdentity, signal: NodeJS.Signals): Promise<boolean> {
  if (!(await isRunning(java))) return true;
  signalProcess(java.pid, signal);
  const deadline = performance.now() + STOP_TIMEOUT_MS;
  while (await seemsRunning(java)) {
    if (performance.now() > deadline) return false;
    await sleep(POLL_MS);
  }
  return true;
}

const OLDEST_JAVA = 17;

function javaProgram(): string {
  const home = process.env.JAVA_HOME;
  return home ? join(home, 'bin', 'java') : 'java';
}

export async function whyNoJava(signal?: AbortSignal): Promise<string | undefined> {
  const program = javaProgram();
  const where = process.env.JAVA_HOME ? `in JAVA_HOME (${process.env.JAVA_HOME})` : 'on the PATH';
  const { status, output } = await run(program, ['-version'], { signal, timeout: 30_000 });
  if (status === 'missing') return `there is no Java ${where}`;
  // Up to Java 8 the version reads "1.8.0_402".
  const [, version, major] = /version "((?:1\.)?(\d+)[^"]*)"/.exec(output) ?? [];
  if (status === 'failed' || version === undefined) {
    return `the Java ${where} does not run: ${excerpt(output, 1).trim()}`;
  }
  return Number(major) < OLDEST_JAVA ? `the Java ${where} is too old: version ${version}` : undefined;
}
