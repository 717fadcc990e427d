import { chunks, groupBy } from '../../common/collections.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { dueToAge } from '../store/scoring.js';
import { rescore } from './rescore.js';

/** After a long stop, neighbouring instants share a rescoring, so that catching up stays short. */
const MOST_RESCORINGS = 50;

/** Rescores the arguments whose freshness has run out, each as of the instant at which it did. */
export async function age(tx: WriteTransaction): Promise<void> {
  if (!tx.isAgeingDue) return;
  const instants = [...groupBy(await dueToAge(tx, tx.now), ({ at }) => at.getTime()).values()];
  for (const neighbours of chunks(instants, Math.ceil(instants.length / MOST_RESCORINGS))) {
    const due = neighbours.flat();
    tx.touch(due.map(({ id }) => id));
    await rescore(tx, due.at(-1)?.at, 'An argument beneath it went out of date.');
  }
}
