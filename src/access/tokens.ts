import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { createRemoteJWKSet, errors, type JWTPayload, jwtVerify, type JWTVerifyGetKey, SignJWT } from 'jose';
import { LRUCache } from 'lru-cache';
import { PublicError } from '../common/errors.js';
import { readOrCreateSecret } from '../common/secret-file.js';
import type { Clock } from '../common/time.js';
import { id, label } from '../common/validation.js';
import { isRole, type Role, type Viewer } from './viewer.js';

const SECRET_ALGORITHM = 'HS256';
/** Checking a signature costs a tenth of a page. An identity provider can withdraw a key, so its tokens are always checked. */
const REMEMBERED_TOKENS = 2_000;

export interface TokenSettings {
  dataDirectory: string;
  jwtSecret?: string;
  jwksUrl?: string;
  issuer?: string;
  audience?: string;
  subjectClaim: string;
  rolesClaim: string;
  /** For a token that names none of our roles. */
  defaultRole?: Role;
}

function invalidToken(cause: string): PublicError {
  return new PublicError('UNAUTHENTICATED', `The token was refused: ${cause}.`);
}

function causeOf(error: errors.JOSEError, hasSecret: boolean): string {
  if (error instanceof errors.JWTExpired) return 'it has expired';
  if (error instanceof errors.JWTClaimValidationFailed)
    return `its claim "${error.claim}" is missing or not valid`;
  if (!hasSecret) return "it is not a JWT signed with one of the identity provider's keys";
  if (error instanceof errors.JWSSignatureVerificationFailed)
    return "it is not signed with this service's secret";
  return `it is not a JWT signed with ${SECRET_ALGORITHM}`;
}

/** A claim of that very name, which may be a URL with dots in it, or else the one at that path. */
function claimOf(payload: JWTPayload, name: string): unknown {
  const within = (value: unknown, key: string): unknown =>
    (value as Record<string, unknown> | null | undefined)?.[key];
  return payload[name] ?? name.split('.').reduce(within, payload);
}

/** Checks bearer tokens, by the shared secret or by an identity provider's keys. */
export class Tokens {
  private readonly verified = new LRUCache<string, JWTPayload>({
    max: REMEMBERED_TOKENS,
  });

  private constructor(
    private readonly settings: TokenSettings,
    private readonly key: Uint8Array | JWTVerifyGetKey,
    private readonly clock: Clock,
  ) {}

  /** With neither in the settings, a secret is made on first use and kept in the data directory. */
  static async open(settings: TokenSettings, clock: Clock): Promise<Tokens> {
    const { jwksUrl, jwtSecret, dataDirectory } = settings;
    if (jwksUrl) return new Tokens(settings, remoteKeySet(jwksUrl), clock);
    const secret =
      jwtSecret ??
      (await readOrCreateSecret(join(dataDirectory, 'jwt-secret'), () => randomBytes(32).toString('hex')));
    return new Tokens(settings, new TextEncoder().encode(secret), clock);
  }

  async sign({ id: subject, name, roles }: Viewer, lifetimeMs: number): Promise<string> {
    if (typeof this.key === 'function')
      throw new PublicError(
        'BAD_USER_INPUT',
        'With REASONGRAPH_JWKS_URL set, tokens come from the identity provider.',
      );
    const { subjectClaim, rolesClaim, issuer: iss, audience: aud } = this.settings;
    const now = this.clock();
    return new SignJWT({ [subjectClaim]: subject, [rolesClaim]: roles, name, iss, aud })
      .setProtectedHeader({ alg: SECRET_ALGORITHM, typ: 'JWT' })
      .setIssuedAt(now)
      .setExpirationTime(new Date(now.getTime() + lifetimeMs))
      .sign(this.key);
  }

  /** The viewer that an Authorization header names. A bad token is refused, never treated as none. */
  async authenticate(header: string | undefined): Promise<Viewer | undefined> {
    if (!header) return undefined;
    const token = /^Bearer +(\S+)$/i.exec(header)?.[1];
    if (!token) throw invalidToken('the Authorization header must read "Bearer <token>"');
    const { subjectClaim, rolesClaim, defaultRole } = this.settings;
    const payload = await this.verify(token);
    const subject = id.safeParse(claimOf(payload, subjectClaim)).data;
    if (subject === undefined) throw invalidToken(`its claim "${subjectClaim}" is missing or not valid`);
    const named = claimOf(payload, rolesClaim);
    const roles = (typeof named === 'string' ? named.split(/[\s,]+/) : [named].flat()).filter(isRole);
    return {
      id: subject,
      name: payload.name === undefined ? undefined : label.safeParse(payload.name).data,
      roles: roles.length === 0 && defaultRole ? [defaultRole] : roles,
      lifetimeMs: (payload.exp ?? 0) * 1000 - this.clock().getTime(),
    };
  }

  private async verify(token: string): Promise<JWTPayload> {
    const known = this.verified.get(token);
    if (known && (known.exp ?? 0) * 1000 > this.clock().getTime()) return known;
    const { key, settings } = this;
    const hasSecret = typeof key !== 'function';
    try {
      const { payload } = await jwtVerify(token, hasSecret ? () => key : key, {
        algorithms: hasSecret ? [SECRET_ALGORITHM] : KEY_SET_ALGORITHMS,
        requiredClaims: ['exp'],
        issuer: settings.issuer,
        audience: settings.audience,
        currentDate: this.clock(),
      });
      if (hasSecret) this.verified.set(token, payload);
      return payload;
    } catch (error) {
      throw error instanceof errors.JOSEError ? invalidToken(causeOf(error, hasSecret)) : error;
    }
  }
}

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
