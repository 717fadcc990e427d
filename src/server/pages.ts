// The two web apps: the explorer and GraphiQL.

import express, { type Request, type RequestHandler, Router } from 'express';
import type { SignOn } from '../app/settings.js';
import { packagePath } from '../common/package-path.js';
import { GRAPHQL_ROUTE, inAnySpace } from './space-choice.js';

type Headers = Record<string, string>;

const EXPLORER_VIEWS = [
  '',
  '/changes',
  '/checklist',
  '/class',
  '/debate',
  '/deleted',
  '/held',
  '/import',
  '/members',
  '/question',
  '/receipt',
  '/report',
  '/scan',
  '/signed-in',
  '/trust',
];

/** For a page that loads nothing from other hosts, and that no other page may frame. `sources` adds directives. */
function pageHeaders(sources: readonly string[]): Headers {
  return {
    'Content-Security-Policy': [
      "default-src 'none'",
      "script-src 'self'",
      ...sources,
      "base-uri 'none'",
      "form-action 'none'",
      "frame-ancestors 'none'",
    ].join('; '),
    'X-Content-Type-Options': 'nosniff',
  };
}

function assets(root: string, headers: Headers, index: string | false): RequestHandler {
  return express.static(root, {
    index,
    setHeaders: (response) => response.setHeaders(new Map(Object.entries(headers))),
  });
}

/** Each of its views is the same page, which reads its address. */
export function explorer(signOn?: SignOn): Router {
  const root = packagePath('dist/explorer');
  const { origins = [], ...client } = signOn ?? {};
  const connections = ["connect-src 'self'", ...origins].join(' ');
  const headers = {
    ...pageHeaders([connections, "style-src 'self'", 'img-src data:']),
    'Referrer-Policy': 'no-referrer',
  };
  return Router()
    .get('/explorer/settings.json', (_request, response) => void response.json({ signOn: signOn && client }))
    .get(EXPLORER_VIEWS.map(inAnySpace), (_request, response) =>
      response.sendFile('index.html', { root, headers }),
    )
    .use('/explorer', assets(root, headers, false));
}

function wantsPage(request: Request): boolean {
  const preferred = request.accepts('application/json', 'application/graphql-response+json', 'text/html');
  return preferred === 'text/html' && !('query' in request.query);
}

/** Answers a browser's visit to /graphql. */
export function graphiql(): Router {
  const root = packagePath('dist/graphiql');
  // GraphiQL's dialogs insert style elements, and its style sheet embeds its fonts and icons.
  const headers = pageHeaders([
    "connect-src 'self'",
    "style-src 'self' 'unsafe-inline'",
    'font-src data:',
    "img-src 'self' data:",
  ]);
  return Router()
    .get(GRAPHQL_ROUTE, (request, response, next) => {
      response.vary('Accept');
      // With `root`, a dot folder above the package, such as ~/.nvm, does not make the file count as hidden.
      if (wantsPage(request)) response.sendFile('index.html', { root, headers });
      else next();
    })
    .use('/graphiql', assets(root, headers, 'index.html'));
}
