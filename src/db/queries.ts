import { readFileSync } from 'node:fs';
import { required } from '../common/collections.js';
import { packagePath } from '../common/package-path.js';

/** Cypher from a file in `cypher/`. Nothing else can be run, so no input is ever spliced into a query. */
export interface Query {
  readonly name: string;
  readonly text: string;
}

const HEADING = /^\/\/ (?:query|fragment): (\w+)\r?\n/m;
const INCLUSION = /\{\{(\w+)\}\}/g;

function blocksIn(file: string): [name: string, text: string][] {
  const [, ...parts] = readFileSync(packagePath(`cypher/${file}.cypher`), 'utf8').split(HEADING);
  return parts.flatMap((name, index) => (index % 2 === 0 ? [[name, parts[index + 1]?.trim() ?? '']] : []));
}

/**
 * Reads the queries that `cypher/<file>.cypher` has under `// query: <name>` headings. In them, `{{name}}`
 * stands for a `// fragment: <name>` of the same file or of `cypher/fragments.cypher`.
 */
export function queriesIn<Name extends string>(file: string, names: readonly Name[]): Record<Name, Query> {
  const blocks = new Map([...blocksIn('fragments'), ...blocksIn(file)]);
  const expand = (name: string): string =>
    required(blocks, name).replace(INCLUSION, (_, fragment: string) => expand(fragment));
  // Newer servers default to a later Cypher.
  const entries = names.map((name) => [name, { name: `${file}/${name}`, text: `CYPHER 5\n${expand(name)}` }]);
  return Object.fromEntries(entries) as Record<Name, Query>;
}
