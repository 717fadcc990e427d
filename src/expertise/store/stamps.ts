import type { Deed } from '../../beliefs/store/deeds.js';
import { idsAbove } from '../../beliefs/store/links.js';
import type { Runner } from '../../neo4j/database.js';
import { queriesIn } from '../../neo4j/queries.js';
import { lookUp, runForRows } from '../../neo4j/rows.js';
import type { Write } from '../../neo4j/write.js';
import { type Ascent, subjectsOf } from '../core/expertise.js';

const cypher = queriesIn('expertise', [
  'sharing',
  'setSharing',
  'deedsSince',
  'stampVotes',
  'stampArguments',
  'ascents',
]);

export interface Stamp extends Deed {
  expertise: number;
}

/** Has those of the people who have opted in. */
export function sharing(runner: Runner, personIds: readonly string[]): Promise<Map<string, true>> {
  return lookUp(runner, cypher.sharing, personIds);
}

export async function setSharing(write: Write, personId: string, share: boolean): Promise<void> {
  await write.run(cypher.setSharing, { personId, share });
}

/** Each person's deeds from an instant on, or all of them. */
export function deedsSince(
  runner: Runner,
  people: readonly { personId: string; from?: Date }[],
): Promise<Deed[]> {
  return runForRows(runner, cypher.deedsSince, people);
}

/** Stores the stamps that differ, and has their arguments rescored. */
export async function saveStamps(write: Write, stamps: readonly Stamp[]): Promise<void> {
  for (const [kind, query] of [
    ['VOTE', cypher.stampVotes],
    ['ARGUMENT', cypher.stampArguments],
  ] as const) {
    const moved = await runForRows<{ id: string }>(
      write,
      query,
      stamps.filter((stamp) => stamp.kind === kind),
    );
    write.touch(moved.map(({ id }) => id));
  }
}

/** The concepts on which expertise counts for each statement. */
export async function subjectConcepts(
  runner: Runner,
  ids: readonly string[],
): Promise<Map<string, string[]>> {
  return subjectsOf(await lookUp<Ascent>(runner, cypher.ascents, [...(await idsAbove(runner, ids))]));
}
