export interface Neo4jSettings {
  /** A server that someone else runs. Without it, Reasongraph runs one. */
  uri?: string;
  username: string;
  password?: string;
  /** Left out, the user's home database. */
  database?: string;
  dataDirectory: string;
  /** Holds what is fetched once for all data directories. */
  cacheDirectory: string;
  /** Left out, Neo4j's usual port, or a free one when that is taken. */
  boltPort?: number;
  httpPort?: number;
  /** The local server's largest heap, as Java spells it: `2g`. */
  heap: string;
}
