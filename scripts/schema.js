// Writes the SDL from the classes in dist/. With --check, fails if the committed one differs.
import { readFileSync, writeFileSync } from 'node:fs';
import { printSdl } from '../dist/server/schema.js';

const FILE = 'schema/reasongraph.graphql';

if (!process.argv.includes('--check')) {
  writeFileSync(FILE, printSdl());
} else if (readFileSync(FILE, 'utf8') !== printSdl()) {
  console.error(`${FILE} does not match the source. Run "npm run schema" and commit it.`);
  process.exitCode = 1;
}
