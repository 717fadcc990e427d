import { execSync } from 'node:child_process';

/** An npm that runs a script passes its flags on, and those of `npm install --global` would send ours elsewhere. */
const OUTER = /^npm_config_(global|location|prefix|local_prefix|dry_run|force|omit|only|install_strategy)$/i;

/** Runs npm on this folder's own dependencies. */
export function ownNpm(command) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OUTER.test(name)));
  execSync(`npm ${command} --ignore-scripts --no-audit --no-fund`, { env, stdio: ['ignore', 2, 2] });
}
