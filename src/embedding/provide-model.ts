import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { basename, join } from 'node:path';
import { PublicError } from '../common/errors.js';
import { download } from './download.js';
import type { ModelSettings } from './embedder.js';
import type { EmbeddingModel, ModelFile, ModelPaths } from './model.js';

const PROGRESS_INTERVAL_MS = 2_000;

export interface Provision {
  model: EmbeddingModel;
  settings: ModelSettings;
  report: (message: string) => void;
  signal: AbortSignal;
}

/** The model's files, checked by hash: from the user's folder, or else from the cache, fetched if need be. */
export async function provideModel(provision: Provision): Promise<ModelPaths> {
  const { model, settings } = provision;
  if (!settings.enabled) {
    throw new PublicError(
      'UNAVAILABLE',
      'The language model is switched off. Unset REASONGRAPH_MODEL to use it.',
    );
  }
  const provide = (file: ModelFile): Promise<string> =>
    settings.directory ? fromFolder(settings.directory, file, model) : fromCache(file, provision);
  return { tokenizer: await provide(model.tokenizer), weights: await provide(model.weights) };
}

async function fromFolder(directory: string, file: ModelFile, model: EmbeddingModel): Promise<string> {
  let problem = 'has no readable';
  for (const path of new Set([join(directory, file.path), join(directory, basename(file.path))])) {
    const sha256 = await hashOf(path);
    if (sha256 === file.sha256) return path;
    if (sha256) problem = 'has a damaged or different';
  }
  throw new PublicError(
    'UNAVAILABLE',
    `The folder that REASONGRAPH_MODEL_DIR names ${problem} ${file.path}. Take it from ${origin(model)}.`,
  );
}

async function fromCache(file: ModelFile, { model, settings, report, signal }: Provision): Promise<string> {
  const target = join(settings.cacheDirectory, 'models', model.name, model.revision, file.path);
  if ((await hashOf(target)) === file.sha256) return target;

  const url = `${settings.hubUrl}/${model.name}/resolve/${model.revision}/${file.path}`;
  let reportedAt = Date.now();
  const onProgress = (bytes: number): void => {
    if (Date.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
    reportedAt = Date.now();
    report(`Fetching ${file.path}: ${Math.floor((100 * bytes) / file.bytes)}%`);
  };
  report(
    `Fetching ${file.path} of the language model ${model.name} (${Math.ceil(file.bytes / 1e5) / 10} MB).`,
  );
  try {
    await download({ url, file, target, signal, onProgress });
    return target;
  } catch (cause) {
    signal.throwIfAborted();
    const remedy = `${firstRemedy(cause)}, or put ${model.weights.path} and ${model.tokenizer.path} from ${origin(model)} in a folder and name it in REASONGRAPH_MODEL_DIR.`;
    const message = `The language model could not be fetched (${reasonOf(cause)}). ${remedy}`;
    throw new PublicError('UNAVAILABLE', message, {}, { cause });
  }
}

function origin({ name, revision }: EmbeddingModel): string {
  return `https://huggingface.co/${name}/tree/${revision}`;
}

function firstRemedy(error: unknown): string {
  return (error as NodeJS.ErrnoException).syscall
    ? 'Set REASONGRAPH_CACHE_DIR to a folder that can be written to and has room'
    : 'Check the connection';
}

/** Codes stand for the system's messages, which name paths and hosts that a caller of the API should not see. */
function reasonOf(error: unknown): string {
  const { code, cause, message } = error as NodeJS.ErrnoException;
  return code ?? (cause as NodeJS.ErrnoException | undefined)?.code ?? message;
}

/** Undefined if the file cannot be read. */
async function hashOf(path: string): Promise<string | undefined> {
  const hash = createHash('sha256');
  try {
    for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 }))
      hash.update(chunk as Buffer);
    return hash.digest('hex');
  } catch {
    return undefined;
  }
}
