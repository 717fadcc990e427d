import { createHash, randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { packagePath } from '../common/package-path.js';
import { readIfPresent, writeAtomically } from './files.js';
import type { Ports } from './launch.js';
import { LOCAL_USERNAME } from './password.js';
import { LOOPBACK } from './ports.js';
import { excerpt } from './run.js';

const HASH_ROUNDS = 1024;

export const consoleLog = (home: string): string => join(home, 'logs', 'console.log');
const serverLog = (home: string): string => join(home, 'logs', 'neo4j.log');
const unfinishedMark = (home: string): string => join(home, 'data', 'unfinished');

/** Neo4j refuses a setting that is there twice, so only the last of each is kept. */
function mergedSettings(text: string): string {
  const lines = text.split(/\r?\n/).filter((line) => /^\s*[^#\s]/.test(line));
  const byName = new Map(lines.map((line) => [line.split('=')[0]?.trim(), line]));
  return `# Written at every start. Put settings of your own in own.conf.\n${[...byName.values()].join('\n')}\n`;
}

/** Writes the configuration, and sets old logs aside so that what is in the logs is about this start. */
export async function prepareHome(home: string, ports: Ports, password: string): Promise<void> {
  const addresses = (['bolt', 'http'] as const).flatMap((kind) => [
    `server.${kind}.listen_address=${LOOPBACK}:${ports[kind]}`,
    `server.${kind}.advertised_address=${LOOPBACK}:${ports[kind]}`,
  ]);
  const fixed = await readFile(packagePath('neo4j/neo4j.conf'), 'utf8');
  const own = (await readIfPresent(join(home, 'conf', 'own.conf'))) ?? '';
  await writeAtomically(
    join(home, 'conf', 'neo4j.conf'),
    mergedSettings([fixed, own, ...addresses].join('\n')),
  );
  await discardUnfinishedStore(home);
  await writeAtomically(join(home, 'data', 'dbms', 'auth.ini'), initialUser(password));
  await mkdir(join(home, 'logs'), { recursive: true });
  for (const log of [serverLog(home), consoleLog(home)]) {
    if (existsSync(log)) await rename(log, `${log}.previous`);
  }
}

/** Neo4j cannot recover a store that it was killed while creating. Nobody has written to such a store. */
async function discardUnfinishedStore(home: string): Promise<void> {
  const data = join(home, 'data');
  if (existsSync(data) && !existsSync(unfinishedMark(home))) return;
  for (const part of ['databases', 'transactions'])
    await rm(join(data, part), { recursive: true, force: true });
  await writeAtomically(
    unfinishedMark(home),
    'The first start has not finished. The next one begins afresh.\n',
  );
}

export async function markStoreFinished(home: string): Promise<void> {
  await rm(unfinishedMark(home), { force: true });
}

/**
 * What `neo4j-admin dbms set-initial-password` writes, which Neo4j reads when it creates its first user.
 * Writing it here keeps the password off a command line, and saves starting Java twice.
 */
function initialUser(password: string): string {
  const salt = randomBytes(32);
  let hash = Buffer.concat([salt, Buffer.from(password)]);
  for (let round = 0; round < HASH_ROUNDS; round++) hash = createHash('sha256').update(hash).digest();
  return `${LOCAL_USERNAME}:SHA-256,${hash.toString('hex')},${salt.toString('hex')},${HASH_ROUNDS}:\n`;
}

export function hasDatabase(home: string): boolean {
  return existsSync(join(home, 'data', 'databases', 'neo4j'));
}

/** Only the log can tell: an answer on the port might come from another server that won it. */
export async function hasStarted(home: string): Promise<boolean> {
  return /INFO\s+Started\.\s*$/m.test((await readIfPresent(serverLog(home))) ?? '');
}

/** Why the server exited, from its logs. */
export async function exitCause(home: string): Promise<string> {
  const logs = await Promise.all([consoleLog(home), serverLog(home)].map(readIfPresent));
  const lines = logs.join('\n').split(/\r?\n/);
  const causes = lines.filter((line) => /^Caused by: |\bERROR\b/.test(line));
  const others = lines.filter((line) => !/^\s|\bINFO\b/.test(line));
  const cause = excerpt((causes.length > 0 ? causes : others).join('\n'), 4);
  return cause || '  It logged no error. It may have been killed, perhaps for lack of memory.';
}
