import { connectionFailure, proxiedFetch } from '../common/http-client.js';
import { type Answer, type Backend, Refusal } from './backend.js';

/** Longer than a judge may take, which is ten minutes at most. */
const TIMEOUT_MS = 660_000;

const CHECK_URL = 'Ask your user to check --url, and that the service is running.';

/** People paste the address of the explorer's home page, of the API or of `/mcp`, with or without a space. */
export function endpointOf(url: string, spaceId?: string): string {
  const { origin, pathname } = new URL(url);
  const [, base = '', space = ''] = /^(.*?)(\/spaces\/[^/]+)?(?:\/graphql|\/mcp)?\/*$/.exec(pathname) ?? [];
  return `${origin}${base}${spaceId === undefined ? space : `/spaces/${encodeURIComponent(spaceId)}`}/graphql`;
}

/** Sends each operation to a running service. */
export function remoteRunner(endpoint: string, token?: string): Backend['run'] {
  return async (query, variables) => {
    const response = await proxiedFetch(endpoint, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
      body: JSON.stringify({ query, variables }),
      // A redirect would turn the request into a GET.
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch((error: unknown) => {
      throw new Refusal(
        'UNAVAILABLE',
        `The service at ${endpoint} cannot be reached (${connectionFailure(error) ?? 'no answer'}).`,
        CHECK_URL,
      );
    });
    const answer = (await response.json().catch(() => undefined)) as Answer | null | undefined;
    if (answer?.data ?? answer?.errors) return answer;
    throw new Refusal(
      'UNAVAILABLE',
      `${endpoint} answered with status ${response.status}, and not as Reasongraph does.`,
      CHECK_URL,
    );
  };
}
