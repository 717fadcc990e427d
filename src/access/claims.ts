import type { JWTPayload } from 'jose';

/** For each claim, the values of which it must have one. */
export type RequiredClaims = ReadonlyMap<string, readonly string[]>;

/** OAuth writes these lists as one string, with spaces between. */
const SCOPE_CLAIMS = ['scope', 'scp'];

/** A claim of that very name, which may be a URL with dots in it, or else the one at that path. */
export function claimOf(payload: JWTPayload, name: string): unknown {
  const within = (value: unknown, key: string): unknown =>
    (value as Record<string, unknown> | null | undefined)?.[key];
  return payload[name] ?? name.split('.').reduce(within, payload);
}

/** Cognito's access tokens have no `aud` by default, and name the app in `client_id`. */
export function audiencesOf(payload: JWTPayload): unknown[] {
  return [payload.aud ?? (payload.token_use === 'access' ? payload.client_id : [])].flat();
}

function valuesOf(payload: JWTPayload, name: string): string[] {
  const claim = claimOf(payload, name);
  if (typeof claim === 'string' && SCOPE_CLAIMS.includes(name)) return claim.split(' ');
  return [claim]
    .flat()
    .filter((value) => ['string', 'number', 'boolean'].includes(typeof value))
    .map(String);
}

/** The first required claim that the token lacks, or has with none of the allowed values. */
export function unmetClaim(payload: JWTPayload, required: RequiredClaims): string | undefined {
  for (const [name, allowed] of required)
    if (!valuesOf(payload, name).some((value) => allowed.includes(value))) return name;
  return undefined;
}
