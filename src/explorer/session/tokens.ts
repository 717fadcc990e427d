// The browser keeps one ordinary token for the whole service, and one confined token for each space that was joined by
// an invitation. Storage is the only copy, so all tabs agree on who is signed in.

import { signal } from '../parts/signal.js';
import { SPACE_ID } from '../spaces/here.js';
import { browserStore, hearOtherTabs, tellOtherTabs } from './storage.js';

const ORDINARY_KEY = 'reasongraph-token';
const CONFINED_PREFIX = `${ORDINARY_KEY}:`;
const OWN_CONFINED_KEY = CONFINED_PREFIX + SPACE_ID;
/** Tells the other tabs why they are signed out: any of them may be the first to be refused. */
const PROBLEM_KEY = 'reasongraph-sign-in-problem';

interface Claims {
  sub?: string;
  exp?: number;
  aud?: string | string[];
  client_id?: string;
  roles?: unknown;
  confinedTo?: { spaceId?: string };
}

const changes = signal(0);
const announce = (): void => changes.set(changes.get() + 1);

export const onTokenChange = changes.subscribe;

/** Why the visitor was signed out without asking for it, or could not be signed in. */
export const signInProblem = signal<string | undefined>(undefined);

hearOtherTabs(PROBLEM_KEY, signInProblem.set);
for (const key of [ORDINARY_KEY, OWN_CONFINED_KEY]) hearOtherTabs(key, () => signInProblem.set(undefined));
addEventListener('storage', announce);

/** They are not checked: the service does that. */
export function claimsOf(token: string): Claims {
  try {
    return {
      ...(JSON.parse(atob((token.split('.')[1] ?? '').replaceAll('-', '+').replaceAll('_', '/'))) as Claims),
    };
  } catch {
    return {};
  }
}

export function ordinaryToken(): string | undefined {
  return browserStore.getItem(ORDINARY_KEY) ?? undefined;
}

export function isConfinedHere(): boolean {
  return browserStore.getItem(OWN_CONFINED_KEY) !== null;
}

export function currentToken(): string | undefined {
  return browserStore.getItem(OWN_CONFINED_KEY) ?? ordinaryToken();
}

/** It stays the same when a token is renewed. */
export function currentIdentity(): string | undefined {
  const token = currentToken();
  if (token === undefined) return undefined;
  const { sub = token, roles, confinedTo } = claimsOf(token);
  return JSON.stringify([sub, roles, confinedTo]);
}

export function confinedSpaceIds(): string[] {
  return browserStore
    .keys()
    .flatMap((key) => (key.startsWith(CONFINED_PREFIX) ? key.slice(CONFINED_PREFIX.length) : []));
}

export function keepRenewedToken(token: string): void {
  browserStore.setItem(ORDINARY_KEY, token);
  announce();
}

export function keepToken(token: string): void {
  const spaceId = claimsOf(token).confinedTo?.spaceId;
  browserStore.setItem(spaceId === undefined ? ORDINARY_KEY : CONFINED_PREFIX + spaceId, token);
  // This space's confined token would be used ahead of the one that has just been given.
  if (spaceId === undefined) browserStore.removeItem(OWN_CONFINED_KEY);
  signInProblem.set(undefined);
  announce();
}

export function forgetToken(token = currentToken()): void {
  for (const key of [ORDINARY_KEY, OWN_CONFINED_KEY])
    if (browserStore.getItem(key) === token) browserStore.removeItem(key);
  announce();
}

/** Kept, it would block even the pages that anyone may read. */
export function forgetRefusedToken(token: string, why: string): void {
  if (token === currentToken()) {
    const problem = `You are not signed in. ${why}`;
    signInProblem.set(problem);
    tellOtherTabs(PROBLEM_KEY, problem);
  }
  forgetToken(token);
}

/** The service does not refuse a confined token whose membership has ended, but takes it for none. */
export function forgetEndedToken(): void {
  const token = browserStore.getItem(OWN_CONFINED_KEY);
  if (token)
    forgetRefusedToken(token, 'Your membership has ended, or a newer link has replaced your sign-in.');
}
