// npm runs this before it packs the package, and when it installs it from git or from a folder.
// `npm ci` in a clone runs it too, where the commands that need a build make their own.
import { execFileSync } from 'node:child_process';

const { env } = process;
const isGlobal = env.npm_config_global === 'true' || env.npm_config_location === 'global';
// npm sets this while it prepares its temporary clone of a git URL.
const isFromGit = env._PACOTE_NO_PREPARE_ !== undefined;

// npm would report success, and leave the command as a link to that clone, which it then deletes.
if (isGlobal && isFromGit) {
  console.error(
    'npm cannot install a package that needs a build globally from a git URL. Pack it first:\n' +
      '  npm install --global "./$(npm pack --silent <the git URL>)"',
  );
  process.exit(1);
}

if (env.npm_command !== 'ci')
  for (const words of [
    ['scripts/install.js', '--if-missing'],
    ['scripts/build.js', '--if-stale'],
  ])
    execFileSync(process.execPath, words, { stdio: ['ignore', 2, 2] });
