import type { Call } from '../../api/call.js';
import { findStatements } from '../../beliefs/service/reading.js';
import { idsWithin } from '../../beliefs/service/scope.js';
import { byId } from '../../common/collections.js';
import { checkFirst } from '../../common/paging.js';
import { searchText, validate } from '../../common/validation.js';
import type { Embedder } from '../../embedding/embedder.js';
import { luceneQuery } from '../core/lucene.js';
import { type Hit, hitsByWords, nearestTo, type Scope } from '../store/hits.js';
import type { Indexer } from './indexer.js';

/** From this cosine on, a statement may be a paraphrase. */
const LEAST_SIMILARITY = 0.75;

export interface SearchRequest {
  text: string;
  within?: string | null;
  first: number;
}

async function scopeOf(call: Call, { first, within }: SearchRequest): Promise<Scope> {
  return { first: checkFirst(first), ids: await idsWithin(call, within) };
}

export async function searchStatements(call: Call, request: SearchRequest): Promise<Hit[]> {
  const query = luceneQuery(validate(searchText, request.text, 'text'));
  const scope = await scopeOf(call, request);
  return query === undefined ? [] : hitsByWords(call.reader, query, scope);
}

export async function similarStatements(
  call: Call,
  embedder: Embedder,
  indexer: Indexer,
  request: SearchRequest,
): Promise<Hit[]> {
  const text = validate(searchText, request.text, 'text');
  const scope = await scopeOf(call, request);
  const [vector] = /\S/.test(text) ? await embedder.embed([text]) : [];
  if (!vector) return [];
  await indexer.catchUp();
  const neighbours = await nearestTo(call.reader, vector, LEAST_SIMILARITY, scope);
  const statements = byId(
    await findStatements(
      call,
      neighbours.map(({ id }) => id),
    ),
  );
  return neighbours.flatMap(({ id, score }) => {
    const statement = statements.get(id);
    return statement ? { statement, score: Math.min(1, score) } : [];
  });
}
