import { randomUUID } from 'node:crypto';
import { link, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { PublicError } from './errors.js';

/** Reads the secret in a file, or makes it for the owner's eyes only. Processes that race get one value. */
export async function readOrCreateSecret(path: string, create: () => string): Promise<string> {
  try {
    return await readSecret(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
  }
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  const draft = `${path}.${randomUUID()}`;
  try {
    await writeFile(draft, `${create()}\n`, { mode: 0o600, flush: true });
    // Unlike a rename, a link never replaces the file of whoever came first.
    await link(draft, path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  } finally {
    await rm(draft, { force: true });
  }
  return readSecret(path);
}

async function readSecret(path: string): Promise<string> {
  const secret = (await readFile(path, 'utf8')).replace(/[\r\n]+$/, '');
  if (secret === '') {
    throw new PublicError(
      'UNAVAILABLE',
      `${path} is empty. Restore it, or delete it to have a new one made.`,
    );
  }
  return secret;
}
