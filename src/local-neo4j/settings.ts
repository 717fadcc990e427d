import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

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
  /** The local server's largest heap, as Java spells it: `2g`. Left out, it follows the memory where Neo4j runs. */
  heap?: string;
}

const NAME = 'reasongraph';

export function defaultCacheDirectory(): string {
  return userDirectory('XDG_CACHE_HOME', { unix: '.cache', mac: 'Library/Caches', windows: 'Cache' });
}

export function defaultDataDirectory(): string {
  return userDirectory('XDG_DATA_HOME', {
    unix: '.local/share',
    mac: 'Library/Application Support',
    windows: 'Data',
  });
}

function userDirectory(variable: string, folders: Record<'unix' | 'mac' | 'windows', string>): string {
  const chosen = process.env[variable];
  // The XDG specification says to ignore a relative path.
  if (chosen && isAbsolute(chosen)) return join(chosen, NAME);
  if (process.platform === 'win32') {
    return join(process.env.LOCALAPPDATA ?? join(homedir(), 'AppData', 'Local'), NAME, folders.windows);
  }
  return join(homedir(), process.platform === 'darwin' ? folders.mac : folders.unix, NAME);
}
