import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { exportJWK, generateKeyPair } from 'jose';
import Provider from 'oidc-provider';
import { onTestFinished } from 'vitest';

// The provider's own pages load a font from another host.
const LOGIN_PAGE = `<!doctype html><title>Provider</title><link rel="icon" href="data:,">
  <form method="post"><label>Account <input name="account"></label>
  <button>Log in</button> <button name="refuse" value="yes">Refuse</button></form>`;

/**
 * A real OpenID provider on loopback. With an `audience`, its access tokens are JWTs for that. Without one they are
 * opaque, and only its ID tokens tell who someone is. It needs the client's address, which `serve` is given later.
 */
export async function startProvider({ audience, tokenSeconds = 3_600 }) {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const { privateKey } = await generateKeyPair('RS256', { extractable: true });
  const claimsOf = (sub) => ({ sub, name: `${sub} at work`, roles: ['contributor'] });
  const grants = [];

  async function serve(clientUrl) {
    const provider = new Provider(issuer, {
      clients: [
        {
          client_id: 'explorer',
          token_endpoint_auth_method: 'none',
          grant_types: ['authorization_code', 'refresh_token'],
          redirect_uris: [`${clientUrl}/signed-in`],
        },
      ],
      jwks: { keys: [await exportJWK(privateKey)] },
      cookies: { keys: ['a key that only the tests use'] },
      pkce: { required: () => true },
      claims: { openid: ['sub'], profile: ['name', 'roles'] },
      conformIdTokenClaims: false,
      findAccount: (_, accountId) => ({ accountId, claims: () => claimsOf(accountId) }),
      extraTokenClaims: (_, { accountId }) => claimsOf(accountId),
      issueRefreshToken: () => true,
      clientBasedCORS: (_, origin) => origin === clientUrl,
      ttl: {
        AccessToken: tokenSeconds,
        IdToken: tokenSeconds,
        Grant: 600,
        Interaction: 600,
        RefreshToken: 600,
        Session: 600,
      },
      features: {
        devInteractions: { enabled: false },
        resourceIndicators: {
          enabled: audience !== undefined,
          defaultResource: () => 'urn:reasongraph',
          useGrantedResource: () => true,
          getResourceServerInfo: () => ({ scope: 'api', audience, accessTokenFormat: 'jwt' }),
        },
      },
    });
    provider.on('grant.success', ({ oidc }) => grants.push(oidc.params.grant_type));

    async function logIn(request, response) {
      if (request.method === 'GET') return response.setHeader('content-type', 'text/html').end(LOGIN_PAGE);
      const form = new URLSearchParams(await text(request));
      if (form.has('refuse'))
        return provider.interactionFinished(request, response, {
          error: 'access_denied',
          error_description: 'You said no',
        });
      const accountId = form.get('account');
      const grant = new provider.Grant({ accountId, clientId: 'explorer' });
      grant.addOIDCScope('openid profile');
      grant.addResourceScope('urn:reasongraph', 'api');
      return provider.interactionFinished(request, response, {
        login: { accountId },
        consent: { grantId: await grant.save() },
      });
    }
    const callback = provider.callback();
    server.on('request', (request, response) =>
      (request.url.startsWith('/interaction/') ? logIn : callback)(request, response),
    );
  }

  return { issuer, grants, serve };
}
