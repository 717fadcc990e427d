import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import neo4j from 'neo4j-driver';
import { afterAll, afterEach, describe, expect, it, vi } from 'vitest';
import { packagePath } from '../../src/common/package-path.js';
import type { Neo4jAddress } from '../../src/db/database.js';
import { whyNoJars } from '../../src/local-neo4j/jars.js';
import { whyNoJava } from '../../src/local-neo4j/java-server.js';
import { isRunning } from '../../src/local-neo4j/process-identity.js';
import { type ProvidedNeo4j, provideNeo4j } from '../../src/local-neo4j/provide.js';
import { defaultCacheDirectory, type Neo4jSettings } from '../../src/local-neo4j/settings.js';

const PASSWORD = 'a pässword "with" $igns';
const PATIENTLY = { timeout: 90_000, interval: 200 };

/** Holds a server as a command does: until Ctrl-C, or until the test's process is gone. */
const HOLDER = `
  import { provideNeo4j } from ${JSON.stringify(pathToFileURL(packagePath('dist/local-neo4j/provide.js')))};
  const provided = await provideNeo4j(JSON.parse(process.env.SETTINGS), () => {});
  const leave = () => provided.release().then(() => process.exit());
  process.on('SIGINT', leave).stdin.on('end', leave).resume();
  console.log(JSON.stringify(provided));
`;

const obstacle = (await whyNoJava()) ?? (await whyNoJars(defaultCacheDirectory()));
if (obstacle && process.env.CI === 'true') throw new Error(`The launcher cannot be tested: ${obstacle}.`);
if (obstacle) console.warn(`Skipping the launcher's tests on a real Neo4j: ${obstacle}.`);

