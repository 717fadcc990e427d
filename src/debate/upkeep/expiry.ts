import type { Runtimes } from '../../db/runtimes.js';
import { purgeSome, spacesWithExpired } from '../store/deletions.js';

/** Deletes for good what can no longer be restored. No cache holds it and no score depends on it, so there is no event. */
export async function purgeExpired(runtimes: Runtimes, now: Date): Promise<void> {
  for (const space of await spacesWithExpired(runtimes.database, now))
    while (await runtimes.of(space).queue.writeExclusive(purgeSome));
}
