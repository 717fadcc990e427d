import { rehomeChanges } from '../../beliefs/store/changes.js';
import { nextPosition } from '../../beliefs/store/evidence.js';
import { deleteStatements } from '../../beliefs/store/statements.js';
import { queriesIn } from '../../neo4j/queries.js';
import { readValues } from '../../neo4j/rows.js';
import type { Write } from '../../neo4j/write.js';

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
export async function merge(write: Write, duplicateId: string, survivorId: string): Promise<void> {
  const parameters = { duplicateId, survivorId, firstPosition: await nextPosition(write, survivorId) };
  for (const name of MOVES) await write.run(cypher[name], parameters);
  await rehomeChanges(write, [{ id: duplicateId, heirIds: [survivorId] }]);
  write.touch([survivorId, ...(await readValues<string>(write, cypher.dropTargets, parameters))]);
  await deleteStatements(write, [duplicateId]);
}
