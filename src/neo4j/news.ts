import { queriesIn } from './queries.js';

export const NEWS_QUERIES = queriesIn('graph', ['news', 'lock']);

/** A point in the graph's history. The token tells it from one of the same number in a replaced database. */
export interface Position {
  revision: number;
  token?: string;
}

export interface RevisionRecord extends Position {
  /** The statements whose nodes or links it has changed. Undefined if any may have. */
  alteredIds?: string[];
}

/** What has happened since a position. */
export interface News {
  /** The newest that has been committed. */
  revision: number;
  /** Those that are still kept, from that position's own on. */
  records: RevisionRecord[];
  /** When time alone will next change a stored score, in milliseconds. */
  dueAt?: number;
}

export function positionAt(revision: number, { records }: News): Position {
  return { revision, token: records.find((record) => record.revision === revision)?.token };
}

/** Whether the news goes on from a position, and is not of a database that has been emptied or replaced. */
export function follows(news: News, heard: Position): boolean {
  return news.revision >= heard.revision && positionAt(heard.revision, news).token === heard.token;
}

export function isDue({ dueAt }: News, now: Date): boolean {
  return dueAt !== undefined && dueAt <= now.getTime();
}
