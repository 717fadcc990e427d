// Installs the dependencies if they are missing or, unless --if-missing, older than the lock file. It must itself need none.
import { existsSync, statSync } from 'node:fs';
import { ownNpm } from './own-npm.js';

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

const isCurrent =
  existsSync('node_modules/typescript') &&
  (process.argv.includes('--if-missing') ||
    modified('node_modules/.package-lock.json') >= modified('package-lock.json'));

if (!isCurrent) {
  console.error('Installing dependencies…');
  ownNpm('ci --include=dev');
}
