import { createHash } from 'node:crypto';
import dns from 'node:dns';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { Tokens } from '../../src/access/tokens.js';
import { readSettings } from '../../src/app/settings.js';
import { proxiedFetch } from '../../src/common/http-client.js';
import { provideModel } from '../../src/embedding/provide-model.js';
import { judge } from '../../src/receipts/service/judges/judge.js';
import { ANSWERS, fakeJudge, PASSING } from '../support/receipts.js';

const EXCHANGE = { earlier: [], prompt: 'Why?', response: 'Because.' };

beforeEach(() => {
  for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  // One name leads to loopback and no other is known, so a request that misses the proxy stays on this machine.
  const { lookup } = dns;
  vi.spyOn(dns, 'lookup').mockImplementation((name, ...rest) =>
    ['127.0.0.1', 'keys.inside.test'].includes(name)
      ? lookup('127.0.0.1', ...rest)
      : rest.at(-1)(Object.assign(new Error('Unknown'), { code: 'ENOTFOUND' })),
  );
});

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

/** A server that notes each request, and refuses every tunnel. As a proxy, it answers in the place of the target. */
async function serve(answer = (response) => response.end('answer')) {
  const requests = [];
  const credentials = [];
  const note = ({ method, url, headers }) => {
    requests.push(`${method} ${url}`);
    credentials.push(headers['proxy-authorization']);
  };
  const server = createServer((request, response) => (note(request), answer(response)));
  server.on('connect', (request, socket) => (note(request), socket.end('HTTP/1.1 403 Forbidden\r\n\r\n')));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address();
  return { requests, credentials, port, url: `http://127.0.0.1:${port}` };
}

async function proxy(variable, answer) {
  const server = await serve(answer);
  vi.stubEnv(variable, server.url);
  return server;
}

const json = (body) => (response) =>
  response.setHeader('content-type', 'application/json').end(JSON.stringify(body));

describe('the route', () => {
  test('is direct to loopback, and to what NO_PROXY names', async () => {
    const [{ requests }, { port }] = [await proxy('HTTP_PROXY'), await serve()];
    vi.stubEnv('NO_PROXY', 'other.test, inside.test');
    for (const host of ['127.0.0.1', 'keys.inside.test', 'outside.test'])
      expect(await (await proxiedFetch(`http://${host}:${port}/`)).text()).toBe('answer');
    expect(requests).toEqual([`GET http://outside.test:${port}/`]);
  });

  test('to a silent proxy is closed by an abort', async () => {
    const server = createServer().listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    vi.stubEnv('HTTPS_PROXY', `http://127.0.0.1:${server.address().port}`);
    const abort = new AbortController();
    const outcome = proxiedFetch('https://outside.test/', { signal: abort.signal }).catch(({ name }) => name);
    const [, socket] = await once(server, 'connect');
    abort.abort();
    await once(socket.resume(), 'end');
    socket.destroy();
    expect(await outcome).toBe('AbortError');
  });

  test('may be named in lower case, with a password and without a scheme', async () => {
    const { credentials, port } = await serve();
    vi.stubEnv('http_proxy', `me:p%40ss@127.0.0.1:${port}`);
    await proxiedFetch('http://outside.test/');
    expect(credentials).toEqual([`Basic ${btoa('me:p@ss')}`]);
  });
});

describe('the model', () => {
  function provide(hubUrl) {
    const cacheDirectory = mkdtempSync(join(tmpdir(), 'reasongraph-model-'));
    onTestFinished(() => rmSync(cacheDirectory, { recursive: true }));
    const file = { path: 'file', bytes: 6, sha256: createHash('sha256').update('answer').digest('hex') };
    return provideModel({
      model: { name: 'a/b', revision: 'c', weights: file, tokenizer: file },
      settings: { enabled: true, hubUrl, cacheDirectory },
      report: vi.fn(),
      signal: new AbortController().signal,
    });
  }

  test('comes through the proxy', async () => {
    const { requests } = await proxy('HTTP_PROXY');
    await provide('http://hub.test');
    expect(requests).toEqual(['GET http://hub.test/a/b/resolve/c/file']);
  });

  test("gives a proxy's refusal as the reason", async () => {
    await proxy('HTTPS_PROXY');
    await expect(provide('https://hub.test')).rejects.toThrow(/proxy refused with status 403.*HTTPS_PROXY/);
    await proxy('HTTP_PROXY', (response) => response.writeHead(407).end());
    await expect(provide('http://hub.test')).rejects.toThrow('proxy refused with status 407');
  });

  test('names a faulty proxy setting, and not its password', async () => {
    vi.stubEnv('HTTPS_PROXY', 'http://me:secret@:port');
    const { message } = await provide('https://hub.test').catch((error) => error);
    expect(message).toContain('HTTPS_PROXY is not an address');
    expect(message).not.toContain('secret');
  });
});

test("the identity provider's keys come through the proxy", async () => {
  const { publicKey, privateKey } = await generateKeyPair('ES256');
  await proxy('HTTP_PROXY', json({ keys: [await exportJWK(publicKey)] }));
  const settings = readSettings({
    REASONGRAPH_JWKS_URL: 'http://login.test/keys',
    REASONGRAPH_JWT_ISSUER: 'them',
    REASONGRAPH_JWT_AUDIENCE: 'us',
  });
  const token = await new SignJWT({ iss: 'them', aud: 'us', sub: 'someone', exp: 4e9 })
    .setProtectedHeader({ alg: 'ES256' })
    .sign(privateKey);
  const tokens = await Tokens.open(settings, () => new Date());
  expect(await tokens.authenticate(`Bearer ${token}`)).toMatchObject({ id: 'someone' });
});

describe.each(['anthropic', 'openai'])('the judge of %s', (provider) => {
  const answer = ANSWERS[provider](JSON.stringify(PASSING));

  test('is asked through the proxy', async () => {
    const { settings, requests } = await fakeJudge(provider, () => answer);
    vi.stubEnv('HTTP_PROXY', settings.url);
    expect(await judge({ ...settings, url: 'http://judge.test' }, EXCHANGE)).toEqual(PASSING);
    expect(requests).toMatchObject([
      { path: expect.stringContaining('http://judge.test/'), body: { model: 'a-model' } },
    ]);
    expect(JSON.stringify(requests[0].headers)).toContain('a-key');
  });

  test("is its maker's, whatever the SDK's own variable says", async () => {
    const [elsewhere, { requests }] = [await fakeJudge(provider, () => answer), await proxy('HTTPS_PROXY')];
    vi.stubEnv(`${provider.toUpperCase()}_BASE_URL`, elsewhere.settings.url);
    await expect(judge({ ...elsewhere.settings, url: undefined }, EXCHANGE)).rejects.toThrow(
      'could not be reached (the proxy refused with status 403)',
    );
    expect([elsewhere.requests, requests[0]]).toEqual([[], `CONNECT api.${provider}.com:443`]);
  });
});
