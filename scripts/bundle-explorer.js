import { cp } from 'node:fs/promises';
import { build } from 'esbuild';
import { writeLicences } from './licences.js';

const TARGET = 'dist/explorer';

/** Puts the explorer, with all that it needs, into dist/explorer. */
export async function bundleExplorer() {
  await cp('src/explorer/static', TARGET, { recursive: true });
  const { metafile } = await build({
    entryPoints: { main: 'src/explorer/main.tsx', style: 'src/explorer/styles/index.css' },
    outdir: TARGET,
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    target: 'es2023',
    metafile: true,
  });
  await writeLicences(TARGET, metafile);
}
