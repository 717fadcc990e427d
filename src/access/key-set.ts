import { createRemoteJWKSet, errors, type JWTVerifyGetKey } from 'jose';
import { PublicError } from '../common/errors.js';

/** An unknown key makes us ask again, but no more often than this, so that forged tokens cannot flood the provider. */
const COOLDOWN_MS = 1_000;

/** Only those of key pairs. With HS256 among them, a public key could be used as a secret. */
export const KEY_SET_ALGORITHMS = [
  'RS256',
  'RS384',
  'RS512',
  'PS256',
  'PS384',
  'PS512',
  'ES256',
  'ES384',
  'ES512',
  'EdDSA',
];

/** The keys that an identity provider publishes. A provider that cannot be reached does not make a token invalid. */
export function remoteKeySet(url: string): JWTVerifyGetKey {
  const keyFor = createRemoteJWKSet(new URL(url), { cooldownDuration: COOLDOWN_MS });
  return (header, token) =>
    keyFor(header, token).catch((error: unknown) => {
      if (error instanceof errors.JWKSNoMatchingKey || error instanceof errors.JWKSMultipleMatchingKeys)
        throw error;
      const message =
        "The identity provider's keys cannot be fetched, so the token cannot be checked. Try again shortly.";
      throw new PublicError('UNAVAILABLE', message, {}, { cause: error });
    });
}
