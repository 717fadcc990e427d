import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { packagePath } from '../../src/common/package-path.js';
import { ensureJars, jarDirectory, NEO4J_VERSION } from '../../src/local-neo4j/jars.js';
import { markStoreFinished } from '../../src/local-neo4j/java-home.js';
import { identify } from '../../src/local-neo4j/process-identity.js';
import { provideNeo4j, whyNeo4jCannotStart } from '../../src/local-neo4j/provide.js';
import type { Neo4jSettings } from '../../src/local-neo4j/settings.js';

const SYSTEM_PATH = process.env.PATH;
const quiet = () => undefined;

let root: string;
let settings: Neo4jSettings;

beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), 'reasongraph-'));
  settings = {
    username: 'neo4j',
    heap: '1g',
    dataDirectory: join(root, 'data'),
    cacheDirectory: join(root, 'cache'),
  };
  vi.stubEnv('PATH', join(root, 'bin'));
  vi.stubEnv('JAVA_HOME', undefined);
  program('ps', 'exec ps "$@"');
});

afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(root, { recursive: true });
});

function write(path: string, text: string): void {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text, { mode: 0o700 });
}

const read = (path: string) => readFileSync(join(root, path), 'utf8');

/** Puts a shell script on the otherwise empty PATH. */
function program(name: string, script: string): void {
  write(`bin/${name}`, `#!/bin/sh\nPATH='${SYSTEM_PATH}'\nROOT='${root}'\n${script}\n`);
}

function java(version: string, asServer = ''): void {
  program('java', `[ "$1" = -version ] && echo 'openjdk version "${version}"' >&2 && exit\n${asServer}`);
}

function maven(asFetch = 'mkdir -p target/dependency'): void {
  program('mvn', `[ "$1" = --version ] && exit\n${asFetch}`);
}

async function launchError(changes: Partial<Neo4jSettings> = {}): Promise<string> {
  const error = await provideNeo4j({ ...settings, ...changes }, quiet).catch((thrown) => thrown);
  expect(error).toMatchObject({ name: 'PublicError', code: 'UNAVAILABLE' });
  return error.message.replaceAll(root, '~');
}

describe('choosing a launch mode', () => {
  it('names the three ways, and what each lacks', async () => {
    const message = [
      'Reasongraph needs Neo4j, and can get it in three ways:',
      '  1. Set NEO4J_URI and NEO4J_PASSWORD to a server of yours (Desktop, Aura, a cluster).',
      '  2. Install Java 17 or 21, and Maven. At present there is no Java on the PATH.',
      '  3. Install and start Docker, with Compose. At present there is no docker on the PATH.',
    ].join('\n');

    expect([await launchError(), await whyNeo4jCannotStart(settings)]).toEqual([message, message]);
  });

  it('gives the command that installs Java on this system', async () => {
    for (const manager of ['apk', 'brew']) program(manager, 'exit');
    expect(await launchError()).toMatch(/no Java on the PATH\.\n +Run: .*(apk add|brew install) .*maven\n/);
  });

  it.each(['1.8.0_402', '11.0.2'])('gives the version of Java %s', async (version) => {
    java(version);
    expect(await launchError()).toContain(`too old: version ${version}.`);
  });

  it('prefers JAVA_HOME to the PATH', async () => {
    java('21');
    vi.stubEnv('JAVA_HOME', join(root, 'jdk'));
    expect(await launchError()).toContain('there is no Java in JAVA_HOME (~/jdk).\n     Unset JAVA_HOME');
  });

  it('needs Maven only while the cache is empty', async () => {
    java('25-ea');
    expect(await whyNeo4jCannotStart(settings)).toContain('there is no Maven');
    mkdirSync(jarDirectory(settings.cacheDirectory), { recursive: true });
    expect(await whyNeo4jCannotStart(settings)).toBeUndefined();
  });

  it('tells a Docker without an engine', async () => {
    program('docker', '[ "$1" = compose ] && exit\necho "Cannot connect" >&2; exit 1');
    expect(await launchError()).toContain('no Docker engine answers (Cannot connect)');
  });
});

