import { queriesIn } from './queries.js';

export const DELTA_QUERIES = queriesIn('graph', ['delta', 'lock']);

/** A point in the graph's history. The token tells it from one of the same number in a replaced database. */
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

export function isDue({ dueAt }: RevisionDelta, now: Date): boolean {
  return dueAt !== undefined && dueAt <= now.getTime();
}
