import type { Row, Window } from '../../common/paging.js';
import type { QueryRunner } from '../../db/database.js';
import { queriesIn } from '../../db/queries.js';
import { lookUp, readValue } from '../../db/rows.js';
import type { BeliefScores } from '../../debate/scoring/interpretation.js';
import type { ChangeKind } from '../../debate/store/changes.js';
import type { VisibilityFilter } from '../../debate/store/sight.js';

const cypher = queriesIn('history', [
  'scorePages',
  'scoreCounts',
  'allPage',
  'allCount',
  'byActorPage',
  'byActorCount',
  'withinPage',
  'withinCount',
]);

/** Entries are told apart by their sequence, so their id is blank. */
interface Entry {
  id: string;
  at: Date;
}

export interface StoredScoreChange extends Entry, Omit<BeliefScores, 'standing'> {
  standing?: number;
  summary: string;
}

export interface StoredChange extends Entry {
  kind: ChangeKind;
  actorId?: string;
  statementId?: string;
  /** JSON. */
  before?: string;
  after?: string;
}

export interface ChangeFilter {
  visibility: VisibilityFilter;
  actorId?: string;
  /** Only those that concern these statements. */
  ids?: string[];
}

export function scoreRows(
  runner: QueryRunner,
  beliefIds: readonly string[],
  window: Window,
): Promise<Map<string, Row<StoredScoreChange>[]>> {
  return lookUp(runner, cypher.scorePages, beliefIds, { ...window });
}

export function scoreCounts(runner: QueryRunner, beliefIds: readonly string[]): Promise<Map<string, number>> {
  return lookUp(runner, cypher.scoreCounts, beliefIds);
}

/** Each query starts from the narrowest filter. */
function sourceOf({ ids, actorId }: ChangeFilter): 'within' | 'byActor' | 'all' {
  return ids ? 'within' : actorId === undefined ? 'all' : 'byActor';
}

export function changeRows(
  runner: QueryRunner,
  filter: ChangeFilter,
  window: Window,
): Promise<Row<StoredChange>[]> {
  return runner.run(cypher[`${sourceOf(filter)}Page`], { ...filter, ...window });
}

export function changeCount(runner: QueryRunner, filter: ChangeFilter): Promise<number | undefined> {
  return readValue(runner, cypher[`${sourceOf(filter)}Count`], { ...filter });
}
