import { readFileSync } from 'node:fs';
import { chunks, required } from '../common/collections.js';
import { packagePath } from '../common/package-path.js';
import { withIndexHints } from './index-hints.js';
import { findUnscoped } from './space-check.js';

/** Cypher from a file in `cypher/`. Nothing else can be run, so no input is ever spliced into a query. */
export interface Query {
  readonly name: string;
  readonly text: string;
}

const HEADING = /^\/\/ (query|query across spaces|fragment): (\w+)\r?\n/m;
const INCLUSION = /\{\{(\w+)\}\}/g;

type Block = [name: string, { kind: string; text: string }];

function blocksIn(file: string): Block[] {
  const [, ...parts] = readFileSync(packagePath(`cypher/${file}.cypher`), 'utf8').split(HEADING);
  return [...chunks(parts, 3)].map(([kind = '', name = '', text = '']) => [
    name,
    { kind, text: text.trim() },
  ]);
}

/**
 * Reads the queries that `cypher/<file>.cypher` has under `// query: <name>` headings. In them, `{{name}}`
 * stands for a `// fragment: <name>` of the same file or of `cypher/fragments.cypher`.
 *
 * A query that could reach beyond `$space` is refused, unless its heading is `// query across spaces: <name>`.
 */
export function queriesIn<Name extends string>(file: string, names: readonly Name[]): Record<Name, Query> {
  const blocks = new Map([...blocksIn('fragments'), ...blocksIn(file)]);
  const expand = (name: string): string =>
    required(blocks, name).text.replace(INCLUSION, (_, fragment: string) => expand(fragment));
  const entries = names.map((name) => {
    const text = expand(name);
    const unscoped = required(blocks, name).kind === 'query' && findUnscoped(text);
    if (unscoped) throw new Error(`The query ${file}/${name} does not keep to $space, at ${unscoped}`);
    // Newer servers default to a later Cypher.
    return [name, { name: `${file}/${name}`, text: `CYPHER 5\n${withIndexHints(text)}` }];
  });
  return Object.fromEntries(entries) as Record<Name, Query>;
}
