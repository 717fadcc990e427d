import { SPACE_ID } from '../spaces/here.js';
import { takeFromFragment } from './fragment.js';

const ORDINARY_KEY = 'reasongraph-token';
const confinedKey = (spaceId: string): string => `${ORDINARY_KEY}:${spaceId}`;

/** A browser that blocks site data throws at the mere mention of its storage. */
function storage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

/** The one space in which a token counts, if it is confined. The claim is not checked: the service does that. */
export function confinementOf(token: string): string | undefined {
  try {
    const payload = atob((token.split('.')[1] ?? '').replaceAll('-', '+').replaceAll('_', '/'));
    return (JSON.parse(payload) as { confinedTo?: { spaceId?: string } }).confinedTo?.spaceId;
  } catch {
    return undefined;
  }
}

export function keepToken(token: string): void {
  const spaceId = confinementOf(token);
  storage()?.setItem(spaceId === undefined ? ORDINARY_KEY : confinedKey(spaceId), token);
  // This space's confined token would be used ahead of the one that has just been given.
  if (spaceId === undefined) storage()?.removeItem(confinedKey(SPACE_ID));
}

function keyInUse(): string {
  return storage()?.getItem(confinedKey(SPACE_ID)) ? confinedKey(SPACE_ID) : ORDINARY_KEY;
}

/** The token of a sign-in link, or else this space's confined token, or else the ordinary one. */
export function takeToken(): string | undefined {
  const linked = takeFromFragment('token');
  if (linked) keepToken(linked);
  return linked ?? storage()?.getItem(keyInUse()) ?? undefined;
}

/** Reloads, so that nothing that one person was shown is left for the next. */
export function switchToken(token?: string): void {
  if (token) keepToken(token);
  else storage()?.removeItem(keyInUse());
  location.reload();
}

/** Someone who came by an invitation has never seen their token, and cannot sign in again by themselves. */
export function signOut(): void {
  const warning =
    "Only this browser keeps you signed in. To come back as yourself, you will need a new link from the space's admin. Sign out?";
  if (keyInUse() === ORDINARY_KEY || confirm(warning)) switchToken();
}
