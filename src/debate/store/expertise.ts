import { groupBy } from '../../common/collections.js';
import type { QueryRunner } from '../../db/database.js';
import { queriesIn } from '../../db/queries.js';
import { lookUp, runForRows } from '../../db/rows.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import type { Contribution, DebateEvent } from '../events.js';
import { type Ascent, subjectsOf } from '../scoring/expertise.js';
import { idsAbove } from './graph.js';

const cypher = queriesIn('debate/expertise', [
  'contributionsSince',
  'snapshotVotes',
  'snapshotArguments',
  'ascents',
]);

/** Each person's contributions from an instant on, or all of them. */
export function contributionsSince(
  runner: QueryRunner,
  people: readonly { personId: string; from?: Date }[],
): Promise<Contribution[]> {
  return runForRows(runner, cypher.contributionsSince, people);
}

/** Stores the snapshots that differ, and returns their arguments. */
export async function saveSnapshots(
  tx: WriteTransaction,
  snapshots: DebateEvent<'expertiseSnapshotted'>['snapshots'],
): Promise<string[]> {
  const moved: { id: string }[][] = [];
  for (const [kind, ofKind] of groupBy(snapshots, (snapshot) => snapshot.kind))
    moved.push(
      await runForRows(tx, kind === 'VOTE' ? cypher.snapshotVotes : cypher.snapshotArguments, ofKind),
    );
  return moved.flat().map(({ id }) => id);
}

/** The concepts on which expertise counts for each statement. */
export async function subjectConcepts(
  runner: QueryRunner,
  ids: readonly string[],
): Promise<Map<string, string[]>> {
  return subjectsOf(await lookUp<Ascent>(runner, cypher.ascents, [...(await idsAbove(runner, ids))]));
}
