// Installs the dependencies if they are missing or older than the lock file. It must itself need none.
import { execSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

const isCurrent =
  existsSync('node_modules/typescript') &&
  modified('node_modules/.package-lock.json') >= modified('package-lock.json');

if (!isCurrent) {
  console.error('Installing dependencies…');
  execSync('npm ci --include=dev --no-audit --no-fund', { stdio: ['ignore', 2, 2] });
}
