import { cp } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ASSETS = fileURLToPath(new URL('../assets/graphiql', import.meta.url));
const TARGET = fileURLToPath(new URL('../dist/graphiql', import.meta.url));

// Copied so that these packages, and the many that they depend on, stay development dependencies.
const BUNDLES = {
  graphiql: { 'graphiql.js': 'dist/index.umd.js', 'graphiql.css': 'dist/style.css' },
  react: { 'react.js': 'umd/react.production.min.js' },
  'react-dom': { 'react-dom.js': 'umd/react-dom.production.min.js' },
};

/** Puts the GraphiQL page and all that it loads into dist/graphiql. */
export async function copyGraphiql() {
  const require = createRequire(import.meta.url);
  await cp(ASSETS, TARGET, { recursive: true });
  for (const [name, files] of Object.entries(BUNDLES)) {
    const home = dirname(require.resolve(`${name}/package.json`));
    for (const [target, source] of Object.entries({ ...files, [`${name}.LICENSE.txt`]: 'LICENSE' })) {
      await cp(join(home, source), join(TARGET, target));
    }
  }
}
