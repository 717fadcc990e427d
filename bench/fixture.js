// The processes under measurement. Each starts when it is first needed, and all stop at the end.
import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import neo4j from 'neo4j-driver';
import { Tokens } from '../dist/access/tokens.js';
import { readSettings } from '../dist/app/settings.js';
import { packagePath } from '../dist/common/package-path.js';
import { DAY_MS, systemClock } from '../dist/common/time.js';
import { provideNeo4j } from '../dist/local-neo4j/provide.js';
import { isolatedEnv } from '../scripts/isolated-env.js';
import { clientOf } from './client.js';

const PROBED = ['--expose-gc', '--import', new URL('probe.js', import.meta.url).href];

/**
 * Makes a function that does its work once.
 * @template {unknown[]} Given, Value
 * @param {(...given: Given) => Value} start
 * @returns {(...given: Given) => Value}
 */
export function lazy(start) {
  let started;
  return (...given) => (started ??= start(...given));
}

function fixtureIn(dataDirectory, atEnd, signal) {
  const env = {
    ...isolatedEnv(dataDirectory),
    REASONGRAPH_RATE_LIMIT: '0',
    REASONGRAPH_LOG_LEVEL: 'warn',
  };
  const settings = readSettings(env);

  const database = lazy(async () => {
    const providing = provideNeo4j(settings.neo4j, console.error, signal);
    // A start that is interrupted stops its own server, and must be given the time.
    atEnd(() => providing.then(({ release }) => release()).catch(() => undefined));
    const { address } = await providing;
    const driver = neo4j.driver(address.uri, neo4j.auth.basic(address.username, address.password ?? ''));
    atEnd(() => driver.close());
    return { driver, variables: { NEO4J_URI: address.uri, NEO4J_PASSWORD: address.password } };
  });

  async function start(script, words, variables, execArgv = []) {
    const options = { env: { ...env, ...(await database()).variables, ...variables }, execArgv };
    const began = performance.now();
    const child = fork(script, words, { ...options, stdio: ['ignore', 'pipe', 'inherit', 'ipc'] });
    const ended = once(child, 'close');
    assert.ok(child.stdout);
    const stop = () => (child.kill(), ended);
    atEnd(stop);
    const [welcome] = await Promise.race([once(child.stdout, 'data'), ended]);
    const url = /http:\S+\/graphql/.exec(welcome)?.[0];
    if (!url) throw new Error(`${script} did not start.`);
    return { child, url, stop, startMs: performance.now() - began };
  }

  function connect(url, token) {
    const client = clientOf(url, token);
    atEnd(client.close);
    return client;
  }

  const sign = async (id, ...roles) => (await Tokens.open(settings, systemClock)).sign({ id, roles }, DAY_MS);

  /** Starts another `serve`, and gives an admin's client. */
  async function serve(variables) {
    const { child, url, stop, startMs } = await start(
      packagePath('dist/cli/main.js'),
      ['serve'],
      variables,
      PROBED,
    );
    const probe = (name) => async () => (child.send(name), (await once(child, 'message'))[0]);
    const probes = { memory: probe('memory'), cpuSeconds: probe('cpuSeconds'), queries: probe('queries') };
    return { ...connect(url, await sign('bench', 'admin')), ...probes, stop, startMs };
  }

  return {
    env,
    sign,
    database,
    serve,
    service: lazy(() => serve()),
    uncached: lazy(() => serve({ REASONGRAPH_CACHE_MB: '0' })),
    baselines: lazy(async () => {
      const { url } = await start(new URL('baselines.js', import.meta.url), [], { NODE_ENV: 'production' });
      return { peer: connect(url), bare: connect(url.replace('graphql', 'bare')) };
    }),
    async cypher(text, parameters) {
      const session = (await database()).driver.session();
      return (await session.run(text, parameters).finally(() => session.close())).records.map((record) =>
        record.toObject(),
      );
    },
  };
}

/** Without a directory to keep, the data is temporary. */
export async function withFixture(keptDirectory, work) {
  const dataDirectory = keptDirectory ?? mkdtempSync(join(tmpdir(), 'reasongraph-bench-'));
  const endings = keptDirectory ? [] : [() => rmSync(dataDirectory, { recursive: true, force: true })];
  const interruption = new AbortController();
  const end = lazy(async () => {
    for (let ending; (ending = endings.pop());) await ending();
  });
  // Not `once`: npm passes on the Ctrl-C that the terminal has already sent, and the second would end the process.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.on(signal, () => {
      interruption.abort();
      void end().then(() => process.exit(1));
    });
  try {
    return await work(fixtureIn(dataDirectory, (ending) => endings.push(ending), interruption.signal));
  } finally {
    await end();
  }
}
