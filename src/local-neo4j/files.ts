import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';

/** Everything that the launcher keeps in a data directory. */
export type DataPaths = Record<
  'launchMode' | 'uri' | 'password' | 'dockerProject' | 'home' | 'lock' | 'users' | 'ports' | 'java',
  string
>;

export function dataPaths(directory: string): DataPaths {
  return {
    launchMode: resolve(directory, 'neo4j-way'),
    uri: resolve(directory, 'neo4j-uri'),
    password: resolve(directory, 'neo4j-password'),
    dockerProject: resolve(directory, 'docker-project'),
    home: resolve(directory, 'neo4j'),
    lock: resolve(directory, 'run', 'lock'),
    users: resolve(directory, 'run', 'users'),
    ports: resolve(directory, 'run', 'ports.json'),
    java: resolve(directory, 'run', 'java.json'),
  };
}

export async function readIfPresent(path: string): Promise<string | undefined> {
  try {
    return await readFile(path, 'utf8');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

/** A reader sees the old text or the new, never a part. */
export async function writeAtomically(path: string, text: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  const draft = `${path}.${randomUUID()}`;
  await writeFile(draft, text, { mode: 0o600, flush: true });
  await rename(draft, path);
}

/** A damaged record counts as none: it only ever describes what is running. */
export async function readRecord<T>(
  path: string,
  shape: { parse(value: unknown): T },
): Promise<T | undefined> {
  const text = await readIfPresent(path);
  try {
    return text === undefined ? undefined : shape.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
