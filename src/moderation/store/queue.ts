import type { Row, Window } from '../../common/paging.js';
import type { QueryRunner } from '../../db/database.js';
import { queriesIn } from '../../db/queries.js';
import { readValue } from '../../db/rows.js';
import type { StoredStatement } from '../../debate/store/nodes.js';
import type { VisibilityFilter } from '../../debate/store/sight.js';

const cypher = queriesIn('moderation/queue', [
  'allPage',
  'allCount',
  'heldPage',
  'heldCount',
  'byAuthorPage',
  'byAuthorCount',
  'withinPage',
  'withinCount',
]);

export interface StatementFilter {
  visibility: VisibilityFilter;
  held?: boolean;
  authorId?: string;
  ids?: string[];
}

/** Each query starts from the narrowest filter. */
function sourceOf({ ids, held, authorId }: StatementFilter): 'within' | 'held' | 'byAuthor' | 'all' {
  if (ids) return 'within';
  if (held) return 'held';
  return authorId === undefined ? 'all' : 'byAuthor';
}

export function statementRows(
  runner: QueryRunner,
  filter: StatementFilter,
  window: Window,
): Promise<Row<StoredStatement>[]> {
  return runner.run(cypher[`${sourceOf(filter)}Page`], { ...filter, ...window });
}

export function statementCount(runner: QueryRunner, filter: StatementFilter): Promise<number | undefined> {
  return readValue(runner, cypher[`${sourceOf(filter)}Count`], { ...filter });
}
