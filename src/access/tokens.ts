import { hkdfSync, randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { errors, type JWTPayload, jwtVerify, type JWTVerifyGetKey, SignJWT } from 'jose';
import { LRUCache } from 'lru-cache';
import { PublicError } from '../common/errors.js';
import { readOrCreateSecret } from '../common/secret-file.js';
import type { Clock } from '../common/time.js';
import { id, label } from '../common/validation.js';
import { audiencesOf, claimOf, type RequiredClaims, unmetClaim } from './claims.js';
import { KEY_SET_ALGORITHMS, RemoteKeySet } from './key-set.js';
import { type Bearer, isRole, type Role } from './viewer.js';

const SECRET_ALGORITHM = 'HS256';
/** The `typ` of a confined token. */
const CONFINED = 'reasongraph-confined+jwt';
/** Checking a signature costs a tenth of a page. An identity provider can withdraw a key, so its tokens are always checked. */
const REMEMBERED_TOKENS = 2_000;
/** How far the signer's clock may be ahead of ours, which makes a new token look not yet valid. */
const CLOCK_TOLERANCE_S = 60;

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
  requiredClaims?: RequiredClaims;
}

function invalidToken(cause: string): PublicError {
  return new PublicError('UNAUTHENTICATED', `The token was refused: ${cause}.`);
}

const EXPIRED = 'it has expired';
const badClaim = (name: string): string => `its claim "${name}" is missing or not valid`;

function causeOf(error: errors.JOSEError, hasSecret: boolean): string {
  if (error instanceof errors.JWTExpired) return EXPIRED;
  if (error instanceof errors.JWTClaimValidationFailed) return badClaim(error.claim);
  if (!hasSecret) return "it is not a JWT signed with one of the identity provider's keys";
  if (error instanceof errors.JWSSignatureVerificationFailed)
    return "it is not signed with this service's secret";
  return `it is not a JWT signed with ${SECRET_ALGORITHM}`;
}

interface Verified {
  payload: JWTPayload;
  isConfined: boolean;
}

/**
 * Anyone who can create a space can get a confined token. Signed with the secret itself, it would pass for an ordinary
 * one in whatever else shares that secret and knows nothing of spaces.
 */
function confinedKeyOf(secret: Uint8Array): Uint8Array {
  return new Uint8Array(hkdfSync('sha256', secret, '', CONFINED, 32));
}

/** Checks bearer tokens, by the shared secret or by an identity provider's keys. */
export class Tokens {
  private readonly verified = new LRUCache<string, Verified>({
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
    if (jwksUrl) return new Tokens(settings, new RemoteKeySet(jwksUrl, clock).keyFor, clock);
    const secret =
      jwtSecret ??
      (await readOrCreateSecret(join(dataDirectory, 'jwt-secret'), () => randomBytes(32).toString('hex')));
    return new Tokens(settings, new TextEncoder().encode(secret), clock);
  }

  /** False under single sign-on. */
  get canSign(): boolean {
    return typeof this.key !== 'function';
  }

  async sign({ id: subject, name, roles, confinedTo }: Bearer, lifetimeMs: number): Promise<string> {
    if (typeof this.key === 'function')
      throw new PublicError(
        'BAD_USER_INPUT',
        'With REASONGRAPH_JWKS_URL set, tokens come from the identity provider.',
      );
    const { subjectClaim, rolesClaim, issuer: iss, audience: aud } = this.settings;
    const now = this.clock();
    const claims = confinedTo
      ? { sub: subject, confinedTo }
      : { [subjectClaim]: subject, [rolesClaim]: roles };
    return new SignJWT({ ...claims, name, iss, aud })
      .setProtectedHeader({ alg: SECRET_ALGORITHM, typ: confinedTo ? CONFINED : 'JWT' })
      .setIssuedAt(now)
      .setExpirationTime(new Date(now.getTime() + lifetimeMs))
      .sign(confinedTo ? confinedKeyOf(this.key) : this.key);
  }

  /** Whom an Authorization header names. A bad token is refused, never treated as none. */
  async authenticate(header: string | undefined): Promise<Bearer | undefined> {
    // Basic credentials are meant for a proxy in front of us, which may pass them on.
    if (!header || /^Basic /i.test(header)) return undefined;
    const token = /^Bearer +(\S+)$/i.exec(header)?.[1];
    if (!token) throw invalidToken('the Authorization header must read "Bearer <token>"');
    const { subjectClaim, rolesClaim, defaultRole } = this.settings;
    const { payload, isConfined } = await this.verify(token);
    const name = payload.name === undefined ? undefined : label.safeParse(payload.name).data;
    const lifetimeMs = this.lifetimeOf(payload);
    if (isConfined)
      return {
        id: String(payload.sub),
        name,
        roles: [],
        lifetimeMs,
        confinedTo: payload.confinedTo as Bearer['confinedTo'],
      };
    const subject = id.safeParse(claimOf(payload, subjectClaim)).data;
    if (subject === undefined) throw invalidToken(badClaim(subjectClaim));
    const named = claimOf(payload, rolesClaim);
    const roles = (typeof named === 'string' ? named.split(/[\s,]+/) : [named].flat()).filter(isRole);
    return {
      id: subject,
      name,
      roles: roles.length === 0 && defaultRole ? [defaultRole] : roles,
      lifetimeMs,
    };
  }

  private async verify(token: string): Promise<Verified> {
    const known = this.verified.get(token);
    if (known && this.lifetimeOf(known.payload) > 0) return known;
    const { key, settings } = this;
    const hasSecret = typeof key !== 'function';
    try {
      const keyFor: JWTVerifyGetKey = hasSecret
        ? ({ typ }) => (typ === CONFINED ? confinedKeyOf(key) : key)
        : key;
      const { payload, protectedHeader } = await jwtVerify(token, keyFor, {
        algorithms: hasSecret ? [SECRET_ALGORITHM] : KEY_SET_ALGORITHMS,
        requiredClaims: ['exp'],
        issuer: settings.issuer,
        clockTolerance: CLOCK_TOLERANCE_S,
        currentDate: this.clock(),
      });
      const verified = { payload, isConfined: hasSecret && protectedHeader.typ === CONFINED };
      this.checkClaims(verified);
      if (hasSecret) this.verified.set(token, verified);
      return verified;
    } catch (error) {
      throw error instanceof errors.JOSEError ? invalidToken(causeOf(error, hasSecret)) : error;
    }
  }

  private checkClaims({ payload, isConfined }: Verified): void {
    const { audience, requiredClaims } = this.settings;
    // jose extends the end by the tolerance too, but a token ends when it says.
    if (this.lifetimeOf(payload) <= 0) throw invalidToken(EXPIRED);
    if (audience !== undefined && !audiencesOf(payload).includes(audience))
      throw invalidToken(badClaim('aud'));
    const unmet = requiredClaims && !isConfined ? unmetClaim(payload, requiredClaims) : undefined;
    if (unmet !== undefined) throw invalidToken(badClaim(unmet));
  }

  private lifetimeOf({ exp = 0 }: JWTPayload): number {
    return exp * 1000 - this.clock().getTime();
  }
}
