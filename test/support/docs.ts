import { readdirSync, readFileSync } from 'node:fs';
import { packagePath } from '../../src/common/package-path.js';

const paths = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(packagePath('docs')).map((name) => `docs/${name}`),
];

export const PAGES = new Map(
  paths.filter((path) => path.endsWith('.md')).map((path) => [path, readFileSync(packagePath(path), 'utf8')]),
);

/** A page's fenced blocks, in order. */
export const blocksIn = (path) =>
  [...PAGES.get(path).matchAll(/^```(\w+)\n([^]*?)^```/gm)].map(([, language, text]) => ({ language, text }));
