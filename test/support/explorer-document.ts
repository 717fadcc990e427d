import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'graphql';
import { packagePath } from '../../src/common/package-path.js';

/** Every operation and fragment in the explorer's source. */
export function explorerDocument() {
  const files = readdirSync(packagePath('src/explorer'), { recursive: true }).filter((name) =>
    /\.tsx?$/.test(name),
  );
  const texts = files.flatMap((name) =>
    [...readFileSync(packagePath(`src/explorer/${name}`), 'utf8').matchAll(/graphql\(\s*`([^`]*)`/g)].map(
      ([, text]) => text,
    ),
  );
  return parse(texts.join('\n'));
}
