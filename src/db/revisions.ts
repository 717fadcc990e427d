import { queriesIn } from './queries.js';
import type { SpaceState } from './space.js';

export const DELTA_QUERIES = queriesIn('revisions', ['delta', 'lock']);

/** A point in a space's history. The token tells it from one of the same number in a replaced database. */
export interface RevisionMark {
  revision: number;
  token?: string;
}

export interface RevisionRecord extends RevisionMark {
  /** The cache entries that it has made stale. Undefined if any may be. */
  invalidatedIds?: string[];
}

/** What has happened since a known revision. */
export interface RevisionDelta {
  /** The newest that has been committed. */
  revision: number;
  /** Those that are still kept, from the known revision's own on. */
  records: RevisionRecord[];
  space?: SpaceState;
  /** When time alone will next call for a write, in milliseconds. */
  dueAt?: number;
}

export function markAt(revision: number, { records }: RevisionDelta): RevisionMark {
  return { revision, token: records.find((record) => record.revision === revision)?.token };
}

/** Whether the delta goes on from a mark, and is not of a database that has been emptied or replaced. */
export function follows(delta: RevisionDelta, lastSeen: RevisionMark): boolean {
  return delta.revision >= lastSeen.revision && markAt(lastSeen.revision, delta).token === lastSeen.token;
}

export function isDue({ dueAt }: Pick<RevisionDelta, 'dueAt'>, now: Date): boolean {
  return dueAt !== undefined && dueAt <= now.getTime();
}

/** What a space has stored about a person's place in it. */
export interface PersonAccess {
  id: string;
  /** These two are set while they are a member. */
  membershipId?: string;
  roles?: string[];
  /** Set once they have used a token here that is not confined. */
  hasOwnToken?: boolean;
}

/** A space as a request finds it at its start. */
export interface Snapshot {
  revision: number;
  space: SpaceState;
  /** Those of the callers whom the space knows. */
  people: PersonAccess[];
}
