// Keeps what this version promises, as fixtures that every later one is tested against.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isolatedEnv } from './isolated-env.js';

execFileSync(process.execPath, ['scripts/build.js', '--if-stale'], { stdio: 'inherit' });
const { surfaceOf } = await import('./surface.js');

const folder = `test/fixtures/releases/${JSON.parse(readFileSync('package.json', 'utf8')).version}`;
// This fails if the folder is there: a release is never made twice.
mkdirSync(folder);
copyFileSync('schema/subgraph.graphql', `${folder}/subgraph.graphql`);
copyFileSync('schema/reasongraph.graphql', `${folder}/schema.graphql`);
writeFileSync(`${folder}/surface.txt`, `${surfaceOf().join('\n')}\n`);

const data = mkdtempSync(join(tmpdir(), 'reasongraph-release-'));
const env = isolatedEnv(data);
const service = spawn(process.execPath, ['dist/cli/main.js', 'serve', '--demo'], {
  env,
  stdio: ['ignore', 'pipe', 'inherit'],
});
const ended = once(service, 'close');
try {
  await Promise.race([once(service.stdout, 'data'), ended]);
  execFileSync(process.execPath, ['dist/cli/main.js', 'backup', `${folder}/demo-backup.jsonl`], {
    env,
    stdio: 'inherit',
  });
  chmodSync(`${folder}/demo-backup.jsonl`, 0o644);
} finally {
  service.kill();
  await ended;
  rmSync(data, { recursive: true, force: true });
}
