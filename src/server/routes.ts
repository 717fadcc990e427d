import type { ApolloServer } from '@apollo/server';
import { expressMiddleware } from '@as-integrations/express5';
import express, { type ErrorRequestHandler, type Express, type RequestHandler, type Response } from 'express';
import type { Logger } from 'pino';
import { may } from '../access/permissions.js';
import type { Tokens } from '../access/tokens.js';
import type { Viewer } from '../access/viewer.js';
import type { Facilities } from '../app/facilities.js';
import type { Graph } from '../app/graph.js';
import { type ErrorCode, PublicError } from '../common/errors.js';
import { limitExceeded, LIMITS } from '../common/limits.js';
import type { RequestContext } from './apollo.js';
import { presentError } from './error-boundary.js';
import { graphiql } from './graphiql.js';
import { Metrics } from './metrics.js';

export interface Parts {
  graph: Graph;
  facilities: Facilities;
  tokens: Tokens;
  apollo: ApolloServer<RequestContext>;
  log: Logger;
}

const STATUSES: Partial<Record<ErrorCode, number>> = {
  UNAUTHENTICATED: 401,
  LIMIT_EXCEEDED: 413,
  UNAVAILABLE: 503,
};

/** Writing a file as a JSON string escapes its quotes and line ends, which can double it. */
const IMPORT_REQUEST_BYTES = 2 * LIMITS.importBytes + LIMITS.requestBytes;

function viewerOf(response: Response): Viewer | undefined {
  return response.locals.viewer as Viewer | undefined;
}

function authenticate(tokens: Tokens): RequestHandler {
  return async (request, response, next) => {
    response.locals.viewer = await tokens.authenticate(request.headers.authorization);
    next();
  };
}

/** Only a caller who may import can make the server read a large body. */
function readBody(): RequestHandler {
  const ordinary = express.json({ limit: LIMITS.requestBytes });
  const large = express.json({ limit: IMPORT_REQUEST_BYTES });
  return (request, response, next) => {
    const mayImport = may(viewerOf(response), 'importDocument');
    (mayImport ? large : ordinary)(request, response, (error?: { type?: string; message: string }) => {
      // Apollo takes a missing body for a server that has no body parser.
      request.body ??= {};
      if (!error) next();
      else if (error.type === 'entity.too.large')
        next(limitExceeded(mayImport ? 'importBytes' : 'requestBytes', 'The request'));
      else
        next(new PublicError('BAD_USER_INPUT', `The request's body is not readable JSON: ${error.message}.`));
    });
  };
}

function answerFailure(log: Logger): ErrorRequestHandler {
  return (error: unknown, _request, response, next) => {
    if (response.headersSent) {
      next(error);
      return;
    }
    const status = error instanceof PublicError ? (STATUSES[error.code] ?? 400) : 500;
    if (status === 401) response.set('WWW-Authenticate', 'Bearer');
    response.status(status).json({ errors: [presentError(error, log)] });
  };
}

export function createRoutes({ graph, facilities, tokens, apollo, log }: Parts): Express {
  const metrics = new Metrics(facilities);
  return express()
    .disable('x-powered-by')
    .disable('etag')
    .get('/', (_request, response) => response.redirect('/graphql'))
    .get('/health', (_request, response) => void response.json({ status: 'ok' }))
    .get('/ready', async (_request, response) => {
      await graph.checkReady();
      response.json({ status: 'ready' });
    })
    .get(
      '/metrics',
      async (_request, response) => void response.type(metrics.contentType).send(await metrics.report()),
    )
    .use(graphiql())
    .all(
      '/graphql',
      authenticate(tokens),
      readBody(),
      expressMiddleware(apollo, {
        context: ({ res }) =>
          Promise.resolve({ newContext: () => ({ ...facilities, call: graph.callBy(viewerOf(res)) }) }),
      }),
    )
    .use(answerFailure(log));
}
