import type { QueryRunner } from '../../db/database.js';
import { queriesIn } from '../../db/queries.js';
import type { PersonAccess } from '../../db/revisions.js';
import { readValue, readValues } from '../../db/rows.js';
import type { SpaceDatabase } from '../../db/space-database.js';
import { DEFAULT_SPACE, type SpaceIdentity } from '../../db/space.js';
import type { WriteTransaction } from '../../db/write-transaction.js';

const cypher = queriesIn('spaces', [
  'createSpace',
  'currentSpace',
  'updateSpace',
  'allSpaces',
  'spacesOf',
  'markDeleted',
  'spacesBeingDeleted',
  'lockDeleted',
  'deleteSome',
  'deleteSpace',
]);

const NODES_PER_BATCH = 5_000;
const BATCH_TIMEOUT_MS = 120_000;

export interface SpaceRecord extends SpaceIdentity {
  name: string;
  private: boolean;
}

/** Undefined if the runner's space is there already. */
export function insertSpace(runner: QueryRunner, space: SpaceRecord): Promise<SpaceRecord | undefined> {
  return readValue(runner, cypher.createSpace, { ...space });
}

export function storedSpace(runner: QueryRunner): Promise<SpaceRecord | undefined> {
  return readValue(runner, cypher.currentSpace);
}

export async function saveSpace(
  tx: WriteTransaction,
  changes: Partial<Pick<SpaceRecord, 'name' | 'private'>>,
): Promise<void> {
  await tx.run(cypher.updateSpace, { name: changes.name, private: changes.private });
  tx.publishAccessChange();
}

/** The default space first, and the others by id. */
export async function allSpaces(runner: QueryRunner): Promise<SpaceRecord[]> {
  const stored = await readValues<SpaceRecord>(runner, cypher.allSpaces);
  const isDefault = ({ id }: SpaceRecord): boolean => id === DEFAULT_SPACE.id;
  return [stored.find(isDefault) ?? DEFAULT_SPACE, ...stored.filter((space) => !isDefault(space))];
}

export function spacesOf(
  runner: QueryRunner,
  personId: string,
): Promise<{ space: SpaceRecord; person: PersonAccess }[]> {
  return runner.run(cypher.spacesOf, { personId });
}

/** From here on the space is as if it were not there. */
export async function markDeleted(tx: WriteTransaction): Promise<void> {
  await tx.run(cypher.markDeleted);
}

/** All of them, or the one with that id. */
export function spacesBeingDeleted(runner: QueryRunner, id?: string): Promise<SpaceRecord[]> {
  return readValues(runner, cypher.spacesBeingDeleted, { id });
}

/**
 * Deletes a batch of a marked space's nodes, or with none left the space itself. Tells whether there is more to do.
 * Several instances may be at it, and the uid keeps a slow one from deleting a new space of the same id.
 */
export function deleteBatch(database: SpaceDatabase, { uid }: SpaceIdentity): Promise<boolean> {
  return database.transaction(BATCH_TIMEOUT_MS, async (transaction) => {
    if (!(await readValue(transaction, cypher.lockDeleted, { uid }))) return false;
    const deleted = await readValue<number>(transaction, cypher.deleteSome, { limit: NODES_PER_BATCH });
    if (!deleted) await transaction.run(cypher.deleteSpace);
    await transaction.commit();
    return Boolean(deleted);
  });
}