describe('a data directory with a past', () => {
  beforeEach(() => {
    java('17');
    maven();
    write('data/neo4j-password', 'the kept password');
  });

  it('does not fall back from Java to Docker', async () => {
    write('data/neo4j-way', 'java');
    java('11');
    program('docker', 'exit');
    expect(await launchError()).toMatch(/runs on Java, but the Java on the PATH is too old/);
  });

  it('does not move from Docker to Java', async () => {
    write('data/neo4j-way', 'docker');
    expect(await launchError()).toMatch(/runs in Docker, but there is no docker/);
  });

  it('does not replace a database that has gone', async () => {
    write('data/neo4j-way', 'java');
    expect(await launchError()).toContain('The local database is missing from ~/data/neo4j/data.');
  });

  it('does not replace a password that has gone', async () => {
    write('data/neo4j-way', 'java');
    rmSync(join(root, 'data/neo4j-password'));
    expect(await launchError()).toContain('Restore ~/data/neo4j-password');
  });

  it('refuses another password, and shows neither', async () => {
    expect(await launchError({ password: 'another password' })).toBe(
      "NEO4J_PASSWORD is not the local Neo4j's password, which is in ~/data/neo4j-password. " +
        'Unset it, or set NEO4J_URI too if it is meant for another server.',
    );
  });
});

describe('faulty settings', () => {
  it.each([
    [{ password: 'short' }, 'NEO4J_PASSWORD needs at least 8 characters'],
    [{ heap: 'lots' }, 'REASONGRAPH_NEO4J_HEAP is "lots"'],
    [{ database: 'other' }, 'Unset NEO4J_USERNAME and NEO4J_DATABASE'],
    [{ boltPort: 7001, httpPort: 7001 }, 'must differ'],
    [{ uri: 'localhost:7687' }, 'NEO4J_URI is not a Neo4j address'],
    [{ uri: 'http://127.0.0.1:7474' }, 'NEO4J_URI is not a Neo4j address'],
    [{ uri: 'bolt://127.0.0.1:99999' }, 'NEO4J_URI is not a Neo4j address'],
    [{ uri: 'bolt://127.0.0.1?a=b' }, 'parameters only with the scheme neo4j'],
  ])('%o', async (changes, expected) => {
    java('17');
    maven();
    expect(await launchError(changes)).toContain(expected);
  });

  it('does not repeat credentials in a URI', async () => {
    expect(await launchError({ uri: 'bolt://me:secret@127.0.0.1' })).toBe(
      'NEO4J_URI may not hold credentials. Put them in NEO4J_USERNAME and NEO4J_PASSWORD.',
    );
  });

  it('names a data directory that cannot be made', async () => {
    write('data', 'a file');
    expect(await launchError()).toContain('Check that REASONGRAPH_DATA_DIR (~/data)');
  });

  it('names a port that is taken, and a server that is no Neo4j', async () => {
    java('17');
    maven();
    const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const { port } = server.address() as AddressInfo;

    expect(await launchError({ httpPort: port })).toContain(
      `Port ${port} (REASONGRAPH_NEO4J_HTTP_PORT) is taken`,
    );
    expect(await launchError({ uri: `bolt://127.0.0.1:${port}` })).toContain(
      `Cannot reach Neo4j at bolt://127.0.0.1:${port}`,
    );
  });
});

describe('fetching', () => {
  it('happens once for all who ask together', async () => {
    maven('echo fetch >> "$ROOT/calls"; mkdir -p target/dependency');
    await Promise.all([1, 2, 3].map(() => ensureJars({ settings, report: quiet })));

    expect(read('calls')).toBe('fetch\n');
    expect(existsSync(jarDirectory(settings.cacheDirectory))).toBe(true);
  });

  it("shows Maven's error, and keeps no part", async () => {
    java('17');
    maven('mkdir -p target/dependency; echo "[ERROR] No route"; echo "[ERROR] Re-run Maven"; exit 1');

    expect(await launchError()).toContain(
      'Maven could not fetch Neo4j:\n  [ERROR] No route\nCheck the network',
    );
    expect(readdirSync(settings.cacheDirectory)).toEqual(['lock']);
  });

  it('ends Maven on an abort, and keeps no part', async () => {
    java('17');
    maven('mkdir -p target/dependency; echo $$ > "$ROOT/pid"; exec sleep 60');
    const abort = new AbortController();
    const starting = provideNeo4j(settings, quiet, abort.signal);
    await expect.poll(() => read('pid'), { timeout: 30_000 }).toMatch(/\d\n/);
    abort.abort(new Error('Ctrl-C'));

    await expect(starting).rejects.toThrow('Ctrl-C');
    expect(await identify(Number(read('pid')))).toBeUndefined();
    expect(readdirSync(settings.cacheDirectory)).toEqual(['lock']);
  });
});

