// npm runs this before it packs the package, and when it installs it from git or from a folder.
// `npm ci` in a clone runs it too, where the commands that need a build make their own.
import { execFileSync } from 'node:child_process';

if (process.env.npm_command !== 'ci')
  for (const words of [
    ['scripts/install.js', '--if-missing'],
    ['scripts/build.js', '--if-stale'],
  ])
    execFileSync(process.execPath, words, { stdio: ['ignore', 2, 2] });
