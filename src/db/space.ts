import { PublicError } from '../common/errors.js';

/** A space that is deleted and made again has the same id, and another uid. */
export interface SpaceIdentity {
  id: string;
  uid: string;
}

/** It is always there, though its node is made only by its first write. */
export const DEFAULT_SPACE = { id: 'default', uid: 'default', name: 'Default', private: false };

export const SPACE_ID = /^[a-z0-9-]{1,63}$/;

/** A revision publishes this id when it changes who may do what in its space. No statement's id is blank. */
export const ACCESS_CHANGED = ' ';

/** A space's node, as the queries about its revisions give it. */
export interface SpaceState {
  uid: string;
  name: string;
  private: boolean;
  deleting?: boolean;
}

/** A private space must look the same as one that is not there, so this names neither the id nor the cause. */
export class NoSuchSpace extends PublicError {
  constructor() {
    super('NOT_FOUND', 'There is no such space, or it is private and you are not a member.');
  }
}

/** A space that was in use has been deleted. A caller sees no difference. */
export class SpaceGone extends NoSuchSpace {}

export function liveState({ id, uid }: SpaceIdentity, state: SpaceState | undefined): SpaceState {
  if (id === DEFAULT_SPACE.id) return state ?? DEFAULT_SPACE;
  if (state?.uid !== uid || state.deleting) throw new SpaceGone();
  return state;
}
