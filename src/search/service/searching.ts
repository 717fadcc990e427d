import type { RequestContext } from '../../api/request-context.js';
import { numberFrom, searchText, validate } from '../../common/validation.js';
import { type Hit, readerOf, type SearchRequest } from '../../debate/reader.js';
import type { Embedder } from '../../embedding/embedder.js';
import { luceneQuery } from '../core/lucene.js';
import { ranked } from '../core/ranking.js';
import type { Indexer } from './indexer.js';

/** From this cosine on, a statement may be a paraphrase. */
export const LEAST_SIMILARITY = 0.75;

export type TextRequest = SearchRequest & { text: string };

export async function searchStatements(context: RequestContext, request: TextRequest): Promise<Hit[]> {
  const [reader, text] = [readerOf(context), validate(searchText, request.text, 'text')];
  const candidates = await reader.searchByWords(luceneQuery(text), request);
  return reader.hitsOf(
    (await context.budget.runTimeSliced(ranked(text, candidates))).slice(0, request.first),
  );
}

export function similarStatements(
  context: RequestContext,
  embedder: Embedder,
  indexer: Indexer,
  request: TextRequest & { minScore: number },
): Promise<Hit[]> {
  const least = validate(numberFrom(-1, 1), request.minScore, 'minScore');
  const text = validate(searchText, request.text, 'text');
  const vectorOf = async (): Promise<Float32Array | undefined> => {
    const [vector] = /\S/.test(text) ? await embedder.embed([text]) : [];
    if (vector) await indexer.catchUp(context.space);
    return vector;
  };
  return readerOf(context).searchByMeaning(vectorOf, least, request);
}
