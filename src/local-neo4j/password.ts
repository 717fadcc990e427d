import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { keptSecret } from '../common/kept-secret.js';
import type { DataPaths } from './files.js';
import { unavailable, type LocalWay } from './launch.js';

export const LOCAL_USERNAME = 'neo4j';

const SHORTEST_PASSWORD = 8;

/** The local server's password: the one given on the first start, or else a generated one. */
export async function localPassword(paths: DataPaths, way: LocalWay, given?: string): Promise<string> {
  if (given === undefined && existsSync(paths.way) && !existsSync(paths.password)) {
    throw unavailable(
      `The local Neo4j's password is missing. Restore ${paths.password}, or set NEO4J_PASSWORD to it.`,
    );
  }
  const kept = await keptSecret(paths.password, () =>
    given === undefined ? randomBytes(16).toString('hex') : acceptable(given, way),
  );
  if (given !== undefined && given !== kept) {
    throw unavailable(
      `NEO4J_PASSWORD is not the local Neo4j's password, which is in ${paths.password}. ` +
        'Unset it, or set NEO4J_URI too if it is meant for another server.',
    );
  }
  return kept;
}

function acceptable(password: string, way: LocalWay): string {
  const refuse = (problem: string): never => {
    throw unavailable(`NEO4J_PASSWORD ${problem}. Choose another, or unset it to have one generated.`);
  };
  if (password.length < SHORTEST_PASSWORD) refuse(`needs at least ${SHORTEST_PASSWORD} characters`);
  if (/[\r\n]/.test(password)) refuse('may not hold a line break');
  if (way === 'docker' && password.includes('/')) refuse('may not hold "/" when Neo4j runs in Docker');
  return password;
}
