import { createHash, randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, readdir, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { proxiedFetch } from '../common/http-client.js';
import type { ModelFile } from './model.js';

const SILENCE_MS = 30_000;
const ABANDONED_AFTER_MS = 3_600_000;
const DRAFT_ENDING = '.part';

export interface Download {
  url: string;
  file: ModelFile;
  target: string;
  signal: AbortSignal;
  onProgress: (bytes: number) => void;
}

/** The server has answered with status 429. */
export class RateLimited extends Error {
  /** How long it asks us to wait, if it says. */
  readonly seconds?: number;

  /** Retry-After holds either seconds or a date. */
  constructor(retryAfter: string | null) {
    super('the server answered with status 429, for too many requests');
    const text = retryAfter ?? '';
    const seconds = /^\d+$/.test(text) ? Number(text) : (Date.parse(text) - Date.now()) / 1000;
    if (Number.isFinite(seconds)) this.seconds = Math.max(0, Math.ceil(seconds));
  }
}

/** The target appears whole and checked, or not at all. Each download has its own draft, so several may run at once. */
export async function download({ url, file, target, signal, onProgress }: Download): Promise<void> {
  await mkdir(dirname(target), { recursive: true, mode: 0o700 });
  await removeAbandonedDrafts(target);
  const draft = `${target}.${randomUUID()}${DRAFT_ENDING}`;
  const controller = new AbortController();
  const stop = (): void => controller.abort(signal.reason);
  const silence = setTimeout(() => controller.abort(new Error('the server fell silent')), SILENCE_MS);
  signal.addEventListener('abort', stop);

  async function* checked(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    const hash = createHash('sha256');
    let bytes = 0;
    for await (const chunk of body) {
      silence.refresh();
      hash.update(chunk);
      bytes += chunk.length;
      if (bytes > file.bytes) break;
      onProgress(bytes);
      yield chunk;
    }
    if (hash.digest('hex') !== file.sha256) throw new Error(`${file.path} came with the wrong checksum`);
  }

  try {
    signal.throwIfAborted();
    const { ok, status, headers, body } = await proxiedFetch(url, { signal: controller.signal });
    if (status === 429) throw new RateLimited(headers.get('retry-after'));
    if (!ok || !body) throw new Error(`the server answered with status ${status}`);
    await pipeline(checked(body), createWriteStream(draft, { flush: true }));
    await rename(draft, target);
  } finally {
    clearTimeout(silence);
    signal.removeEventListener('abort', stop);
    controller.abort();
    await rm(draft, { force: true });
  }
}

/** A process that is killed leaves its draft behind. */
async function removeAbandonedDrafts(target: string): Promise<void> {
  for (const name of await readdir(dirname(target))) {
    if (!name.startsWith(basename(target)) || !name.endsWith(DRAFT_ENDING)) continue;
    const path = join(dirname(target), name);
    const draft = await stat(path).catch(() => undefined);
    if (draft && Date.now() - draft.mtimeMs > ABANDONED_AFTER_MS) await rm(path, { force: true });
  }
}