describe('a server that does not start', () => {
  it('is explained from its log, and was not told our secrets', async () => {
    maven();
    java(
      '17',
      'echo "$@" > "$ROOT/seen"; env >> "$ROOT/seen"; echo "Caused by: No space left" > logs/neo4j.log',
    );
    vi.stubEnv('NEO4J_PASSWORD', 'our password');

    expect(await launchError({ password: 'our password' })).toBe(
      'Neo4j exited while starting:\n  Caused by: No space left\nIts logs are in ~/data/neo4j/logs.',
    );
    expect(read('seen')).not.toContain('our password');
    expect(existsSync(join(root, 'data/neo4j-way'))).toBe(false);
  });

  it('is told which setting to lower when its heap does not fit', async () => {
    maven();
    java(
      '17',
      'echo "$@" > "$ROOT/seen"; echo "ERROR Invalid memory configuration - exceeds physical memory."',
    );

    expect(await launchError({ heap: undefined })).toContain('Set REASONGRAPH_NEO4J_HEAP to a smaller size');
    expect(read('seen')).toMatch(/^-Xmx\d+[mg] .*--enable-native-access=ALL-UNNAMED/);
  });

  it.each([
    [undefined, '1024m'],
    ['3g', '3g'],
  ])('in a Docker engine of 2 GiB with the heap set to %s, had %s', async (heap, expected) => {
    program(
      'docker',
      `case "$*" in
        "info "*) echo ${2 * 2 ** 30};;
        *" up "*) echo "$REASONGRAPH_NEO4J_HEAP" > "$ROOT/heap"; exit 1;;
        *" logs "*) echo "Invalid memory configuration - exceeds physical memory.";;
      esac`,
    );

    expect(await launchError({ heap })).toContain('Set REASONGRAPH_NEO4J_HEAP');
    expect(read('heap')).toBe(`${expected}\n`);
  });

  it('loses a half-made store at the next start, but never a finished one', async () => {
    maven();
    java('17', 'mkdir -p data/databases; cd data/databases; ls > "$ROOT/found"; mkdir -p neo4j');
    expect(await launchError()).toContain('It logged no error');
    await launchError();
    expect(read('found')).toBe('');

    await markStoreFinished(join(root, 'data/neo4j'));
    await launchError();
    expect(read('found')).toBe('neo4j\n');
  });

  it('is tried on other ports when it loses its own, but not for ever', async () => {
    maven();
    java('17', 'grep bolt.listen conf/neo4j.conf >> "$ROOT/tried"; echo "Caused by: Address already in use"');

    expect(await launchError()).toContain('lost its ports to other programs 4 times');
    expect(new Set(read('tried').trim().split('\n')).size).toBeGreaterThan(1);
  });

  it('is taken down again in Docker', async () => {
    program(
      'docker',
      `echo "$@" >> "$ROOT/calls"
      case "$*" in *" up "*) echo unhealthy; exit 1;; *" logs "*) echo "Bad $NEO4J_PASSWORD";; esac`,
    );

    expect(await launchError()).toBe('Docker could not start Neo4j:\n  unhealthy\n  Bad …');
    expect(read('calls')).toMatch(/ down\n$/);
  });
});

it('gives Neo4j the same version and settings in Docker as on Java', () => {
  const compose = readFileSync(packagePath('docker-compose.yml'), 'utf8');
  const onJava = readFileSync(packagePath('neo4j/neo4j.conf'), 'utf8').matchAll(/^([\w.]+)=(.*)$/gm);
  const missing = [...onJava]
    .filter(([, name]) => !/^server\.default_|auth_enabled$/.test(name))
    .map(([, name, value]) => `NEO4J_${name.replaceAll('_', '__').replaceAll('.', '_')}: '${value}'`)
    .filter((line) => !compose.includes(line));

  expect(missing).toEqual([]);
  expect(compose).toContain(`image: neo4j:${NEO4J_VERSION}-community`);
});
