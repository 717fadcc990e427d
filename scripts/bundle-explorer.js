import { cp, readdir, readFile, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';

const TARGET = 'dist/explorer';

/** The bundle holds other packages' code, so their licences go with it. */
async function licencesOf(inputs) {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const texts = [];
  for (const folder of [...folders].sort()) {
    const { name, license } = JSON.parse(await readFile(`${folder}/package.json`, 'utf8'));
    const file = (await readdir(folder)).find((each) => /^licen[cs]e/i.test(each));
    texts.push(`${name} (${license})\n\n${file ? await readFile(`${folder}/${file}`, 'utf8') : ''}`);
  }
  return texts.join('\n\n');
}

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
  await writeFile(`${TARGET}/LICENSES.txt`, await licencesOf(Object.keys(metafile.inputs)));
}
