// Writes the SDL, and the explorer's types, from the classes in dist/. With --check, fails if a committed file differs.
import { readFileSync, writeFileSync } from 'node:fs';
import { minifyIntrospection, outputIntrospectionFile } from '@gql.tada/internal';
import { buildSchema, introspectionFromSchema } from 'graphql';
import { printSdl } from '../dist/server/schema.js';

const { api, subgraph } = printSdl();
const introspection = minifyIntrospection(introspectionFromSchema(buildSchema(api)));
const FILES = {
  'schema/reasongraph.graphql': api,
  'schema/subgraph.graphql': subgraph,
  'src/explorer/api/schema.d.ts': outputIntrospectionFile(introspection, {
    fileType: '.d.ts',
    shouldPreprocess: true,
  }),
};

for (const [file, text] of Object.entries(FILES)) {
  if (!process.argv.includes('--check')) {
    writeFileSync(file, text);
  } else if (readFileSync(file, 'utf8') !== text) {
    console.error(`${file} does not match the source. Run "npm run schema" and commit it.`);
    process.exitCode = 1;
  }
}
