// A backup can be larger than any one transaction, so a restore goes in steps. A mark on the (:Graph) node
// keeps all writes out until the last one, and tells whoever comes next to clear up after a restore that died.

import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { PublicError } from '../../common/errors.js';
import type { Progress } from '../../common/steps.js';
import type { Database, QueryRunner } from '../database.js';
import { lockSpaces } from '../migrations.js';
import { queriesIn } from '../queries.js';
import { readValue, readValues } from '../rows.js';
import type { BackupCounts } from './backup.js';
import { type BackupEntry, type Header, readBackup } from './format.js';

const cypher = queriesIn('backup', [
  'hasData',
  'restoreState',
  'lockRestore',
  'markRestore',
  'clearBookkeeping',
  'createNodes',
  'createRelationships',
  'adoptBackup',
  'deleteSome',
]);

const ENTRIES_PER_STEP = 5_000;
const STEP_TIMEOUT_MS = 300_000;
/** A restore that has taken no step for this long is taken to have died. */
const ABANDONED_AFTER_MS = 10_000;

/** Each step replaces the mark that the last one left, so none counts twice and no two restores mix. */
class Steps {
  constructor(
    private readonly database: Database,
    private mark?: string,
  ) {}

  async take<Value>(work: (runner: QueryRunner) => Promise<Value>, { last = false } = {}): Promise<Value> {
    const step = last ? undefined : randomUUID();
    const value = await this.database.transaction(STEP_TIMEOUT_MS, async (transaction) => {
      if ((await readValue(transaction, cypher.lockRestore)) !== this.mark) {
        throw new PublicError(
          'CONFLICT',
          'Another command is restoring this database, or clearing it. Try again.',
        );
      }
      const result = await work(transaction);
      await transaction.run(cypher.markRestore, { step });
      await transaction.commit();
      return result;
    });
    this.mark = step;
    return value;
  }

  async undoAll(): Promise<void> {
    while (await this.take((runner) => readValue<number>(runner, cypher.deleteSome)));
    await this.take((runner) => runner.run(cypher.clearBookkeeping));
    await this.take(() => Promise.resolve(), { last: true });
  }
}

/** Waits for a restore that is under way, or clears away what is left of one that died. */
export async function awaitRestore(database: Database): Promise<void> {
  for (;;) {
    const [state] = await database.run<{ step?: string; idleMs: number }>(cypher.restoreState);
    if (state?.step === undefined) return;
    if (state.idleMs < ABANDONED_AFTER_MS) {
      await sleep(500);
      continue;
    }
    await new Steps(database, state.step).undoAll().catch((error: unknown) => {
      // It had only been slow, or another instance is clearing up.
      if (!(error instanceof PublicError && error.code === 'CONFLICT')) throw error;
    });
  }
}

async function assertEmpty(runner: QueryRunner): Promise<void> {
  if (!(await readValue(runner, cypher.hasData))) return;
  const remedy = 'Restore into an empty one, such as that of a new REASONGRAPH_DATA_DIR.';
  throw new PublicError('CONFLICT', `The database already holds data. ${remedy}`);
}

async function survey(lines: AsyncIterable<string>): Promise<BackupCounts> {
  const counts = { nodes: 0, relationships: 0 };
  for await (const item of readBackup(lines))
    if ('properties' in item) counts['type' in item ? 'relationships' : 'nodes']++;
  return counts;
}

async function store(steps: Steps, entries: BackupEntry[], nodeIds: string[]): Promise<void> {
  const nodes = entries.filter((entry) => 'labels' in entry);
  if (nodes.length > 0) {
    nodeIds.push(
      ...(await steps.take((runner) => readValues<string>(runner, cypher.createNodes, { rows: nodes }))),
    );
  }
  const rows = entries.flatMap((entry) =>
    'type' in entry ? { ...entry, fromId: nodeIds[entry.from], toId: nodeIds[entry.to] } : [],
  );
  if (rows.length > 0) await steps.take((runner) => runner.run(cypher.createRelationships, { rows }));
}

/** Fills an empty database from a backup, which is then to be migrated. `open` is called twice: the whole file is checked before any of it is stored. */
export async function restore(
  database: Database,
  open: () => AsyncIterable<string>,
  progress?: Progress,
): Promise<BackupCounts> {
  await assertEmpty(database);
  const counts = await survey(open());
  const steps = new Steps(database);
  await steps.take((runner) => lockSpaces(runner).then(() => assertEmpty(runner)));
  try {
    await steps.take((runner) => runner.run(cypher.clearBookkeeping));
    const [nodeIds, entries]: [string[], BackupEntry[]] = [[], []];
    let header: Header | undefined;
    let done = 0;
    for await (const item of readBackup(open())) {
      if (!('properties' in item)) header = item;
      else if (entries.push(item) === ENTRIES_PER_STEP) {
        await store(steps, entries.splice(0), nodeIds);
        progress?.('Restoring', (done += ENTRIES_PER_STEP), counts.nodes + counts.relationships);
      }
    }
    await store(steps, entries, nodeIds);
    await steps.take((runner) => runner.run(cypher.adoptBackup, { ...header }), { last: true });
  } catch (error) {
    // If this fails too, the mark stays, and the next command clears up.
    await steps.undoAll().catch(() => undefined);
    throw error;
  }
  return counts;
}
