// Runs the tests. The integration tests take turns on one database and leave cores idle, and Vitest will not
// run them beside a project that does not. So the whole suite is two runs at once. With arguments it is one.
import { spawn } from 'node:child_process';
import { once } from 'node:events';

async function vitest(words, isHeldBack = false) {
  const output = isHeldBack ? 'pipe' : 'inherit';
  const child = spawn(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', ...words], {
    stdio: ['ignore', output, output],
  });
  const chunks = [];
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (chunk) => chunks.push(chunk));
  const [code] = await once(child, 'close');
  return { passed: code === 0, heldBack: Buffer.concat(chunks) };
}

const words = process.argv.slice(2);
const runs = await Promise.all(
  words.length > 0
    ? [vitest(words)]
    : [vitest(['--project=integration']), vitest(['--project=unit', '--project=e2e'], true)],
);
for (const { heldBack } of runs) process.stdout.write(heldBack);
if (!runs.every(({ passed }) => passed)) process.exitCode = 1;
