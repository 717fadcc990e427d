import { queriesIn } from '../../db/queries.js';
import { readValue, readValues } from '../../db/rows.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import type { Findings } from '../events.js';
import { reparentLog } from './history.js';
import { nextPosition } from './opinions.js';
import { sealReports } from './questions.js';
import { deleteStatements, neighboursOf } from './statements.js';

const MERGE_STEPS = [
  'copyReasons',
  'joinTargets',
  'copyTargets',
  'copyVotes',
  'copyRatings',
  'copyTopics',
  'copyAnswers',
  'copyChoices',
  'copyDeletedReasons',
  'copyDeletedTargets',
  'moveEvidence',
  'moveAliases',
] as const;
const cypher = queriesIn('debate/moderation', [
  ...MERGE_STEPS,
  'dropTargets',
  'weighedBy',
  'disownLinks',
  'disownDeletedLinks',
  'discardOpinions',
  'erasePerson',
]);

/** Gives the survivor all that the duplicate has and it lacks, and deletes the duplicate. */
export async function merge(
  tx: WriteTransaction,
  duplicateId: string,
  survivorId: string,
): Promise<Findings['statementsMerged']> {
  const parameters = { duplicateId, survivorId, firstPosition: await nextPosition(tx, survivorId) };
  // While it still has its aliases.
  await sealReports(tx, await neighboursOf(tx, [duplicateId]));
  for (const name of MERGE_STEPS) await tx.run(cypher[name], parameters);
  await reparentLog(tx, new Map([[duplicateId, [survivorId]]]));
  const targetIds = await readValues<string>(tx, cypher.dropTargets, parameters);
  return { targetIds, deleted: await deleteStatements(tx, [duplicateId]) };
}

/** Returns the statements in whose scores the person had a part, or undefined if there is no such person. */
export async function erase(tx: WriteTransaction, id: string): Promise<string[] | undefined> {
  const weighedIds = await readValue<string[]>(tx, cypher.weighedBy, { id });
  if (weighedIds)
    for (const query of [cypher.disownLinks, cypher.disownDeletedLinks, cypher.erasePerson])
      await tx.run(query, { id });
  return weighedIds;
}

/** Returns the statement of each opinion. */
export function discardOpinions(tx: WriteTransaction, id: string): Promise<string[]> {
  return readValues(tx, cypher.discardOpinions, { id });
}