// The steps build on each other, because each start of Neo4j costs ten seconds.
describe.skipIf(obstacle)('a local Neo4j', () => {
  const root = join(tmpdir(), `reasongraph launcher ${process.pid}`);
  const children: ChildProcess[] = [];
  const uses: ProvidedNeo4j[] = [];
  const reports: string[] = [];
  let holder: ChildProcess;
  let shared: ProvidedNeo4j;

  const settingsFor = (name: string, changes: Partial<Neo4jSettings> = {}): Neo4jSettings => ({
    username: 'neo4j',
    heap: '512m',
    dataDirectory: join(root, name),
    cacheDirectory: defaultCacheDirectory(),
    ...changes,
  });
  const javaFile = (name: string) => join(root, name, 'run', 'java.json');
  function javaOf(name: string) {
    const record = JSON.parse(readFileSync(javaFile(name), 'utf8'));
    return { ...record, startTime: record.birth };
  }

  async function provide(name: string, changes?: Partial<Neo4jSettings>, signal?: AbortSignal) {
    const provided = await provideNeo4j(
      settingsFor(name, changes),
      (message) => reports.push(message),
      signal,
    );
    uses.push(provided);
    return provided;
  }

  async function hold(name: string, changes?: Partial<Neo4jSettings>) {
    const child = spawn(process.execPath, ['--input-type=module', '--eval', HOLDER], {
      env: { ...process.env, SETTINGS: JSON.stringify(settingsFor(name, changes)) },
      stdio: ['pipe', 'pipe', 'inherit'],
      detached: true,
    });
    children.push(child);
    for await (const line of createInterface(child.stdout)) {
      return { child, provided: JSON.parse(line) as ProvidedNeo4j };
    }
    throw new Error('The holder ended without a server.');
  }

  /** Signals the whole process group, as a terminal does. */
  async function end(child: ChildProcess, signal: NodeJS.Signals): Promise<void> {
    if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
    process.kill(-child.pid, signal);
    await once(child, 'exit');
  }

  async function column({ uri, username, password = '' }: Neo4jAddress, query: string): Promise<unknown[]> {
    const driver = neo4j.driver(uri, neo4j.auth.basic(username, password));
    try {
      return (await driver.session().run(query)).records.map((record) => record.get(0));
    } finally {
      await driver.close();
    }
  }

  const notes = ({ address }: ProvidedNeo4j) => column(address, 'MATCH (n:Note) RETURN n.text');

  afterEach(async () => {
    vi.unstubAllEnvs();
    await Promise.all(uses.splice(0).map((use) => use.release()));
    reports.length = 0;
  });

  afterAll(async () => {
    await Promise.all(children.map((child) => end(child, 'SIGINT')));
    if (existsSync(javaFile('main')) && (await isRunning(javaOf('main')))) {
      process.kill(javaOf('main').pid, 'SIGKILL');
    }
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  });

  it('leaves nothing running when its first start is aborted', async () => {
    const abort = new AbortController();
    const starting = provide('main', { password: PASSWORD }, abort.signal);
    await expect.poll(() => existsSync(join(root, 'main/neo4j/data/databases/system')), PATIENTLY).toBe(true);
    const java = javaOf('main');
    abort.abort(new Error('Ctrl-C'));

    await expect(starting).rejects.toThrow('Ctrl-C');
    expect(await isRunning(java)).toBe(false);
  });

  it('is one server for each data directory when all start at once', async () => {
    // With one password, only the launcher keeps the loser of a port out of the winner's database.
    const [first, second, other] = await Promise.all([
      hold('main'),
      hold('main'),
      provide('other', { password: PASSWORD }),
    ]);
    [holder, shared] = [second.child, second.provided];
    await column(shared.address, "CREATE (:Note {text: 'kept'})");

    expect(first.provided).toEqual(shared);
    expect([await notes(shared), await notes(other)]).toEqual([['kept'], []]);

    await end(first.child, 'SIGINT');
    expect(await notes(shared)).toEqual(['kept']);
  });

  it('keeps to loopback, keeps its password private, and serves Browser', async () => {
    const { address, browserUrl = '', passwordFile = '' } = shared;
    const listening = await column(
      address,
      "SHOW SETTINGS YIELD name, value WHERE name ENDS WITH 'listen_address' RETURN DISTINCT split(value, ':')[0]",
    );
    const discovery = await fetch(new URL('/', browserUrl), { headers: { accept: 'application/json' } });

    expect(listening).toEqual(['127.0.0.1']);
    expect([readFileSync(passwordFile, 'utf8'), statSync(passwordFile).mode & 0o777]).toEqual([
      `${PASSWORD}\n`,
      0o600,
    ]);
    expect(await (await fetch(browserUrl)).text()).toContain('Neo4j Browser');
    expect(await discovery.json()).toMatchObject({ bolt_direct: address.uri });
  });

  it('serves by URI, and is then not swapped for an empty one', async () => {
    const { uri } = shared.address;
    await expect(provide('remote', { uri })).rejects.toThrow('asks for a password');
    await expect(provide('remote', { uri, password: 'wrong' })).rejects.toThrow(
      'refused the username or password',
    );
    await expect(provide('remote', { uri, password: PASSWORD, database: 'absent' })).rejects.toThrow(
      'has no database "absent"',
    );

    expect(await notes(await provide('remote', { uri, password: PASSWORD }))).toEqual(['kept']);
    await expect(provide('remote')).rejects.toThrow(`last used with the Neo4j at ${uri}`);
  });

  it('is remembered across a start by URI', async () => {
    const remote = await provide('main', { uri: shared.address.uri, password: PASSWORD });
    const local = await provide('main');

    expect([remote.launchMode, local.launchMode]).toEqual(['uri', 'java']);
    expect(reports.filter((report) => !report.startsWith('Waiting for Neo4j'))).toEqual([
      expect.stringContaining('so this is the local database'),
    ]);
  });

  it('comes from Docker where there is no Java', async () => {
    // No engine is needed: the stand-in publishes the ports of the server that already runs.
    const { bolt, http } = javaOf('main').ports;
    const bin = join(root, 'bin');
    mkdirSync(bin);
    const script = `#!/bin/sh
      echo "$@" >> "$0.calls"
      case "$*" in
        *" port neo4j 7687") echo 127.0.0.1:${bolt};;
        *" port neo4j 7474") echo 127.0.0.1:${http};;
      esac`;
    writeFileSync(join(bin, 'docker'), script, { mode: 0o700 });
    vi.stubEnv('PATH', `${bin}:${process.env.PATH}`);
    vi.stubEnv('JAVA_HOME', bin);

    const provided = await provide('docker', { password: PASSWORD });
    await provided.release();

    const project = readFileSync(join(root, 'docker', 'docker-project'), 'utf8').trim();
    const compose = `compose --file ${packagePath('docker-compose.yml')} --project-name ${project}`;
    expect(provided).toMatchObject({ launchMode: 'docker', address: shared.address });
    expect(readFileSync(join(bin, 'docker.calls'), 'utf8').trim().split('\n')).toEqual([
      'compose version',
      'version --format {{.Server.Version}}',
      `${compose} port neo4j 7687`,
      `${compose} port neo4j 7474`,
      `${compose} down`,
    ]);
  });

  it('is adopted when its holder is killed, and stopped cleanly by its last user', async () => {
    await end(holder, 'SIGKILL');
    const orphan = javaOf('main');
    const provided = await provide('main');
    expect([await notes(provided), javaOf('main')]).toEqual([['kept'], orphan]);

    await provided.release();
    expect(await isRunning(orphan)).toBe(false);
    expect(readFileSync(join(root, 'main/neo4j/logs/neo4j.log'), 'utf8')).toMatch(/Stopped\.\s*$/);
  });

  it('starts with its data after both are killed, and spares a process that got the same id', async () => {
    const { child, provided } = await hold('main');
    await column(provided.address, "MATCH (n:Note) SET n.text = 'changed'");
    const java = javaOf('main');
    await end(child, 'SIGKILL');
    process.kill(java.pid, 'SIGKILL');
    await expect.poll(() => isRunning(java), PATIENTLY).toBe(false);
    const bystander = spawn(process.execPath, ['--eval', 'process.stdin.resume()'], { detached: true });
    children.push(bystander);
    writeFileSync(javaFile('main'), JSON.stringify({ ...java, pid: bystander.pid }));

    const restarted = await provide('main');
    expect(await notes(restarted)).toEqual(['changed']);
    await restarted.release();
    expect([bystander.exitCode, bystander.signalCode]).toEqual([null, null]);
  });
});
