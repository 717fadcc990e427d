// Writes dist/. With --if-stale, only if a source has changed since the last build.
import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundleExplorer } from './bundle-explorer.js';
import { bundleVendor } from './bundle-vendor.js';
import { copyGraphiql } from './copy-graphiql.js';

const SOURCE_FOLDERS = ['src', 'assets'];
const SOURCE_FILES = ['package-lock.json', 'tsconfig.json'];
const STAMP = 'dist/.built';

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const within = (folder) => [
  folder,
  ...readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
];
const isStale = () =>
  [...SOURCE_FILES, ...SOURCE_FOLDERS.flatMap(within)].some((path) => modified(path) > modified(STAMP));

if (!process.argv.includes('--if-stale') || isStale()) {
  console.error('Building…');
  rmSync('dist', { recursive: true, force: true });
  // `npm run typecheck` checks the types. Doing so here would triple the time to the first start.
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '--noCheck'], {
    stdio: ['ignore', 2, 2],
  });
  chmodSync('dist/cli/main.js', 0o755);
  await copyGraphiql();
  await bundleExplorer();
  await bundleVendor();
  writeFileSync(STAMP, '');
}
