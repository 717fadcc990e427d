import type { ApolloServer } from '@apollo/server';
import { expressMiddleware } from '@as-integrations/express5';
import cors from 'cors';
import express, { type ErrorRequestHandler, type Express, type RequestHandler } from 'express';
import { forbidden, may } from '../access/permissions.js';
import type { Settings } from '../app/settings.js';
import { type ErrorCode, PublicError } from '../common/errors.js';
import { limitExceeded, LIMITS } from '../common/limits.js';
import { hasWelcomeOrigin, tokenRequired } from './admission.js';
import { type Caller, callerOf, type ServerDependencies } from './dependencies.js';
import { precheckQuery } from './limits/precheck.js';
import { requestIdOf } from './logging.js';
import { explorer, graphiql } from './pages.js';
import { responseCache } from './response-cache.js';
import { chosenSpace, GRAPHQL_ROUTE, inAnySpace, isAboutInvitation } from './space-choice.js';

const STATUS_OF_CODE: Partial<Record<ErrorCode, number>> = {
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  UNAVAILABLE: 503,
};
const STATUS_OF_LIMIT: Record<string, number | undefined> = {
  requestBytes: 413,
  importBytes: 413,
  rate: 429,
  cost: 429,
};

const ANSWER_TYPES = ['application/json', 'application/graphql-response+json'];

/** Writing a file as a JSON string escapes its quotes and line ends, which can double it. */
const IMPORT_REQUEST_BYTES = 2 * LIMITS.importBytes + LIMITS.requestBytes;

/** The line has nothing that the caller wrote: a query by GET would be in the address. */
function observe({ log, metrics }: ServerDependencies): RequestHandler {
  return (request, response, next) => {
    const [requestId, start] = [requestIdOf(request), performance.now()];
    callerOf(response).requestId = requestId;
    response.set('X-Request-Id', requestId).on('close', () => {
      const [status, ms] = [response.statusCode, performance.now() - start];
      callerOf(response).onAbandoned?.();
      metrics.requests.observe({ status }, ms / 1000);
      log.info(
        { requestId, method: request.method, status, ms: Math.round(ms) },
        response.writableFinished ? 'Answered' : 'Abandoned',
      );
    });
    next();
  };
}

function allowOrigins({ allowsOrigin }: ServerDependencies): RequestHandler {
  return cors({
    origin: (origin, answer) => answer(null, origin !== undefined && allowsOrigin(origin)),
    methods: ['GET', 'POST'],
    exposedHeaders: ['X-Request-Id', 'Retry-After'],
    maxAge: 600,
  });
}

function refuseOtherOrigins({ allowsOrigin }: ServerDependencies): RequestHandler {
  return (request, _response, next) =>
    next(
      hasWelcomeOrigin(request, allowsOrigin)
        ? undefined
        : forbidden(
            'Pages of this origin may not call the service. REASONGRAPH_CORS_ORIGINS lists those that may.',
          ),
    );
}

function authenticate({ authenticator }: ServerDependencies): RequestHandler {
  return async (request, response, next) => {
    const spaceId = chosenSpace(request);
    Object.assign(callerOf(response), { spaceId }, await authenticator.authenticate(request, spaceId));
    next();
  };
}

/** Only a caller who may import large files can make the server read a large body. */
function readBody({ authenticator }: ServerDependencies): RequestHandler {
  const ordinary = express.json({ limit: LIMITS.requestBytes });
  const large = express.json({ limit: IMPORT_REQUEST_BYTES });
  return async (request, response, next) => {
    const { spaceId, token } = callerOf(response);
    const {
      'content-length': length,
      'content-encoding': compression,
      'transfer-encoding': chunks,
    } = request.headers;
    const mayBeLarge = Number(length) > LIMITS.requestBytes || (compression ?? chunks) !== undefined;
    const lacksToken = authenticator.lacksToken(spaceId, token);
    const mayImport =
      mayBeLarge && !lacksToken && may((await authenticator.admit(spaceId, token)).viewer, 'importLarge');
    (mayImport ? large : ordinary)(request, response, (error?: { type?: string; message: string }) => {
      // Apollo takes a missing body for a server that has no body parser.
      request.body ??= {};
      if (!error) next();
      else if (lacksToken) next(tokenRequired());
      else if (error.type === 'entity.too.large')
        next(limitExceeded(mayImport ? 'importBytes' : 'requestBytes', 'The request'));
      else
        next(new PublicError('BAD_USER_INPUT', `The request's body is not readable JSON: ${error.message}.`));
    });
  };
}

