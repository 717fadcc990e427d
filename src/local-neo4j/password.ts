import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readOrCreateSecret } from '../common/secret-file.js';
import type { DataPaths } from './files.js';
import { unavailable, type LaunchMode } from './launch.js';

export const LOCAL_USERNAME = 'neo4j';

const SHORTEST_PASSWORD = 8;

/** The local server's password: the one given on the first start, or else a generated one. */
export async function localPassword(
  paths: DataPaths,
  launchMode: LaunchMode,
  given?: string,
): Promise<string> {
  if (given === undefined && existsSync(paths.launchMode) && !existsSync(paths.password)) {
    throw unavailable(
      `The local Neo4j's password is missing. Restore ${paths.password}, or set NEO4J_PASSWORD to it.`,
    );
  }
  const kept = await readOrCreateSecret(paths.password, () =>
    given === undefined ? randomBytes(16).toString('hex') : acceptable(given, launchMode),
  );
  if (given !== undefined && given !== kept) {
    throw unavailable(
      `NEO4J_PASSWORD is not the local Neo4j's password, which is in ${paths.password}. ` +
        'Unset it, or set NEO4J_URI too if it is meant for another server.',
    );
  }
  return kept;
}

function acceptable(password: string, launchMode: LaunchMode): string {
  const reject = (problem: string): never => {
    throw unavailable(`NEO4J_PASSWORD ${problem}. Choose another, or unset it to have one generated.`);
  };
  if (password.length < SHORTEST_PASSWORD) reject(`needs at least ${SHORTEST_PASSWORD} characters`);
  if (/[\r\n]/.test(password)) reject('may not hold a line break');
  if (launchMode === 'docker' && password.includes('/')) reject('may not hold "/" when Neo4j runs in Docker');
  return password;
}
