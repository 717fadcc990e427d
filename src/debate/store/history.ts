// The log of changes, and the history of each belief's scores.

import { groupBy } from '../../common/collections.js';
import type { List, Row, Window } from '../../common/paging.js';
import { whole } from '../../common/rounding.js';
import type { QueryRunner } from '../../db/database.js';
import { queriesIn } from '../../db/queries.js';
import { batchRead, readValue, runForRows } from '../../db/rows.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import type { DebateEvent } from '../events.js';
import type { ChangeKind, LogEntry } from '../log-entries.js';
import { type BeliefScores, describeMove } from '../scoring/interpretation.js';
import type { VisibilityFilter } from './visibility.js';

const writes = queriesIn('debate/log', ['appendChanges', 'sealChanges', 'reparentChanges', 'appendScores']);
const reads = queriesIn('debate/history', [
  'scorePages',
  'scoreCounts',
  'allPage',
  'allCount',
  'recentPage',
  'recentCount',
  'byActorPage',
  'byActorCount',
  'withinPage',
  'withinCount',
]);

/** Entries are told apart by their sequence, so their id is blank. */
interface Dated {
  id: string;
  at: Date;
}

export interface StoredScoreChange extends Dated, Omit<BeliefScores, 'standing'> {
  standing?: number;
  summary: string;
  /** The first sentence of the summary, without its full stop, and the statement that it speaks of. */
  cause?: string;
  causeId?: string;
}

export interface StoredChange extends Dated {
  kind: ChangeKind;
  actorId?: string;
  statementId?: string;
  questionId?: string;
  /** JSON. */
  before?: string;
  after?: string;
}

interface ChangeFilter {
  visibility: VisibilityFilter;
  actorId?: string;
  since?: Date;
  /** Only those that concern these statements. */
  ids?: string[];
}

export const scoreRows = batchRead<Row<StoredScoreChange>[], Window>(reads.scorePages);
export const scoreCounts = batchRead<number>(reads.scoreCounts);

export function changeList(runner: QueryRunner, filter: ChangeFilter): List<StoredChange, unknown> {
  // Each query starts from the narrowest filter.
  const { ids, actorId, since } = filter;
  const source = ids ? 'within' : actorId !== undefined ? 'byActor' : since ? 'recent' : 'all';
  return {
    order: 'changes',
    read: (window) => runner.run(reads[`${source}Page`], { ...filter, ...window }),
    count: () => readValue(runner, reads[`${source}Count`], { ...filter }),
  };
}

export async function appendLog(
  tx: WriteTransaction,
  actorId: string,
  entries: readonly LogEntry[],
): Promise<void> {
  const rows = entries.map(({ kind, statementId, questionId, placeIds, sealed, before, after }) => ({
    placeIds: placeIds ?? (statementId === undefined ? [] : [statementId]),
    properties: {
      kind,
      name: kind.toLowerCase().replace('_', ' '),
      at: tx.now,
      sequence: tx.nextSequence(),
      statementId,
      questionId,
      sealed,
      // Their fields differ from kind to kind, and nest.
      before: JSON.stringify(before),
      after: JSON.stringify(after),
    },
  }));
  await runForRows(tx, writes.appendChanges, rows, { actorId });
}

/** Keeps the entries of statements that are about to go, within other statements. */
export async function reparentLog(
  tx: WriteTransaction,
  parentIds: ReadonlyMap<string, string[]>,
): Promise<void> {
  await runForRows(tx, writes.sealChanges, [...parentIds.keys()]);
  await runForRows(
    tx,
    writes.reparentChanges,
    Array.from(parentIds, ([id, ids]) => ({ id, parentIds: ids })),
  );
}

/** Adds an entry for each belief whose whole scores the moves, taken together, have changed. */
export async function appendScoreHistory(
  tx: WriteTransaction,
  { moves, at, cause }: NonNullable<DebateEvent<'scoresComputed'>['history']>,
): Promise<void> {
  const rows = [...groupBy(moves, ({ beliefId }) => beliefId)].flatMap(([beliefId, own]) => {
    const [{ before = {} } = {}, { after, cause: sole } = {}] = [own[0], own.at(-1)];
    const move = after && describeMove(before, after);
    if (!after || !move) return [];
    const { standing, conclusionScore, strength } = after;
    const { what, statementId } = before.conclusionScore === undefined ? {} : { ...sole };
    const properties = {
      name: `Standing ${whole(standing)}`,
      at,
      standing,
      conclusionScore,
      strength,
      summary: [what ? `${what}.` : cause, move].filter(Boolean).join(' '),
      cause: what,
      causeId: statementId,
      sequence: tx.nextSequence(),
    };
    return { beliefId, properties };
  });
  await runForRows(tx, writes.appendScores, rows);
}
