import { queriesIn } from './queries.js';

export const DELTA_QUERIES = queriesIn('graph', ['delta', 'lock']);

/** A point in the graph's history. The token tells it from one of the same number in a replaced database. */
export interface RevisionMark {
  revision: number;
  token?: string;
}

export interface RevisionRecord extends RevisionMark {
  /** The statements whose nodes or links it has changed. Undefined if any may have. */
  alteredIds?: string[];
}

/** What has happened since a position. */
export interface RevisionDelta {
  /** The newest that has been committed. */
  revision: number;
  /** Those that are still kept, from that position's own on. */
  records: RevisionRecord[];
  /** When time alone will next change a stored score, in milliseconds. */
  dueAt?: number;
}

export function positionAt(revision: number, { records }: RevisionDelta): RevisionMark {
  return { revision, token: records.find((record) => record.revision === revision)?.token };
}

/** Whether the news goes on from a position, and is not of a database that has been emptied or replaced. */
export function follows(delta: RevisionDelta, heard: RevisionMark): boolean {
  return delta.revision >= heard.revision && positionAt(heard.revision, delta).token === heard.token;
}

export function isDue({ dueAt }: RevisionDelta, now: Date): boolean {
  return dueAt !== undefined && dueAt <= now.getTime();
}
