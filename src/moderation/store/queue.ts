import type { StoredStatement } from '../../beliefs/store/nodes.js';
import type { Sight } from '../../beliefs/store/sight.js';
import type { Row, Window } from '../../common/paging.js';
import type { Runner } from '../../neo4j/database.js';
import { queriesIn } from '../../neo4j/queries.js';
import { readValue } from '../../neo4j/rows.js';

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
  sight: Sight;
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
  runner: Runner,
  filter: StatementFilter,
  window: Window,
): Promise<Row<StoredStatement>[]> {
  return runner.run(cypher[`${sourceOf(filter)}Page`], { ...filter, ...window });
}

export function statementCount(runner: Runner, filter: StatementFilter): Promise<number | undefined> {
  return readValue(runner, cypher[`${sourceOf(filter)}Count`], { ...filter });
}
