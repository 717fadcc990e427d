import { once } from 'node:events';
import { createServer } from 'node:http';
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { Tokens } from '../../src/access/tokens.js';
import { readSettings } from '../../src/app/settings.js';

async function keyPair(kid, alg) {
  const { publicKey, privateKey } = await generateKeyPair(alg);
  return { kid, alg, privateKey, jwk: { ...(await exportJWK(publicKey)), kid, use: 'sig' } };
}

const [first, second] = [await keyPair('first', 'RS256'), await keyPair('second', 'ES256')];
let published;
const server = createServer((_, response) =>
  published
    ? response.end(JSON.stringify({ keys: published.map(({ jwk }) => jwk) }))
    : response.writeHead(503).end(),
);
await once(server.listen(0, '127.0.0.1'), 'listening');
beforeEach(() => void (published = [first]));
afterAll(() => server.close());

const CLAIMS = { iss: 'https://login.example.org/', aud: 'reasongraph', sub: 'someone', exp: 4_000_000_000 };
const signed = (claims, { kid, alg, privateKey } = first) =>
  new SignJWT({ ...CLAIMS, ...claims }).setProtectedHeader({ kid, alg }).sign(privateKey);

async function checker(variables) {
  const settings = readSettings({
    REASONGRAPH_JWKS_URL: `http://127.0.0.1:${server.address().port}/keys`,
    REASONGRAPH_JWT_ISSUER: CLAIMS.iss,
    REASONGRAPH_JWT_AUDIENCE: CLAIMS.aud,
    ...variables,
  });
  const tokens = await Tokens.open(settings, () => new Date());
  return async (token) =>
    tokens.authenticate(`Bearer ${await token}`).catch(({ code, message }) => `${code}: ${message}`);
}

test.each([
  [
    'Auth0',
    { ROLES_CLAIM: 'https://example.org/app.roles' },
    { sub: 'auth0|5f7c', aud: ['reasongraph', 'userinfo'], 'https://example.org/app.roles': ['moderator'] },
    ['auth0|5f7c', ['moderator']],
  ],
  [
    'Keycloak',
    { ROLES_CLAIM: 'realm_access.roles' },
    { sub: 'f:1:x@example.org', realm_access: { roles: ['offline_access', 'verifier'] }, roles: ['admin'] },
    ['f:1:x@example.org', ['verifier']],
  ],
  [
    'Entra',
    { SUBJECT_CLAIM: 'oid' },
    { oid: '0000-aaaa', roles: ['contributor', 'issuer'] },
    ['0000-aaaa', ['contributor', 'issuer']],
  ],
  ['a provider with no roles', { DEFAULT_ROLE: 'contributor' }, {}, ['someone', ['contributor']]],
])('a token of %s gives its person and roles', async (_, settings, claims, [id, roles]) => {
  const check = await checker(
    Object.fromEntries(Object.entries(settings).map(([name, value]) => [`REASONGRAPH_JWT_${name}`, value])),
  );
  expect(await check(signed(claims))).toMatchObject({ id, roles });
});

test.each([
  ['"aud"', () => signed({ aud: 'another-api' })],
  ['"iss"', () => signed({ iss: 'https://elsewhere.example.org/' })],
  ['"exp"', () => signed({ exp: undefined })],
  ['expired', () => signed({ exp: 1 })],
  ["provider's keys", () => new UnsecuredJWT(CLAIMS).encode()],
  ["provider's keys", () => signed({}, { kid: 'first', alg: 'HS256', privateKey: Buffer.from(first.jwk.n) })],
  ["provider's keys", () => signed({}, second)],
])('a token is refused for %s', async (cause, token) => {
  expect(await (await checker())(token())).toMatch(new RegExp(`^UNAUTHENTICATED.*${cause}`));
});

test('a new key is accepted without a restart, and the one that it replaced no longer is', async () => {
  const check = await checker();
  expect(await check(signed())).toMatchObject({ id: 'someone' });
  published = [second];
  await expect.poll(() => check(signed({}, second)), { timeout: 30_000 }).toMatchObject({ id: 'someone' });
  expect(await check(signed())).toMatch(/^UNAUTHENTICATED/);
});

test('a provider that is down is no fault of the token', async () => {
  published = undefined;
  expect(await (await checker())(signed())).toMatch(/^UNAVAILABLE/);
});
