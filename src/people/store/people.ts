import type { Bearer } from '../../access/viewer.js';
import type { QueryRunner } from '../../db/database.js';
import { queriesIn } from '../../db/queries.js';
import { batchRead, readValues, runForRows } from '../../db/rows.js';
import type { WriteTransaction } from '../../db/write-transaction.js';

const cypher = queriesIn('people', ['peopleById', 'allPeople', 'savePeople', 'sharing', 'setSharing']);

export interface Person {
  id: string;
  name?: string;
}

type Actor = Person & Pick<Bearer, 'confinedTo'>;

export const peopleById = batchRead<Person>(cypher.peopleById);

export function allPeople(runner: QueryRunner): Promise<Person[]> {
  return readValues(runner, cypher.allPeople);
}

async function save(tx: QueryRunner, people: readonly Actor[], areActors: boolean): Promise<void> {
  const rows = people.map(({ id, name, confinedTo }) => ({
    id,
    name,
    hasOwnToken: areActors && !confinedTo,
  }));
  await runForRows(tx, cypher.savePeople, rows, { rename: areActors });
}

/** A person exists from the first use of their id, and goes by the name in their latest token. */
export function saveActors(tx: QueryRunner, ...people: Actor[]): Promise<void> {
  return save(tx, people, true);
}

/** Adds the people that someone else mentions. It renames nobody. */
export function saveMentioned(tx: WriteTransaction, people: readonly Person[]): Promise<void> {
  return save(tx, people, false);
}

declare module '../../db/write-transaction.js' {
  interface DomainEvents {
    people: { type: 'sharingChanged'; personId: string };
  }
}

/** Has those of the people who let their expertise weigh in scores. */
export const sharing = batchRead<true>(cypher.sharing);

export async function setSharing(tx: WriteTransaction, personId: string, share: boolean): Promise<void> {
  await tx.run(cypher.setSharing, { personId, share });
  await tx.emit({ type: 'sharingChanged', personId });
}
