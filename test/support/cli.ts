import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { isolatedEnv } from '../../scripts/isolated-env.js';
import { packagePath } from '../../src/common/package-path.js';

/** Runs the built command in a folder and with a data directory of its own. The user's settings do not reach it. */
export function useCli(settings = {}, mainIn = () => packagePath('dist/cli/main.js')) {
  const folder = mkdtempSync(join(tmpdir(), 'reasongraph-cli-'));
  const env = { ...isolatedEnv(join(folder, 'data')), ...settings };
  const running = new Set();

  function start(words, { input, ...variables } = {}) {
    const child = spawn(process.execPath, [mainIn(folder), ...words], {
      cwd: folder,
      env: { ...env, ...variables },
    });
    const output = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr'])
      child[stream].setEncoding('utf8').on('data', (text) => (output[stream] += text));
    child.stdin.end(input);
    const ended = once(child, 'close').then(([code]) => (running.delete(stop), { code, ...output }));
    const stop = (signal = 'SIGTERM') => (child.kill(signal), ended);
    running.add(stop);
    return { child, output, ended, stop };
  }

  afterAll(async () => {
    await Promise.all([...running].map((stop) => stop()));
    rmSync(folder, { recursive: true, force: true });
  });

  return {
    folder,
    env,
    write: (name, content) => writeFileSync(join(folder, name), content),
    run: (line, options) => start(line.split(' ').filter(Boolean), options).ended,

    /** Resolves once the service says that it is ready. */
    async serve(line = 'serve', options) {
      const { child, output, ended, stop } = start(line.split(' '), options);
      const failed = ended.then(({ stderr }) => Promise.reject(new Error(stderr)));
      await Promise.race([once(child.stdout, 'data'), failed]);
      return { url: /http:\S+(?=\/graphql)/.exec(output.stdout)[0], pid: child.pid, output, stop };
    },
  };
}
