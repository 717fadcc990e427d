import type { Runner } from '../../neo4j/database.js';
import { queriesIn } from '../../neo4j/queries.js';
import { lookUp, runForRows } from '../../neo4j/rows.js';
import type { Write } from '../../neo4j/write.js';

const cypher = queriesIn('people', ['peopleById', 'savePeople']);

export interface Person {
  id: string;
  name?: string;
}

export function peopleById(runner: Runner, ids: readonly string[]): Promise<Map<string, Person>> {
  return lookUp(runner, cypher.peopleById, ids);
}

async function save(write: Write, people: readonly Person[], rename: boolean): Promise<void> {
  const rows = people.map(({ id, name }) => ({ id, name }));
  await runForRows(write, cypher.savePeople, rows, { rename });
}

/** A person exists from the first use of their id, and goes by the name in their latest token. */
export function saveActors(write: Write, ...people: Person[]): Promise<void> {
  return save(write, people, true);
}

/** Adds the people that someone else mentions. It renames nobody. */
export function saveMentioned(write: Write, people: readonly Person[]): Promise<void> {
  return save(write, people, false);
}
