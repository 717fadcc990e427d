import { forbidden, may } from '../../access/permissions.js';
import type { Viewer } from '../../access/viewer.js';
import type { PublicError } from '../../common/errors.js';

/** Every read of a person's trust calls this first. */
export function assertTrustAccess(viewer: Viewer | undefined, personId: string): void {
  if (viewer?.id !== personId && !may(viewer, 'readTrust'))
    throw forbidden("A person's trust is private to them, verifiers and admins.");
}

export function ownEventsError(viewer: Viewer, personId: string): PublicError | undefined {
  return viewer.id === personId ? forbidden('Nobody may record or retract their own events.') : undefined;
}
