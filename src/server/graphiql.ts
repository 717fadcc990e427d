import express, { type Request, Router } from 'express';
import { packagePath } from '../common/package-path.js';
import { pageHeaders } from './page-headers.js';

// GraphiQL's dialogs insert style elements, and its style sheet embeds its fonts and icons.
const HEADERS = pageHeaders(["style-src 'self' 'unsafe-inline'", 'font-src data:', "img-src 'self' data:"]);

/** Answers a browser's visit to /graphql with GraphiQL, which loads nothing from other hosts. */
export function graphiql(): Router {
  const root = packagePath('dist/graphiql');
  const router = Router();

  router.get('/graphql', (request, response, next) => {
    response.vary('Accept');
    // With `root`, a dot folder above the package, such as ~/.nvm, does not make the file count as hidden.
    if (wantsPage(request)) response.sendFile('index.html', { root, headers: HEADERS });
    else next();
  });
  router.use(
    '/graphiql',
    express.static(root, { setHeaders: (response) => response.setHeaders(new Map(Object.entries(HEADERS))) }),
  );
  return router;
}

function wantsPage(request: Request): boolean {
  const preferred = request.accepts('application/json', 'application/graphql-response+json', 'text/html');
  return preferred === 'text/html' && !('query' in request.query);
}
