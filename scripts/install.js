// Installs the dependencies if they are missing or, unless --if-missing, older than the lock file. It must itself need none.
import { execSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

const isCurrent =
  existsSync('node_modules/typescript') &&
  (process.argv.includes('--if-missing') ||
    modified('node_modules/.package-lock.json') >= modified('package-lock.json'));

if (!isCurrent) {
  console.error('Installing dependencies…');
  // An npm that runs this passes its own flags on, and those of `npm install --global` would send these elsewhere.
  const outer =
    /^npm_config_(global|location|prefix|local_prefix|dry_run|force|omit|only|install_strategy)$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !outer.test(name)));
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', { env, stdio: ['ignore', 2, 2] });
}
