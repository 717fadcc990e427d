import { hash } from 'node:crypto';
import type { Request, RequestHandler, Response } from 'express';
import { LRUCache } from 'lru-cache';
import type { Viewer } from '../access/viewer.js';
import { type Caller, callerOf, type Reuse } from './dependencies.js';

interface CachedResponse extends Reuse {
  body: Buffer;
  contentType: string;
}

const LONGEST_REQUEST = 20_000;
/** No one response takes more of the cache than this share. */
const LARGEST_SHARE = 1 / 8;
const BYTES = { response: 1_000, id: 8, question: 40, character: 2 };

/** All that a response depends on besides the graph and the viewer. Undefined if it is not to be cached. */
function sharedKeyOf({ method, headers, body }: Request, { runtime }: Caller): string | undefined {
  if (method !== 'POST' || !(Number(headers['content-length']) <= LONGEST_REQUEST)) return undefined;
  try {
    return hash('sha256', JSON.stringify([runtime.space.uid, headers.accept, body]), 'base64');
  } catch {
    // JSON can be read to a greater depth than it can be written.
    return undefined;
  }
}

function personalKeyOf(sharedKey: string, viewer: Viewer | undefined): string {
  return sharedKey + JSON.stringify({ ...viewer, lifetimeMs: undefined });
}

function bytesOf({ body, dependencies, audience }: CachedResponse, key: string): number {
  const noted = BYTES.id * (dependencies.ids?.length ?? 0) + BYTES.question * audience.questionCount;
  return BYTES.response + body.length + noted + BYTES.character * key.length;
}

/**
 * Sends the same bytes again without running a query, to anyone in their audience, if nothing that they were made from
 * has changed. The caller must have been admitted to the space. Like any read, it first asks for the newest revision.
 */
export function responseCache(mostBytes: number): RequestHandler {
  if (mostBytes === 0) return (_request, _response, next) => next();
  const responses = new LRUCache<string, CachedResponse>({
    maxSize: mostBytes,
    maxEntrySize: Math.ceil(mostBytes * LARGEST_SHARE),
    sizeCalculation: bytesOf,
  });

  function candidatesFor(key: string, viewer: Viewer | undefined): CachedResponse[] {
    const [shared, personal] = [responses.get(key), responses.get(personalKeyOf(key, viewer))];
    return [shared?.audience.includes(viewer) ? shared : undefined, personal].filter(
      (each) => each !== undefined,
    );
  }

  /** Apollo sends a whole result by one call of `send`, so its text is taken from there. */
  function keepWhenSent(key: string, response: Response): void {
    const send = response.send.bind(response);
    response.send = (text: unknown) => {
      const { reuse, viewer } = callerOf(response);
      if (!reuse || response.statusCode !== 200 || typeof text !== 'string') return send(text);
      const body = Buffer.from(text);
      const kept = { ...reuse, body, contentType: String(response.get('Content-Type')) };
      responses.set(reuse.audience.isPersonal ? personalKeyOf(key, viewer) : key, kept);
      return send(body);
    };
  }

  return async (request, response, next) => {
    const caller = callerOf(response);
    const key = sharedKeyOf(request, caller);
    const { cache, cacheSync } = caller.runtime;
    const candidates = key === undefined ? [] : candidatesFor(key, caller.viewer);
    // If Neo4j is away, running the query reports that in GraphQL's own way.
    if (candidates.length > 0) caller.syncedRevision ??= await cacheSync.catchUp().catch(() => undefined);
    const fresh = candidates.find(({ dependencies }) => cache.isFresh(dependencies));
    if (fresh && caller.syncedRevision !== undefined) {
      caller.account.charge(fresh.body.length);
      response.setHeader('Content-Type', fresh.contentType).end(fresh.body);
      return;
    }
    if (key !== undefined) keepWhenSent(key, response);
    next();
  };
}
