import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { PublicError } from '../common/errors.js';
import { packagePath } from '../common/package-path.js';
import type { Database, QueryRunner } from './database.js';
import { failureCode } from './failures.js';
import { queriesIn, type Query } from './queries.js';
import { readValue } from './rows.js';

const cypher = queriesIn('graph', [
  'state',
  'uniqueGraph',
  'lockGraph',
  'lockSpaces',
  'spacelessCount',
  'adoptNodes',
  'adoptByNeighbours',
  'saveVersion',
  'endUpgrade',
  'populatingIndexes',
]);

const TIMEOUT_MS = 30 * 60_000;
const SCHEMA_COMMAND = /^(CREATE|DROP)( \w+)? (CONSTRAINT|INDEX) /;
/** How a schema command fails, `IF NOT EXISTS` or not, while another instance is running the same one. */
const SCHEMA_RACE = /^Neo\.\w+\.Schema\./;
const SCHEMA_ATTEMPTS = 8;
const INDEX_POLL_MS = 50;
const NODES_PER_BATCH = 10_000;

export interface Migration {
  version: number;
  /** Neo4j cannot run these in a transaction with data, so each must be safe to repeat. */
  schema: Query[];
  /** These run once, together, under the write lock. */
  data: Query[];
}

export function parseMigration(file: string, cypherText: string): Migration {
  const commands = cypherText
    .replace(/^\s*\/\/.*$/gm, '')
    .split(/;\s*$/m)
    .map((command) => command.trim())
    .filter(Boolean);
  const queryOf = (command: string): Query => ({ name: `migrations/${file}`, text: `CYPHER 5\n${command}` });
  return {
    version: Number.parseInt(file, 10),
    schema: commands.filter((command) => SCHEMA_COMMAND.test(command)).map(queryOf),
    data: commands.filter((command) => !SCHEMA_COMMAND.test(command)).map(queryOf),
  };
}

const MIGRATIONS = readdirSync(packagePath('cypher/migrations'))
  .sort()
  .map((file) => parseMigration(file, readFileSync(packagePath(`cypher/migrations/${file}`), 'utf8')));

/** The version of the stored data that this build writes. */
export const DATA_VERSION = MIGRATIONS.length;

export interface GraphState {
  version: number;
  restoring: boolean;
  /** A migration has left work that is done in batches, and not all of it has been. */
  upgrading: boolean;
}

export async function readState(database: QueryRunner): Promise<GraphState> {
  const [state = { version: 0, restoring: false, upgrading: false }] = await database.run<GraphState>(
    cypher.state,
  );
  return state;
}

/** Only the upgrade itself may use data that is being upgraded. */
export function assertUsable(
  { version, restoring, upgrading }: GraphState,
  { isUpgrade }: { isUpgrade?: boolean } = {},
): void {
  assertKnownVersion(version);
  if (restoring)
    throw new PublicError(
      'UNAVAILABLE',
      'A backup is being restored, or its restore was cut short. Try again when it has ended.',
    );
  // Version 0 is an empty database.
  if ((version > 0 && version < DATA_VERSION) || (upgrading && !isUpgrade))
    throw new PublicError(
      'UNAVAILABLE',
      'The stored data is being upgraded. If that was cut short, starting Reasongraph again finishes it.',
    );
}

function assertKnownVersion(stored: number, known = DATA_VERSION): void {
  if (stored <= known) return;
  const versions = `The database holds data of version ${stored}, and this Reasongraph knows versions up to ${known}`;
  throw new PublicError('UNAVAILABLE', `${versions}. Upgrade Reasongraph; the data has not been touched.`);
}

async function changeSchema(database: Database, commands: Query[]): Promise<void> {
  for (let attempt = 1; commands.length > 0; attempt++) {
    try {
      for (const command of commands) {
        await database.transaction(TIMEOUT_MS, async (transaction) => {
          await transaction.run(command);
          await transaction.commit();
        });
      }
      return;
    } catch (error) {
      const cause = error instanceof PublicError ? error.cause : error;
      const raced = SCHEMA_RACE.test(failureCode(cause)) || failureCode(cause).endsWith('.DeadlockDetected');
      if (!raced || attempt === SCHEMA_ATTEMPTS) throw error;
      await sleep(200 * attempt * Math.random());
    }
  }
}

/** Takes the lock for work on all spaces. `version` is that of a database which has none yet. */
export async function lockGraph(
  transaction: QueryRunner,
  version = DATA_VERSION,
): Promise<GraphState & { revision: number }> {
  const [state] = await transaction.run<GraphState & { revision: number }>(cypher.lockGraph, { version });
  if (!state) throw new Error('The lock query returned no row');
  return state;
}

/** Keeps out every writer, for whoever holds the graph's lock. */
export async function lockSpaces(transaction: QueryRunner): Promise<void> {
  await transaction.run(cypher.lockSpaces);
}

/** How many nodes are in no space: those of an earlier version, and any that were made by hand. */
export async function spacelessCount(runner: QueryRunner): Promise<number> {
  return (await readValue<number>(runner, cypher.spacelessCount)) ?? 0;
}

/** Puts some of those into the runner's space, and returns how many. */
export async function adoptNodes(runner: QueryRunner): Promise<number> {
  return (await readValue<number>(runner, cypher.adoptNodes, { limit: NODES_PER_BATCH })) ?? 0;
}

/** Puts every node that was made by hand into the space of its neighbours, or with none into the runner's. */
export async function adoptHandMade(runner: QueryRunner): Promise<void> {
  while (await readValue<number>(runner, cypher.adoptByNeighbours));
  while (await adoptNodes(runner));
}

/** Brings the database to the newest version. Any number of instances may do so at once. */
export async function migrate(database: Database, migrations = MIGRATIONS): Promise<void> {
  const stored = (await readState(database)).version;
  assertKnownVersion(stored, migrations.length);
  if (stored === 0) await changeSchema(database, [cypher.uniqueGraph]);
  for (const { version, schema, data } of migrations.slice(stored)) {
    await changeSchema(database, schema);
    while (await readValue<number>(database.onWriter, cypher.populatingIndexes)) await sleep(INDEX_POLL_MS);
    await database.transaction(TIMEOUT_MS, async (transaction) => {
      if ((await lockGraph(transaction, 0)).version >= version) return;
      await lockSpaces(transaction);
      for (const command of data) await transaction.run(command);
      await transaction.run(cypher.saveVersion, { version });
      await transaction.commit();
    });
  }
}

/** Lets other writes in again, once the work that a migration left has been done. */
export async function endUpgrade(runner: QueryRunner): Promise<void> {
  await runner.run(cypher.endUpgrade);
}
