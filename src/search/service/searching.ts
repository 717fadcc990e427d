import type { RequestContext } from '../../api/request-context.js';
import { byId } from '../../common/collections.js';
import { checkFirst } from '../../common/paging.js';
import { searchText, validate } from '../../common/validation.js';
import { findStatements } from '../../debate/service/reading.js';
import { idsWithin } from '../../debate/service/scope.js';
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

async function scopeOf(context: RequestContext, { first, within }: SearchRequest): Promise<Scope> {
  return { first: checkFirst(first), ids: await idsWithin(context, within) };
}

export async function searchStatements(context: RequestContext, request: SearchRequest): Promise<Hit[]> {
  const query = luceneQuery(validate(searchText, request.text, 'text'));
  const scope = await scopeOf(context, request);
  return query === undefined ? [] : hitsByWords(context.view, query, scope);
}

export async function similarStatements(
  context: RequestContext,
  embedder: Embedder,
  indexer: Indexer,
  request: SearchRequest,
): Promise<Hit[]> {
  const text = validate(searchText, request.text, 'text');
  const scope = await scopeOf(context, request);
  const [vector] = /\S/.test(text) ? await embedder.embed([text]) : [];
  if (!vector) return [];
  await indexer.catchUp();
  const neighbours = await nearestTo(context.view, vector, LEAST_SIMILARITY, scope);
  const statements = byId(
    await findStatements(
      context,
      neighbours.map(({ id }) => id),
    ),
  );
  return neighbours.flatMap(({ id, score }) => {
    const statement = statements.get(id);
    return statement ? { statement, score: Math.min(1, score) } : [];
  });
}
