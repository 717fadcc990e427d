// Gives the statements that an earlier version stored their standing and their folded words.

import { chunks, sum } from '../../common/collections.js';
import { connectedGroups } from '../../common/graph.js';
import type { Progress } from '../../common/steps.js';
import type { Work } from '../../db/write-queue.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { wordingProperties } from '../nodes.js';
import { scoreIntrinsically } from '../scoring/intrinsic-figures.js';
import { loadStatements } from '../store/graph.js';
import { allIds, unscoredReasons, wholeStatements } from '../store/records.js';
import { wordings } from '../store/search.js';
import { setProperties } from '../store/statements.js';
import { scoreAndStore } from './rescore.js';

const STATEMENTS_PER_BATCH = 2_000;
/** How many statements' links are read in one transaction. */
const STATEMENTS_PER_READ = 50_000;

const CAUSE = 'A source that is repeated now counts once.';

/** Runs work in a transaction of its own. */
type InBatch = <Value>(work: Work<Value>) => Promise<Value>;

/** The statements that have no standing, each after its reasons. Only their ids and links are ever all in memory. */
async function batchesOf(inBatch: InBatch): Promise<string[][]> {
  const reasons = new Map<string, string[]>();
  for (const ids of chunks(await inBatch(allIds), STATEMENTS_PER_READ))
    for (const [id, reasonIds] of await inBatch((tx) => unscoredReasons(tx, ids))) reasons.set(id, reasonIds);
  const batches: string[][] = [];
  let batch: string[] = [];
  // The members of a cycle are scored together, however many they are.
  for (const group of connectedGroups(reasons.keys(), (id) => reasons.get(id) ?? [])) {
    if (batch.length === 0 || batch.length >= STATEMENTS_PER_BATCH) batches.push((batch = []));
    for (const id of group) batch.push(id);
  }
  return batches;
}

/** Scores from their records those of the statements that another instance has not scored meanwhile. */
async function scoreBatch(tx: WriteTransaction, ids: readonly string[]): Promise<void> {
  const statements = await wholeStatements(tx, (await unscoredReasons(tx, ids)).keys());
  // Ageing that has fallen due is left for the first write, which gives it its true date in the history.
  const at = new Date(Math.min(tx.now.getTime(), tx.dueAt - 1));
  const fresh = new Map(
    statements.map(({ record, node, evidence }) => {
      // What no document gave was written through the API, even if its author has since been erased.
      const authored = record.authored ?? node.documentId === undefined;
      return [record.id, { scoring: scoreIntrinsically({ ...record, authored }, at), evidence }];
    }),
  );
  const stored = await loadStatements(tx, [...fresh.keys()]);
  await scoreAndStore(tx, { stored, fresh, history: { moves: [], at, cause: CAUSE } });
}

/** Writes only what is missing. No cache holds folded words and no score depends on them, so there is no event. */
async function foldBatch(tx: WriteTransaction, ids: readonly string[]): Promise<void> {
  const updates = (await wordings(tx, ids)).flatMap((stored) => {
    const { foldedWords } = wordingProperties(stored);
    return foldedWords === stored.foldedWords ? [] : { id: stored.id, foldedWords };
  });
  await setProperties(tx, updates);
}

/** Each batch commits on its own, so an upgrade that is cut short loses one batch at most. */
export async function upgradeStatements(inBatch: InBatch, progress?: Progress): Promise<void> {
  const runStep = async (step: string, batches: string[][], work: typeof scoreBatch): Promise<void> => {
    const total = sum(batches, ({ length }) => length);
    let done = 0;
    for (const ids of batches) {
      await inBatch((tx) => work(tx, ids));
      progress?.(step, (done += ids.length), total);
    }
  };
  await runStep('scoring statements', await batchesOf(inBatch), scoreBatch);
  await runStep('indexing words', [...chunks(await inBatch(allIds), STATEMENTS_PER_BATCH)], foldBatch);
}
