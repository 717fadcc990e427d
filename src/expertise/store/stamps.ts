import type { QueryRunner } from '../../db/database.js';
import { queriesIn } from '../../db/queries.js';
import { lookUp, runForRows } from '../../db/rows.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { type Ascent, subjectsOf } from '../../debate/scoring/expertise.js';
import type { Contribution } from '../../debate/store/deeds.js';
import { idsAbove } from '../../debate/store/links.js';

const cypher = queriesIn('expertise', [
  'sharing',
  'setSharing',
  'deedsSince',
  'stampVotes',
  'stampArguments',
  'ascents',
]);

export interface Stamp extends Contribution {
  expertise: number;
}

/** Has those of the people who have opted in. */
export function sharing(runner: QueryRunner, personIds: readonly string[]): Promise<Map<string, true>> {
  return lookUp(runner, cypher.sharing, personIds);
}

export async function setSharing(tx: WriteTransaction, personId: string, share: boolean): Promise<void> {
  await tx.run(cypher.setSharing, { personId, share });
}

/** Each person's deeds from an instant on, or all of them. */
export function deedsSince(
  runner: QueryRunner,
  people: readonly { personId: string; from?: Date }[],
): Promise<Contribution[]> {
  return runForRows(runner, cypher.deedsSince, people);
}

/** Stores the stamps that differ, and has their arguments rescored. */
export async function saveStamps(tx: WriteTransaction, stamps: readonly Stamp[]): Promise<void> {
  for (const [kind, query] of [
    ['VOTE', cypher.stampVotes],
    ['ARGUMENT', cypher.stampArguments],
  ] as const) {
    const moved = await runForRows<{ id: string }>(
      tx,
      query,
      stamps.filter((stamp) => stamp.kind === kind),
    );
    tx.touch(moved.map(({ id }) => id));
  }
}

/** The concepts on which expertise counts for each statement. */
export async function subjectConcepts(
  runner: QueryRunner,
  ids: readonly string[],
): Promise<Map<string, string[]>> {
  return subjectsOf(await lookUp<Ascent>(runner, cypher.ascents, [...(await idsAbove(runner, ids))]));
}
