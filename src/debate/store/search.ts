import { compareText } from '../../common/collections.js';
import type { QueryRunner } from '../../db/database.js';
import { queriesIn } from '../../db/queries.js';
import { runForRows } from '../../db/rows.js';
import type { StoredStatement } from '../nodes.js';
import { NOTHING_HELD } from './visibility.js';

const cypher = queriesIn('debate/search', ['byWords', 'wordings', 'nearest', 'nearestAmong']);

/** The index is approximate, and finds the nearest more surely when it is asked for more. */
const FEWEST_NEIGHBOURS = 50;
const MOST_NEIGHBOURS = 12_800;

/** A search finds nothing that is held, whoever asks. */
const visibility = NOTHING_HELD;

export interface Hit {
  statement: StoredStatement;
  score: number;
}

export interface SearchScope {
  first: number;
  ids?: string[];
}

interface Neighbour {
  id: string;
  score: number;
}

export function hitsByWords(runner: QueryRunner, query: string, { first, ids }: SearchScope): Promise<Hit[]> {
  return runner.run(cypher.byWords, { query, first, ids, visibility });
}

type Wording = Pick<StoredStatement, 'id' | 'title' | 'text' | 'foldedWords'>;

/** What the full-text index holds of the statements. */
export function wordings(runner: QueryRunner, ids: readonly string[]): Promise<Wording[]> {
  return runForRows(runner, cypher.wordings, ids);
}

/** The nearest statements that are not held, down to the least cosine. */
export async function nearestTo(
  runner: QueryRunner,
  embedding: Float32Array,
  least: number,
  { first, ids }: SearchScope,
): Promise<Neighbour[]> {
  const vector = [...embedding];
  if (ids) return runner.run(cypher.nearestAmong, { vector, least, ids, count: first, visibility });
  for (let count = Math.max(FEWEST_NEIGHBOURS, 2 * first); ; count *= 4) {
    const rows = await runner.run<{ id?: string; score: number }>(cypher.nearest, {
      vector,
      count,
      visibility,
    });
    const near = rows.filter(({ score }) => score >= least);
    const shown = near.filter((row): row is Neighbour => row.id !== undefined);
    // Held statements may have taken the places of others that are near enough.
    if (shown.length >= first || near.length < count || count >= MOST_NEIGHBOURS)
      return shown.sort((a, b) => b.score - a.score || compareText(a.id, b.id)).slice(0, first);
  }
}
