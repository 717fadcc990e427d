import type { Request, RequestHandler, Response } from 'express';
import { LRUCache } from 'lru-cache';
import type { CacheDependencies } from '../db/revision-cache.js';
import { type Caller, callerOf } from './dependencies.js';

interface CachedResponse {
  body: Buffer;
  contentType: string;
  dependencies: CacheDependencies;
}

const LONGEST_REQUEST = 20_000;
const BYTES = { response: 500, id: 8, character: 2 };

/** All that a response depends on besides the graph. Undefined if it is not to be cached. */
function keyOf({ method, headers, body }: Request, { runtime, viewer }: Caller): string | undefined {
  if (method !== 'POST' || !(Number(headers['content-length']) <= LONGEST_REQUEST)) return undefined;
  try {
    return JSON.stringify([runtime.space.uid, viewer?.id, viewer?.roles, headers.accept, body]);
  } catch {
    // JSON can be read to a greater depth than it can be written.
    return undefined;
  }
}

/**
 * Sends a caller the same bytes again without running their query, if it read nothing but cached statements and none
 * of those has changed. Like any read, it first asks Neo4j for the newest revision.
 */
export function responseCache(mostBytes: number): RequestHandler {
  if (mostBytes === 0) return (_request, _response, next) => next();
  const responses = new LRUCache<string, CachedResponse>({
    maxSize: mostBytes,
    sizeCalculation: ({ body, dependencies }, key) =>
      BYTES.response + body.length + BYTES.id * dependencies.ids.length + BYTES.character * key.length,
  });

  /** Apollo sends a whole result by one call of `send`, so its text is taken from there. */
  function keepWhenSent(key: string, response: Response): void {
    const send = response.send.bind(response);
    response.send = (text: unknown) => {
      const { dependencies } = callerOf(response);
      if (!dependencies || response.statusCode !== 200 || typeof text !== 'string') return send(text);
      const body = Buffer.from(text);
      responses.set(key, { body, contentType: String(response.get('Content-Type')), dependencies });
      return send(body);
    };
  }

  return async (request, response, next) => {
    const caller = callerOf(response);
    const key = keyOf(request, caller);
    const { cache, cacheSync } = caller.runtime;
    const known = key === undefined ? undefined : responses.get(key);
    // If Neo4j is away, running the query reports that in GraphQL's own way.
    if (known) caller.syncedRevision ??= await cacheSync.catchUp().catch(() => undefined);
    if (known && caller.syncedRevision !== undefined && cache.isFresh(known.dependencies)) {
      caller.account.charge(known.body.length);
      response.setHeader('Content-Type', known.contentType).end(known.body);
      return;
    }
    if (key !== undefined) keepWhenSent(key, response);
    next();
  };
}
