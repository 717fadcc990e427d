import { compareText } from '../../common/collections.js';
import type { QueryRunner } from '../../db/database.js';
import { queriesIn, type Query } from '../../db/queries.js';
import { readValue, runForRows } from '../../db/rows.js';
import type { StoredStatement } from '../nodes.js';
import { NOTHING_HELD } from './visibility.js';

const cypher = queriesIn('debate/search', [
  'byWords',
  'wordings',
  'mendSpaceKeys',
  'embeddingCount',
  'nearest',
  'nearestInSpace',
  'nearestAmong',
]);

/** The index is approximate, and finds the nearest more surely when it is asked for more. */
const FEWEST_NEIGHBOURS = 50;
const MOST_NEIGHBOURS = 12_800;
/** In a space with no more embeddings than this, every one is compared, and the index is not used. */
const MOST_COMPARED = 2_000;
/** More than a page can hold. */
const CANDIDATES = { count: 300, characters: 4_000 };

/** A search finds nothing that is held, whoever asks. */
const visibility = NOTHING_HELD;

export interface Hit {
  statement: StoredStatement;
  score: number;
}

interface SearchScope {
  first: number;
  ids?: string[];
}

interface Neighbour {
  id: string;
  score: number;
}

/** Each with the start of its title and text. */
export function candidatesByWords(
  runner: QueryRunner,
  query: string,
  ids?: string[],
): Promise<{ id: string; text: string }[]> {
  return runner.run(cypher.byWords, { query, ids, visibility, ...CANDIDATES });
}

/** Without its space's key, a statement that was made by hand is not found. */
export async function mendSpaceKeys(runner: QueryRunner): Promise<void> {
  await runner.run(cypher.mendSpaceKeys);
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
  const exactly = (query: Query): Promise<Neighbour[]> =>
    runner.run(query, { vector, least, ids, count: first, visibility });
  if (ids) return exactly(cypher.nearestAmong);
  const size = (await readValue<number>(runner, cypher.embeddingCount, { most: MOST_COMPARED + 1 })) ?? 0;
  for (
    let count = Math.max(FEWEST_NEIGHBOURS, 2 * first);
    size > MOST_COMPARED && count <= MOST_NEIGHBOURS;
    count *= 4
  ) {
    const parameters = { vector, least, count, visibility };
    const [{ near, shown } = { near: 0, shown: [] }] = await runner.run<{ near: number; shown: Neighbour[] }>(
      cypher.nearest,
      parameters,
    );
    // Held statements and other spaces' may have taken the places of some that are near enough.
    if (shown.length >= first || near < count)
      return shown.sort((a, b) => b.score - a.score || compareText(a.id, b.id)).slice(0, first);
  }
  return exactly(cypher.nearestInSpace);
}
