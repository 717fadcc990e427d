import { queriesIn } from '../../db/queries.js';
import { readValues } from '../../db/rows.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { rehomeChanges } from '../../debate/store/changes.js';
import { nextPosition } from '../../debate/store/evidence.js';
import { deleteStatements } from '../../debate/store/statements.js';

const MOVES = [
  'copyReasons',
  'joinTargets',
  'copyTargets',
  'copyVotes',
  'copyRatings',
  'copyTopics',
  'moveEvidence',
  'moveAliases',
] as const;
const cypher = queriesIn('moderation/merging', [...MOVES, 'dropTargets']);

/** Gives the survivor all that the duplicate has and it lacks, and deletes the duplicate. */
export async function merge(tx: WriteTransaction, duplicateId: string, survivorId: string): Promise<void> {
  const parameters = { duplicateId, survivorId, firstPosition: await nextPosition(tx, survivorId) };
  for (const name of MOVES) await tx.run(cypher[name], parameters);
  await rehomeChanges(tx, [{ id: duplicateId, heirIds: [survivorId] }]);
  tx.touch([survivorId, ...(await readValues<string>(tx, cypher.dropTargets, parameters))]);
  await deleteStatements(tx, [duplicateId]);
}
