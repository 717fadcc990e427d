// Who a token's holder is in a space. Nothing here is cached: it is read with the query that every request begins with.

import { type Bearer, isRole, type Viewer } from '../../access/viewer.js';
import { PublicError } from '../../common/errors.js';
import type { Runtime } from '../../db/request-view.js';
import type { PersonAccess } from '../../db/revisions.js';
import type { Runtimes } from '../../db/runtimes.js';
import { DEFAULT_SPACE, NoSuchSpace, SpaceGone } from '../../db/space.js';
import { saveActors } from '../../people/store/people.js';

export interface Access {
  runtime: Runtime;
  viewer?: Viewer;
  /** Set if the cache has caught up for this request. */
  syncedRevision?: number;
}

/** A confined token counts as no token in any space but its own. */
export function tokenFor(spaceId: string, token: Bearer | undefined): Bearer | undefined {
  return (token?.confinedTo?.spaceId ?? spaceId) === spaceId ? token : undefined;
}

/** Undefined for no token, and for a confined one that has ended. */
export function viewerIn(
  spaceId: string,
  given: Bearer | undefined,
  person: PersonAccess | undefined,
): Viewer | undefined {
  const token = tokenFor(spaceId, given);
  if (!token) return undefined;
  if (token.confinedTo && (token.confinedTo.membershipId !== person?.membershipId || person.hasOwnToken))
    return undefined;
  const [isDefault, isOperator] = [spaceId === DEFAULT_SPACE.id, token.roles.includes('admin')];
  const fromToken = isDefault ? token.roles : token.roles.filter((role) => role === 'admin');
  const roles = [...new Set([...fromToken, ...(person?.roles ?? []).filter(isRole)])];
  const isMember = fromToken.length > 0 || person?.membershipId !== undefined;
  return { ...token, roles, isOperator, isMember, isTenant: !isDefault && !isOperator };
}

/** Rejects unless the token's holder may read the space. */
export async function admitTo(runtime: Runtime, given: Bearer | undefined): Promise<Access> {
  const { space, cacheSync, queue } = runtime;
  const token = tokenFor(space.id, given);
  const isDefault = space.id === DEFAULT_SPACE.id;
  if (isDefault && !token) return { runtime };
  const snapshot = await cacheSync.snapshot(token?.id).catch((error: unknown) => {
    // The token's own roles count here, so what needs no database goes on working while Neo4j is away.
    if (isDefault && token?.roles.length && error instanceof PublicError) return undefined;
    throw error;
  });
  const person = snapshot?.people.find(({ id }) => id === token?.id);
  const viewer = viewerIn(space.id, token, person);
  if (snapshot?.space.private && !viewer?.isMember) throw new NoSuchSpace();
  if (!viewer || viewer.confinedTo || !person || person.hasOwnToken)
    return { runtime, viewer, syncedRevision: snapshot?.revision };
  // From their first request with a token of their own, nobody can be signed in as this person by an invitation.
  await queue.write(async (tx) => {
    await saveActors(tx, viewer);
    tx.publishAccessChange();
  });
  return { runtime, viewer };
}

export async function admit(runtimes: Runtimes, spaceId: string, token: Bearer | undefined): Promise<Access> {
  const runtime = await runtimes.find(spaceId);
  try {
    return await admitTo(runtime, token);
  } catch (error) {
    // Another instance may have deleted the space, and made a new one of that id.
    if (!(error instanceof SpaceGone)) throw error;
    runtimes.drop(runtime);
    return admitTo(await runtimes.find(spaceId), token);
  }
}
