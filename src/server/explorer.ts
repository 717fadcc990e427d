import express, { Router } from 'express';
import { packagePath } from '../common/package-path.js';
import { pageHeaders } from './page-headers.js';

const VIEWS = ['/', '/debate', '/trust', '/receipt', '/scan', '/held'];

const HEADERS = { ...pageHeaders(["style-src 'self'", 'img-src data:']), 'Referrer-Policy': 'no-referrer' };

/** Serves the web app. Each of its views is the same page, which reads its address. */
export function explorer(): Router {
  const root = packagePath('dist/explorer');
  return Router()
    .get(VIEWS, (_request, response) => response.sendFile('index.html', { root, headers: HEADERS }))
    .use(
      '/explorer',
      express.static(root, {
        index: false,
        setHeaders: (response) => response.setHeaders(new Map(Object.entries(HEADERS))),
      }),
    );
}
