import { createRemoteJWKSet, customFetch, errors, type JWTVerifyGetKey, type RemoteJWKSet } from 'jose';
import { PublicError } from '../common/errors.js';
import { connectionFailure, proxiedFetch } from '../common/http-client.js';
import type { Clock } from '../common/time.js';

/** Only those of key pairs. With HS256 among them, a public key could be used as a secret. */
export const KEY_SET_ALGORITHMS = [
  ...['RS256', 'RS384', 'RS512', 'PS256', 'PS384', 'PS512'],
  ...['ES256', 'ES384', 'ES512', 'EdDSA', 'Ed25519'],
];

/** After this the keys are fetched again, so that a withdrawn one stops working. */
const MAX_AGE_MS = 10 * 60_000;
/** How old the keys may grow while the provider does not answer. */
const STALE_IF_ERROR_MS = 6 * 3_600_000;
/** An unknown key makes us ask again, but no more often than this, so that forged tokens cannot flood the provider. */
const COOLDOWN_MS = 1_000;
const COOLDOWN_AFTER_FAILURE_MS = 5_000;
/** For so long after a failure, a request that the old keys can serve does not wait for the next attempt. */
const OUTAGE_MS = 60_000;
const MOST_REDIRECTS = 5;

/** An answer that waiting will not mend. */
class WrongAddress extends Error {}

/** jose follows no redirect. We follow any that does not give up TLS, without which the keys could be replaced on the way. */
async function fetchKeys(address: string, init: RequestInit): Promise<Response> {
  let url = new URL(address);
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const response = await proxiedFetch(url, { ...init, redirect: 'manual' });
    const { status, headers, body } = response;
    if (status === 200) return response;
    await body?.cancel();
    if (status >= 500 || status === 408 || status === 429) throw new Error(`status ${status}`);
    const location = headers.get('location');
    if (status < 300 || status >= 400 || !location) throw new WrongAddress(`status ${status}`);
    const next = new URL(location, url);
    if (next.protocol !== 'https:' && next.protocol !== url.protocol)
      throw new WrongAddress('a redirect to an address without TLS');
    url = next;
  }
  throw new WrongAddress('too many redirects');
}

function unavailable(cause: unknown): PublicError {
  const isWrong = cause instanceof WrongAddress;
  const reason = isWrong ? cause.message : connectionFailure(cause);
  const remedy = isWrong ? 'Check REASONGRAPH_JWKS_URL.' : 'Try again shortly.';
  const message = `The identity provider's keys cannot be fetched${reason ? ` (${reason})` : ''}, so the token cannot be checked. ${remedy}`;
  return new PublicError('UNAVAILABLE', message, {}, { cause });
}

/** The keys that an identity provider publishes. A provider that cannot be reached does not make a token invalid. */
export class RemoteKeySet {
  private readonly keys: RemoteJWKSet;
  private fetchedAt = -Infinity;
  private triedAt = -Infinity;
  /** Why the last attempt failed, if it did. */
  private failure?: unknown;
  private pending?: Promise<void>;

  constructor(
    url: string,
    private readonly clock: Clock,
  ) {
    // jose would drop keys that it cannot renew, so it fetches only when `refresh` tells it to.
    this.keys = createRemoteJWKSet(new URL(url), {
      cacheMaxAge: Infinity,
      cooldownDuration: Infinity,
      [customFetch]: fetchKeys,
    });
  }

  readonly keyFor: JWTVerifyGetKey = async (header, token) => {
    if (this.since(this.fetchedAt) > MAX_AGE_MS) {
      const isOutage = this.failure !== undefined && this.since(this.triedAt) < OUTAGE_MS;
      const refreshed = this.refresh();
      if (!isOutage || !this.hasKeys()) await refreshed;
      if (!this.hasKeys()) throw unavailable(this.failure);
    }
    return this.keys(header, token)
      .catch(async (error: unknown) => {
        if (!(error instanceof errors.JWKSNoMatchingKey)) throw error;
        await this.refresh();
        if (this.failure !== undefined) throw this.failure as Error;
        return this.keys(header, token);
      })
      .catch((error: unknown) => {
        const isTokensFault =
          error instanceof errors.JWKSNoMatchingKey || error instanceof errors.JWKSMultipleMatchingKeys;
        throw isTokensFault ? error : unavailable(error);
      });
  };

  /** Never rejects. Callers share one attempt, and none is made during the cooldown. */
  private async refresh(): Promise<void> {
    const cooldown = this.failure === undefined ? COOLDOWN_MS : COOLDOWN_AFTER_FAILURE_MS;
    if (this.since(this.triedAt) >= cooldown)
      this.pending ??= this.reload().finally(() => (this.pending = undefined));
    await this.pending;
  }

  private async reload(): Promise<void> {
    this.failure = await this.keys.reload().catch((error: unknown) => error);
    this.triedAt = this.clock().getTime();
    if (this.failure === undefined) this.fetchedAt = this.triedAt;
  }

  private hasKeys(): boolean {
    return this.since(this.fetchedAt) <= STALE_IF_ERROR_MS;
  }

  private since(instant: number): number {
    return this.clock().getTime() - instant;
  }
}
