import { createServer, IncomingMessage, type Server, ServerResponse } from 'node:http';
import type { Express } from 'express';

/** Longer than load balancers keep an idle connection. If we closed it first, their next request on it would get a 502. */
const KEEP_ALIVE_MS = 120_000;

/**
 * Express changes the prototype of every request and response, which makes V8 handle both slowly from then on.
 * These are born with that prototype.
 */
export function httpServerFor(app: Express): Server {
  class Request extends IncomingMessage {}
  class Response extends ServerResponse {}
  app.request = Object.setPrototypeOf(Request.prototype, app.request) as Express['request'];
  app.response = Object.setPrototypeOf(Response.prototype, app.response) as Express['response'];
  return createServer(
    {
      IncomingMessage: Request,
      ServerResponse: Response as typeof ServerResponse,
      keepAliveTimeout: KEEP_ALIVE_MS,
    },
    app,
  );
}
