// npm runs this before it packs the package, and when it installs it from git or from a folder.
// `npm ci` in a clone runs it too, where the commands that need a build make their own.
import { execFileSync, execSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, realpathSync, rmSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ownNpm } from './own-npm.js';

const { env } = process;

function build() {
  for (const words of [
    ['scripts/install.js', '--if-missing'],
    ['scripts/build.js', '--if-stale'],
  ])
    execFileSync(process.execPath, words, { stdio: ['ignore', 2, 2] });
}

/**
 * To install from git, npm runs a second npm in a temporary clone. Under --global that one is global too, and
 * replaces the package's folder, with the dependencies that were arriving there, by a link to the clone.
 */
function clobberedFolder() {
  const isGlobal = env.npm_config_global === 'true' || env.npm_config_location === 'global';
  if (!isGlobal || !basename(process.cwd()).startsWith('git-clone')) return undefined;
  const folder = join(execSync('npm root --global', { encoding: 'utf8' }).trim(), env.npm_package_name);
  return existsSync(folder) && realpathSync(folder) === realpathSync('.') ? folder : undefined;
}

function buildAndRestore(folder) {
  unlinkSync(folder);
  mkdirSync(folder);
  rmSync('node_modules', { recursive: true, force: true, maxRetries: 10 });
  build();
  ownNpm('prune --omit=dev');
  rmSync(join(folder, 'node_modules'), { recursive: true, force: true, maxRetries: 10 });
  cpSync('node_modules', join(folder, 'node_modules'), { recursive: true, verbatimSymlinks: true });
}

const folder = clobberedFolder();
// The first npm runs this again once the second, which has this variable, has ended.
const isSecondNpm = env._PACOTE_NO_PREPARE_ !== undefined;
if (!folder && env.npm_command !== 'ci') build();
else if (folder && !isSecondNpm) buildAndRestore(folder);
