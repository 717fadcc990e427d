import { once } from 'node:events';
import { createServer } from 'node:http';
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import { afterAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { Tokens } from '../../src/access/tokens.js';
import { readSettings } from '../../src/app/settings.js';

async function keyPair(kid, alg) {
  const { publicKey, privateKey } = await generateKeyPair(alg);
  return { kid, alg, privateKey, jwk: { ...(await exportJWK(publicKey)), kid, use: 'sig' } };
}

const [first, second] = [await keyPair('first', 'RS256'), await keyPair('second', 'ES256')];
let published, asked, now;
const REDIRECTS = { '/moved': '/keys', '/circle': '/circle' };
const server = createServer(({ url }, response) => {
  asked++;
  if (REDIRECTS[url]) response.writeHead(302, { location: REDIRECTS[url] }).end();
  else if (url !== '/keys') response.writeHead(404).end();
  else if (!published) response.writeHead(503).end();
  else response.end(JSON.stringify({ keys: published.map(({ jwk }) => jwk) }));
});
await once(server.listen(0, '127.0.0.1'), 'listening');
beforeEach(() => void ([published, asked, now] = [[first], 0, Date.now()]));
afterAll(() => server.close());

const MINUTE_MS = 60_000;
const inSeconds = (seconds) => Math.floor(now / 1000) + seconds;
const keysAt = (path) => ({ REASONGRAPH_JWKS_URL: `http://127.0.0.1:${server.address().port}${path}` });

const CLAIMS = { iss: 'https://login.example.org/', aud: 'reasongraph', sub: 'someone', exp: 4_000_000_000 };
const signed = (claims, { kid, alg, privateKey } = first) =>
  new SignJWT({ ...CLAIMS, ...claims }).setProtectedHeader({ kid, alg }).sign(privateKey);

async function checker(variables) {
  const settings = readSettings({
    ...keysAt('/keys'),
    REASONGRAPH_JWT_ISSUER: CLAIMS.iss,
    REASONGRAPH_JWT_AUDIENCE: CLAIMS.aud,
    ...variables,
  });
  const tokens = await Tokens.open(settings, () => new Date(now));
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
    { ROLES_CLAIM: 'resource_access.reasongraph.roles' },
    {
      sub: 'f:1:x@example.org',
      resource_access: { reasongraph: { roles: ['other', 'verifier'] } },
      realm_access: { roles: ['admin'] },
      roles: ['admin'],
    },
    ['f:1:x@example.org', ['verifier']],
  ],
  [
    'Entra',
    { SUBJECT_CLAIM: 'oid' },
    { oid: '0000-aaaa', roles: ['contributor', 'issuer'] },
    ['0000-aaaa', ['contributor', 'issuer']],
  ],
  [
    'Cognito',
    { ROLES_CLAIM: 'cognito:groups' },
    { aud: undefined, token_use: 'access', client_id: 'reasongraph', 'cognito:groups': ['agent'] },
    ['someone', ['agent']],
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
  ['"aud"', () => signed({ aud: undefined })],
  ['"aud"', () => signed({ aud: undefined, token_use: 'access', client_id: 'another-app' })],
  ['"aud"', () => signed({ aud: 'another-api', token_use: 'access', client_id: 'reasongraph' })],
  ['"nbf"', () => signed({ nbf: inSeconds(120) })],
  ['expired', () => signed({ exp: inSeconds(-1) })],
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
  now += 1000;
  expect(await check(signed({}, second))).toMatchObject({ id: 'someone' });
  expect(await check(signed())).toMatch(/^UNAUTHENTICATED/);
});

test('a provider that is down is no fault of the token', async () => {
  published = undefined;
  expect(await (await checker())(signed())).toMatch(/^UNAVAILABLE/);
});

test("a provider's clock may be a little ahead", async () => {
  expect(await (await checker())(signed({ nbf: inSeconds(30) }))).toMatchObject({ id: 'someone' });
});

test.each(['Ed25519', 'EdDSA'])('a token may be signed with %s', async (alg) => {
  published = [await keyPair('edwards', alg)];
  expect(await (await checker())(signed({}, published[0]))).toMatchObject({ id: 'someone' });
});

test.each([
  [{}, undefined],
  [{ hd: 'example.com' }, undefined],
  [{ hd: undefined }, 'hd'],
  [{ hd: 'elsewhere example.org' }, 'hd'],
  [{ email_verified: false }, 'email_verified'],
  [{ org: { groups: ['guests'] } }, 'org.groups'],
  [{ scope: 'openid' }, 'scope'],
])('with required claims, a member changed by %j fails on: %s', async (changes, claim) => {
  const check = await checker({
    REASONGRAPH_JWT_REQUIRED_CLAIMS:
      'hd=example.org, hd=example.com, email_verified=true, org.groups=cn=staff, scope=debate',
  });
  const member = {
    hd: 'example.org',
    email_verified: true,
    org: { groups: ['all', 'cn=staff'] },
    scope: 'openid debate',
  };
  const outcome = await check(signed({ ...member, ...changes }));
  expect(outcome.id ?? outcome).toMatch(claim ? new RegExp(`^UNAUTHENTICATED.*"${claim}"`) : 'someone');
});

test('a withdrawn key stops working after ten minutes', async () => {
  const check = await checker();
  await check(signed());
  published = [second];
  now += 11 * MINUTE_MS;
  expect(await check(signed())).toMatch(/^UNAUTHENTICATED/);
});

test('in an outage the known keys serve for some hours, and the provider is left in peace', async () => {
  const check = await checker();
  await check(signed());
  published = undefined;
  now += 60 * MINUTE_MS;
  for (let count = 0; count < 5; count++) expect(await check(signed())).toMatchObject({ id: 'someone' });
  expect(await check(signed({}, second))).toMatch(/^UNAVAILABLE/);
  expect(asked).toBe(2);

  now += 6 * 60 * MINUTE_MS;
  expect(await check(signed())).toMatch(/^UNAVAILABLE.*Try again/);
  published = [first];
  now += MINUTE_MS;
  expect(await check(signed())).toMatchObject({ id: 'someone' });
});

test('the address of the keys may redirect', async () => {
  expect(await (await checker(keysAt('/moved')))(signed())).toMatchObject({ id: 'someone' });
});

test.each([
  ['/missing', 'status 404'],
  ['/circle', 'too many redirects'],
])('keys at %s are a mistake in the setting', async (path, reason) => {
  const check = await checker(keysAt(path));
  expect(await check(signed())).toMatch(new RegExp(`^UNAVAILABLE.*${reason}.*Check REASONGRAPH_JWKS_URL`));
});

test('a redirect may not give up TLS', async () => {
  const plain = keysAt('/keys').REASONGRAPH_JWKS_URL;
  const fetch = vi.spyOn(globalThis, 'fetch').mockResolvedValueOnce(Response.redirect(plain));
  onTestFinished(() => fetch.mockRestore());
  const check = await checker({ REASONGRAPH_JWKS_URL: plain.replace('http', 'https') });
  expect([await check(signed()), asked]).toEqual([expect.stringContaining('without TLS'), 0]);
});

test("a proxy's Basic credentials are no token, and another scheme is still refused", async () => {
  const tokens = await Tokens.open(readSettings({ REASONGRAPH_JWT_SECRET: 'secret' }), () => new Date());
  expect(await tokens.authenticate(`Basic ${btoa('me:password')}`)).toBeUndefined();
  await expect(tokens.authenticate('Token abc')).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
});
