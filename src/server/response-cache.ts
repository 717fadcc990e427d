import type { Request, RequestHandler } from 'express';
import { LRUCache } from 'lru-cache';
import type { Viewer } from '../access/viewer.js';
import type { Graph } from '../app/graph.js';
import type { CacheDependencies } from '../db/revision-cache.js';
import { contextOf } from './dependencies.js';

interface Answer {
  body: Buffer;
  contentType: string;
  basis: CacheDependencies;
}

const LONGEST_REQUEST = 20_000;
const BYTES = { answer: 500, id: 8, character: 2 };

/** All that an answer depends on besides the graph. Undefined if it is not to be repeated. */
function keyOf({ method, headers, body }: Request, viewer?: Viewer): string | undefined {
  if (method !== 'POST' || !(Number(headers['content-length']) <= LONGEST_REQUEST)) return undefined;
  try {
    return JSON.stringify([viewer?.id, viewer?.roles, headers.accept, body]);
  } catch {
    // JSON can be read to a greater depth than it can be written.
    return undefined;
  }
}

/**
 * Answers a caller's repeated query without running it, if it read nothing but cached statements and none of
 * those has changed. Like any read, it first asks Neo4j for the newest revision.
 */
export function responseCache(graph: Graph, mostBytes: number): RequestHandler {
  if (mostBytes === 0) return (_request, _response, next) => next();
  const answers = new LRUCache<string, Answer>({
    maxSize: mostBytes,
    sizeCalculation: ({ body, basis }, key) =>
      BYTES.answer + body.length + BYTES.id * basis.ids.length + BYTES.character * key.length,
  });

  return async (request, response, next) => {
    const context = contextOf(response);
    const key = keyOf(request, context.viewer);
    if (key !== undefined) {
      const known = answers.get(key);
      // If Neo4j is away, running the query reports that in GraphQL's own way.
      if (known && (await graph.isFresh(known.basis).catch(() => false))) {
        response.setHeader('Content-Type', known.contentType).end(known.body);
        return;
      }
      context.onRepeatable = (data, basis) =>
        response.once('finish', () => {
          if (response.statusCode !== 200) return;
          const [body, contentType] = [
            Buffer.from(`${JSON.stringify({ data })}\n`),
            String(response.get('Content-Type')),
          ];
          answers.set(key, { body, contentType, basis });
        });
    }
    next();
  };
}
