import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Tokens } from '../dist/access/tokens.js';
import { readSettings } from '../dist/app/settings.js';
import { packagePath } from '../dist/common/package-path.js';
import { DAY_MS, systemClock } from '../dist/common/time.js';

const IMPORT = 'mutation ($content: String!) { importDocument(content: $content) { created } }';

/** Starts `serve` on an empty data directory, and gives the work an admin's client. */
export async function withService(work) {
  const dataDirectory = mkdtempSync(join(tmpdir(), 'reasongraph-bench-'));
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(NEO4J_|REASONGRAPH_(?!CACHE)|HOST$)/.test(name),
  );
  const child = fork(packagePath('dist/cli/main.js'), ['serve'], {
    execArgv: ['--expose-gc', '--import', new URL('memory-probe.js', import.meta.url).href],
    env: {
      ...Object.fromEntries(inherited),
      PORT: '0',
      REASONGRAPH_MODEL: 'off',
      REASONGRAPH_RATE_LIMIT: '0',
      REASONGRAPH_LOG_LEVEL: 'warn',
      REASONGRAPH_DATA_DIR: dataDirectory,
    },
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  });
  const ended = once(child, 'close');
  try {
    const [welcome] = await Promise.race([once(child.stdout, 'data'), ended]);
    const url = /http:\S+\/graphql/.exec(welcome)?.[0];
    if (!url) throw new Error('The service did not start.');
    const tokens = await Tokens.open(readSettings({ REASONGRAPH_DATA_DIR: dataDirectory }), systemClock);
    const token = await tokens.sign({ id: 'bench', roles: ['admin'] }, DAY_MS);
    return await work({
      url,
      async memory() {
        child.send('memory');
        return (await once(child, 'message'))[0];
      },
      ask: (query, variables) => ask(url, token, query, variables),
      importFile: (content) => ask(url, token, IMPORT, { content }),
    });
  } finally {
    child.kill();
    await ended;
    rmSync(dataDirectory, { recursive: true, force: true });
  }
}

async function ask(url, token, query, variables) {
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', authorization: `Bearer ${token}` },
    body: JSON.stringify({ query, variables }),
  });
  const { data, errors } = await response.json();
  if (errors) throw new Error(errors[0].message);
  return data;
}
