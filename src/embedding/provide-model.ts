import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PublicError } from '../common/errors.js';
import { connectionFailure, hasProxy } from '../common/http-client.js';
import { type Download, download, RateLimited } from './download.js';
import type { ModelSettings } from './embedder.js';
import type { EmbeddingModel, ModelFile, ModelPaths } from './model.js';

const PROGRESS_INTERVAL_MS = 2_000;
const MOST_ATTEMPTS = 3;
const LONGEST_WAIT_S = 60;

interface Provision {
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
    await downloadWithRetries({ url, file, target, signal, onProgress }, report);
    return target;
  } catch (cause) {
    signal.throwIfAborted();
    const remedy = `${firstRemedy(cause)}, or put ${model.weights.path} and ${model.tokenizer.path} from ${origin(model)} in a folder and name it in REASONGRAPH_MODEL_DIR.`;
    const message = `The language model could not be fetched (${reasonOf(cause)}). ${remedy}`;
    throw new PublicError('UNAVAILABLE', message, {}, { cause });
  }
}

/** Waits as long as a server that limits its rate asks, unless that is too long to keep a caller waiting. */
async function downloadWithRetries(job: Download, report: Provision['report']): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      await download(job);
      return;
    } catch (error) {
      const seconds = error instanceof RateLimited ? error.seconds : undefined;
      if (seconds === undefined || seconds > LONGEST_WAIT_S || attempt === MOST_ATTEMPTS) throw error;
      report(`The server has had too many requests. Trying again in ${seconds} s.`);
      await sleep(seconds * 1000, undefined, { signal: job.signal });
    }
  }
}

function origin({ name, revision }: EmbeddingModel): string {
  return `https://huggingface.co/${name}/tree/${revision}`;
}

function firstRemedy(error: unknown): string {
  if (error instanceof RateLimited) {
    const when = error.seconds ? `in ${error.seconds} s` : 'later';
    return `Try again ${when}, name a mirror in REASONGRAPH_MODEL_HUB`;
  }
  if ((error as NodeJS.ErrnoException).syscall)
    return 'Set REASONGRAPH_CACHE_DIR to a folder that can be written to and has room';
  return hasProxy()
    ? 'Check the connection and the proxy (HTTPS_PROXY, HTTP_PROXY, NO_PROXY)'
    : 'Check the connection, set HTTPS_PROXY if you are behind a proxy';
}

function reasonOf(error: unknown): string {
  return connectionFailure(error) ?? (error as Error).message;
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
