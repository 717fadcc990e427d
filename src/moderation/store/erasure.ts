import { queriesIn } from '../../db/queries.js';
import { readValue } from '../../db/rows.js';
import type { WriteTransaction } from '../../db/write-transaction.js';

const cypher = queriesIn('moderation/erasure', ['weighedBy', 'disownLinks', 'erasePerson']);

/** Returns whether there was such a person. */
export async function erase(tx: WriteTransaction, id: string): Promise<boolean> {
  const weighed = await readValue<string[]>(tx, cypher.weighedBy, { id });
  if (!weighed) return false;
  await tx.run(cypher.disownLinks, { id });
  await tx.run(cypher.erasePerson, { id });
  tx.touch(weighed);
  return true;
}