/** It comes after the body, or a request that is sent slowly would keep the roles that its caller had at its start. */
function admit({ authenticator, graph }: ServerDependencies): RequestHandler {
  return async (request, response, next) => {
    const caller = callerOf(response);
    const access = await authenticator.admit(caller.spaceId, caller.token).catch((error: unknown) => {
      const needsToken = error instanceof PublicError && error.code === 'UNAUTHENTICATED';
      if (!needsToken || request.method !== 'POST' || !isAboutInvitation(request.body as object)) throw error;
      return { runtime: graph.runtimes.default };
    });
    Object.assign(caller, access);
    next();
  };
}

/** An answer depends on who asks, and changes with every write. */
const forbidCaching: RequestHandler = (request, response, next) => {
  if (request.method === 'GET') response.set('Cache-Control', 'no-store');
  next();
};

const precheck: RequestHandler = (request, response, next) => {
  const { query } = (request.method === 'GET' ? request.query : request.body) as { query?: unknown };
  if (typeof query === 'string') callerOf(response).account.charge(precheckQuery(query));
  next();
};

function answerFailure({ errors }: ServerDependencies): ErrorRequestHandler {
  return (error: unknown, request, response, next) => {
    if (response.headersSent) {
      next(error);
      return;
    }
    if (error instanceof PublicError) {
      const { code, details } = error;
      response.status(STATUS_OF_CODE[code] ?? STATUS_OF_LIMIT[details.limit ?? ''] ?? 400);
      if (code === 'UNAUTHENTICATED') response.set('WWW-Authenticate', 'Bearer');
      if ('retryAfter' in details) response.set('Retry-After', String(details.retryAfter));
    } else response.status(500);
    response
      .type(request.accepts(ANSWER_TYPES) || 'json')
      .json({ errors: errors.presentAll([error], callerOf(response).requestId) });
  };
}

export function createRoutes(
  dependencies: ServerDependencies,
  apollo: ApolloServer<{ caller: Caller }>,
  { responseCacheBytes, signOn }: Pick<Settings, 'responseCacheBytes' | 'signOn'>,
): Express {
  const { graph, metrics } = dependencies;
  return express()
    .disable('x-powered-by')
    .disable('etag')
    .get('/health', (_request, response) => void response.json({ status: 'ok' }))
    .get('/ready', async (_request, response) => {
      await graph.checkReady();
      response.json({ status: 'ready' });
    })
    .get(
      '/metrics',
      async (_request, response) => void response.type(metrics.contentType).send(await metrics.report()),
    )
    .all(GRAPHQL_ROUTE, allowOrigins(dependencies))
    .use(graphiql())
    .all(
      GRAPHQL_ROUTE,
      observe(dependencies),
      forbidCaching,
      authenticate(dependencies),
      readBody(dependencies),
      admit(dependencies),
      responseCache(responseCacheBytes),
      precheck,
      expressMiddleware(apollo, { context: ({ res }) => Promise.resolve({ caller: callerOf(res) }) }),
    )
    .all(
      inAnySpace('/mcp'),
      allowOrigins(dependencies),
      observe(dependencies),
      refuseOtherOrigins(dependencies),
      authenticate(dependencies),
      readBody(dependencies),
      // The SDK is loaded when the first agent calls.
      async (request, response) => (await import('./mcp.js')).answerMcp(dependencies, request, response),
    )
    .use(explorer(signOn))
    .use(answerFailure(dependencies));
}
