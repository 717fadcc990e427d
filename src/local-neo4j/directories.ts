import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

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
