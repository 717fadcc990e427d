import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { errors, jwtVerify, SignJWT } from 'jose';
import { PublicError } from '../common/errors.js';
import { keptSecret } from '../common/kept-secret.js';
import type { Clock } from '../common/time.js';
import { id, label } from '../common/validation.js';
import { isRole, type Viewer } from './viewer.js';

const ALGORITHM = 'HS256';

export interface TokenSettings {
  jwtSecret?: string;
  dataDirectory: string;
}

function refused(cause: string): PublicError {
  return new PublicError('UNAUTHENTICATED', `The token was refused: ${cause}.`);
}

function causeOf(error: errors.JOSEError): string {
  if (error instanceof errors.JWTExpired) return 'it has expired';
  if (error instanceof errors.JWTClaimValidationFailed)
    return `its claim "${error.claim}" is missing or not valid`;
  if (error instanceof errors.JWSSignatureVerificationFailed)
    return "it is not signed with this service's secret";
  return `it is not a JWT signed with ${ALGORITHM}`;
}

/** Signs and checks bearer tokens with the shared secret. */
export class Tokens {
  private constructor(
    private readonly secret: Uint8Array,
    private readonly clock: Clock,
  ) {}

  /** With no secret in the settings, one is made on first use and kept in the data directory. */
  static async open({ jwtSecret, dataDirectory }: TokenSettings, clock: Clock): Promise<Tokens> {
    const secret =
      jwtSecret ??
      (await keptSecret(join(dataDirectory, 'jwt-secret'), () => randomBytes(32).toString('hex')));
    return new Tokens(new TextEncoder().encode(secret), clock);
  }

  sign({ id, name, roles }: Viewer, lifetimeMs: number): Promise<string> {
    const now = this.clock();
    return new SignJWT({ roles, name })
      .setProtectedHeader({ alg: ALGORITHM, typ: 'JWT' })
      .setSubject(id)
      .setIssuedAt(now)
      .setExpirationTime(new Date(now.getTime() + lifetimeMs))
      .sign(this.secret);
  }

  /** The viewer that an Authorization header names. A bad token is refused, never treated as none. */
  async authenticate(header: string | undefined): Promise<Viewer | undefined> {
    if (!header) return undefined;
    const token = /^Bearer +(\S+)$/i.exec(header)?.[1];
    if (!token) throw refused('the Authorization header must read "Bearer <token>"');
    const options = { algorithms: [ALGORITHM], requiredClaims: ['sub', 'exp'], currentDate: this.clock() };
    const { payload } = await jwtVerify(token, this.secret, options).catch((error: unknown) => {
      throw error instanceof errors.JOSEError ? refused(causeOf(error)) : error;
    });
    const subject = id.safeParse(payload.sub).data;
    if (subject === undefined) throw refused('its claim "sub" is not a valid id');
    return {
      id: subject,
      name: label.safeParse(payload.name).data,
      roles: [payload.roles].flat().filter(isRole),
    };
  }
}
