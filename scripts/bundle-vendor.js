import { cp, readFile, rm } from 'node:fs/promises';
import { build } from 'esbuild';
import { writeLicences } from './licences.js';

const TARGET = 'dist/vendor';

/** The runtime looks for these beside itself. Its other builds, for browsers and GPUs, are 120 MB. */
const ONNX_FILES = ['ort-wasm-simd-threaded.mjs', 'ort-wasm-simd-threaded.wasm'];

/** CommonJS code in a bundle calls this for whatever stays outside. */
const REQUIRE =
  "import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);";

/** Replaces each module of dist/vendor with a bundle of what it exports. What is installed anyway stays outside. */
export async function bundleVendor() {
  const { dependencies } = JSON.parse(await readFile('package.json', 'utf8'));
  await rm(TARGET, { recursive: true });
  const { metafile } = await build({
    entryPoints: ['src/vendor/*.ts'],
    outdir: TARGET,
    bundle: true,
    platform: 'node',
    format: 'esm',
    target: 'node20',
    external: Object.keys(dependencies),
    // Argdown asks for Node's own, which from Node 21 on prints a warning that it is deprecated.
    alias: { punycode: 'punycode/punycode.js' },
    banner: { js: REQUIRE },
    metafile: true,
  });
  for (const name of ONNX_FILES) await cp(`node_modules/onnxruntime-web/dist/${name}`, `${TARGET}/${name}`);
  await writeLicences(TARGET, metafile);
}
