import { queriesIn } from '../../neo4j/queries.js';
import { readValue } from '../../neo4j/rows.js';
import type { Write } from '../../neo4j/write.js';

const cypher = queriesIn('moderation/erasure', ['weighedBy', 'disownLinks', 'erasePerson']);

/** Returns whether there was such a person. */
export async function erase(write: Write, id: string): Promise<boolean> {
  const weighed = await readValue<string[]>(write, cypher.weighedBy, { id });
  if (!weighed) return false;
  await write.run(cypher.disownLinks, { id });
  await write.run(cypher.erasePerson, { id });
  write.touch(weighed);
  return true;
}
