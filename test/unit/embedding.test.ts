import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { LIMITS } from '../../src/common/limits.js';
import { provideModel } from '../../src/embedding/provide-model.js';
import { openEmbedder, QueuedEmbedder, RETRY_AFTER_MS } from '../../src/embedding/queued-embedder.js';
import { startThread } from '../../src/embedding/thread.js';

const CONTENT = 'the bytes of a model';
const sha256 = createHash('sha256').update(CONTENT).digest('hex');
const fileAt = (path) => ({ path, bytes: CONTENT.length, sha256 });
const model = {
  name: 'a/b',
  revision: 'c',
  weights: fileAt('onnx/model.onnx'),
  tokenizer: fileAt('tokenizer.json'),
};
const unavailable = (message) => ({ code: 'UNAVAILABLE', message: expect.stringMatching(message) });

async function hub(answer = (response) => response.end(CONTENT)) {
  const requests = [];
  const server = createServer((request, response) => (requests.push(request.url), answer(response)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const cacheDirectory = mkdtempSync(join(tmpdir(), 'reasongraph-model-'));
  onTestFinished(() => {
    server.close().closeAllConnections();
    rmSync(cacheDirectory, { recursive: true });
  });
  const settings = { enabled: true, hubUrl: `http://127.0.0.1:${server.address().port}`, cacheDirectory };
  const { signal } = new AbortController();
  return {
    requests,
    settings,
    provide: (changes) =>
      provideModel({ model, settings: { ...settings, ...changes }, report: vi.fn(), signal }),
    files: () => readdirSync(cacheDirectory, { recursive: true }).filter((path) => path.includes('.')),
  };
}

describe('the files', () => {
  test('are fetched once, and again if damaged', async () => {
    const { provide, requests } = await hub();
    const { weights } = await provide();
    await provide();
    expect(requests).toEqual(['/a/b/resolve/c/tokenizer.json', '/a/b/resolve/c/onnx/model.onnx']);
    writeFileSync(weights, 'damaged');
    await provide();
    expect(readFileSync(weights, 'utf8')).toBe(CONTENT);
  });

  test.each(['1', new Date(0).toUTCString()])('are asked for again after Retry-After: %s', async (wait) => {
    const { provide, requests } = await hub((response) =>
      requests.length === 1 ? response.writeHead(429, { 'retry-after': wait }).end() : response.end(CONTENT),
    );
    expect(readFileSync((await provide()).tokenizer, 'utf8')).toBe(CONTENT);
  });

  test('may be fetched by several at once', async () => {
    const { provide, files } = await hub();
    await Promise.all([provide(), provide(), provide()]);
    expect(files()).toHaveLength(2);
  });

  test.each([
    ['a refusal', (response) => response.writeHead(503).end(), 'status 503'],
    ['a rate limit', (response) => response.writeHead(429).end(), 'status 429.*Try again later'],
    ['a long wait', (response) => response.writeHead(429, { 'retry-after': '300' }).end(), 'again in 300 s'],
    ['an endless rate limit', (response) => response.writeHead(429, { 'retry-after': '0' }).end(), '429'],
    ['other bytes', (response) => response.end('<html>Sign in</html>'), 'wrong checksum'],
    ['too many bytes', (response) => response.write(CONTENT.repeat(2)), 'wrong checksum'],
    [
      'a cut connection',
      (response) => response.write('the', () => response.destroy()),
      'could not be fetched',
    ],
  ])('%s leaves nothing behind, and gives the remedy', async (_, answer, cause) => {
    const { provide, files } = await hub(answer);
    await expect(provide()).rejects.toMatchObject(unavailable(`${cause}.*REASONGRAPH_MODEL_DIR`));
    expect(files()).toEqual([]);
  });

  test('are never fetched when switched off or in a named folder', async () => {
    const { provide, requests, settings } = await hub();
    const directory = settings.cacheDirectory;
    await expect(provide({ enabled: false })).rejects.toMatchObject(unavailable('Unset REASONGRAPH_MODEL'));
    await expect(provide({ directory })).rejects.toMatchObject(unavailable('no readable tokenizer.json'));
    writeFileSync(join(directory, 'tokenizer.json'), CONTENT);
    writeFileSync(join(directory, 'model.onnx'), 'quantized');
    await expect(provide({ directory })).rejects.toMatchObject(unavailable('different onnx/model.onnx'));
    writeFileSync(join(directory, 'model.onnx'), CONTENT);
    expect((await provide({ directory })).weights).toBe(join(directory, 'model.onnx'));
    expect(requests).toEqual([]);
  });

  test('closing ends a download', async () => {
    const { settings, files } = await hub((response) => response.write('the'));
    const embedder = openEmbedder(settings, vi.fn());
    const outcome = embedder.embed(['text']).catch((error) => error);
    await vi.waitUntil(() => files().length > 0, 10_000);
    await embedder.close();
    expect(await outcome).toMatchObject(unavailable('shutting down'));
    expect(files()).toEqual([]);
  });

  test('a thread that cannot load them fails, and not the process', async () => {
    await expect(startThread(await (await hub()).provide())).rejects.toThrow(/JSON/);
  });
});

describe('the queue', () => {
  function queue() {
    const order = [];
    const embed = async (text) => {
      await setImmediate();
      if (text === 'crash') throw new Error('out of memory');
      return Float32Array.of(order.push(text));
    };
    const start = vi.fn(async () => ({ embed, end: vi.fn() }));
    const embedder = new QueuedEmbedder(start, vi.fn());
    onTestFinished(() => embedder.close());
    return { order, start, embedder };
  }

  test('callers take turns, and the background comes last', async () => {
    const { embedder, order } = queue();
    const [, long] = await Promise.all([
      embedder.embed(['later'], 'background'),
      embedder.embed(['a1', 'a2', 'a3']),
      embedder.embed(['b1']),
    ]);
    expect(order).toEqual(['a1', 'b1', 'a2', 'a3', 'later']);
    expect(long.map(([turn]) => turn)).toEqual([1, 3, 4]);
  });

  test('is bounded, and background work takes none of its room', async () => {
    const { embedder } = queue();
    const most = Array(LIMITS.waitingTexts).fill('text');
    embedder.embed(most, 'background').catch(vi.fn());
    await embedder.embed(['fits']);
    embedder.embed(most).catch(vi.fn());
    await expect(embedder.embed(['one more'])).rejects.toMatchObject(unavailable('too much to do'));
    await expect(embedder.embed([...most, 'one more'])).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
  });

  test('a crash fails one caller, and the thread is replaced', async () => {
    const { embedder, start } = queue();
    const outcomes = await Promise.allSettled([embedder.embed(['crash']), embedder.embed(['fine'])]);
    expect(outcomes).toMatchObject([{ reason: unavailable('stopped') }, { status: 'fulfilled' }]);
    expect(start).toHaveBeenCalledTimes(2);
  });

  test('a failed start is tried again later, and not on every call', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => void vi.useRealTimers());
    const { embedder, start } = queue();
    start.mockRejectedValueOnce(new Error('no memory'));
    await expect(embedder.embed(['first'])).rejects.toMatchObject(unavailable('could not be loaded'));
    await expect(embedder.embed(['second'])).rejects.toMatchObject(unavailable('could not be loaded'));
    vi.advanceTimersByTime(RETRY_AFTER_MS);
    expect(await embedder.embed(['third'])).toHaveLength(1);
  });
});
