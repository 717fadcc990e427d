// The entry of the inference thread. It answers each text with its vector, and dies of any error.

import { readFile } from 'node:fs/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { Tokenizer } from '@huggingface/tokenizers';
import type * as Onnx from '../vendor/onnxruntime.js';
import { DIMENSIONS } from './embedder.js';
import { type ModelPaths, MOST_TOKENS } from './model.js';

/** The package's own types do not resolve under NodeNext. */
type TokenizerClass = new (
  definition: unknown,
  settings: object,
) => { encode(text: string): { ids: number[] } };

/** It is several times faster, but its install script downloads binaries, so it is the user's choice. */
const NATIVE_RUNTIME = 'onnxruntime-node';

async function loadRuntime(): Promise<typeof Onnx> {
  process.env.ORT_DISABLE_TELEMETRY ??= '1';
  try {
    return (await import(NATIVE_RUNTIME)) as typeof Onnx;
  } catch {
    const runtime = await import('../vendor/onnxruntime.js');
    runtime.env.wasm.numThreads = 1;
    return runtime;
  }
}

const paths = workerData as ModelPaths;
const { InferenceSession, Tensor } = await loadRuntime();
const tokenizer = new (Tokenizer as TokenizerClass)(JSON.parse(await readFile(paths.tokenizer, 'utf8')), {});
const session = await InferenceSession.create(await readFile(paths.weights), { intraOpNumThreads: 1 });

/** The first tokens, and the separator that ends them all. */
function tokensOf(text: string): number[] {
  const { ids } = tokenizer.encode(text);
  ids.splice(MOST_TOKENS - 1, Math.max(0, ids.length - MOST_TOKENS));
  return ids;
}

/** The mean of the tokens' states, scaled to length 1. */
function pooled(states: Float32Array): Float32Array {
  const total = new Float64Array(DIMENSIONS);
  states.forEach((state, index) => (total[index % DIMENSIONS] = (total[index % DIMENSIONS] ?? 0) + state));
  const length = Math.hypot(...total);
  return Float32Array.from(total, (component) => component / length);
}

async function embed(text: string): Promise<Float32Array> {
  const tokens = tokensOf(text);
  const row = (values: number[]): Onnx.Tensor =>
    new Tensor('int64', BigInt64Array.from(values, BigInt), [1, values.length]);
  const output = await session.run({
    input_ids: row(tokens),
    attention_mask: row(tokens.map(() => 1)),
    token_type_ids: row(tokens.map(() => 0)),
  });
  return pooled(output.last_hidden_state?.data as Float32Array);
}

parentPort?.on(
  'message',
  (text: string) => void embed(text).then((vector) => parentPort?.postMessage(vector)),
);
parentPort?.postMessage('loaded');
