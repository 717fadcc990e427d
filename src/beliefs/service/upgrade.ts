// Gives the statements that an earlier version stored their standing.

import { chunks, required, sum } from '../../common/collections.js';
import { connectedGroups } from '../../common/graph.js';
import type { Progress } from '../../common/progress.js';
import type { Work } from '../../neo4j/write-door.js';
import type { Write } from '../../neo4j/write.js';
import { appraise } from '../core/appraisal.js';
import { scoreGraph } from '../core/score-graph.js';
import { neighbourhoods } from '../store/neighbourhoods.js';
import { scoringGraphOf } from '../store/scoring-graph.js';
import { allIds, unscoredReasons, wholeStatements } from '../store/scoring.js';
import { storeScores } from './rescore.js';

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
    for (const [id, reasonIds] of await inBatch((write) => unscoredReasons(write, ids)))
      reasons.set(id, reasonIds);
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
async function scoreBatch(write: Write, ids: readonly string[]): Promise<void> {
  const statements = await wholeStatements(write, (await unscoredReasons(write, ids)).keys());
  // Ageing that has fallen due is left for the first write, which gives it its true date in the history.
  const at = write.scoredAsOf;
  const appraised = new Map(
    statements.map(({ record, node, evidence }) => {
      // What no document gave was written through the API, even if its author has since been erased.
      const authored = record.authored ?? node.documentId === undefined;
      return [record.id, { appraisal: appraise({ ...record, authored }, at), evidence }];
    }),
  );
  const stored = await neighbourhoods(write, [...appraised.keys()]);
  const graph = await scoringGraphOf(write, stored, ({ id }) => required(appraised, id).appraisal.own);
  await storeScores(write, { stored, vertices: scoreGraph(graph, at), appraised, at, cause: CAUSE });
}

/** Each batch commits on its own, so an upgrade that is cut short loses one batch at most. */
export async function upgradeScores(inBatch: InBatch, progress?: Progress): Promise<void> {
  const batches = await batchesOf(inBatch);
  const total = sum(batches, ({ length }) => length);
  let done = 0;
  for (const ids of batches) {
    await inBatch((write) => scoreBatch(write, ids));
    progress?.('scoring statements', (done += ids.length), total);
  }
}
