import { readdir, readFile, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';

const LICENCE_FILE = /^(licen[cs]e|notice)(-\w+)?(\.md|\.txt)?$/i;

/** Who holds the copyright, where the manifest's author is someone else or missing. */
const HOLDERS = {
  'onnxruntime-common': 'Microsoft Corporation',
  'onnxruntime-web': 'Microsoft Corporation',
  'client-only': 'Meta Platforms, Inc. and affiliates',
};

async function licenceIn(folder) {
  const { name, version, license, author } = JSON.parse(await readFile(`${folder}/package.json`, 'utf8'));
  // A package may itself hold others' code, with its licence in a folder further down.
  const files = (await readdir(folder, { recursive: true })).filter(
    (path) => LICENCE_FILE.test(basename(path)) && !path.includes('node_modules'),
  );
  const texts = await Promise.all(files.map((file) => readFile(`${folder}/${file}`, 'utf8')));
  // Some packages only name their licence. Unless that asks for no notice, the build fails without its standard text.
  if (texts.length === 0 && license !== 'Unlicense')
    texts.push(
      `Copyright (c) ${HOLDERS[name] ?? author?.name ?? author}`,
      await readFile(`assets/licences/${license}.txt`, 'utf8'),
    );
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

/** A bundle holds other packages' code, so their licences go with it. `metafile` is esbuild's. */
export async function writeLicences(target, metafile) {
  const folderOf = (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [];
  const folders = [...new Set(Object.keys(metafile.inputs).flatMap(folderOf))].sort();
  await writeFile(`${target}/LICENSES.txt`, (await Promise.all(folders.map(licenceIn))).join('\n\n'));
}
