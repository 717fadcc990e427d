import { randomBytes, randomInt } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { identify, isRunning } from './process-identity.js';

const LOCK_FILE_NAME = /^([1-9]\d*)-([0-9a-f]+)-[0-9a-f]+$/;

/**
 * An empty file named for the process that made it. It counts for exactly as long as that process lives,
 * so `kill -9` leaves nothing to wait out, and a busy or sleeping process loses nothing.
 */
export interface LockFile {
  /** Whether a running process has another lock file in the directory. */
  hasOtherHolders(): Promise<boolean>;
  remove(): Promise<void>;
}

export async function createLockFile(directory: string): Promise<LockFile> {
  const self = await identify(process.pid);
  if (!self) throw new Error('The system does not list this process.');
  const name = `${self.pid}-${self.startTime}-${randomBytes(6).toString('hex')}`;
  await mkdir(directory, { recursive: true, mode: 0o700 });
  await writeFile(join(directory, name), '');
  return {
    hasOtherHolders: async () => (await liveLockFiles(directory)).some((other) => other !== name),
    remove: () => rm(join(directory, name), { force: true }),
  };
}

async function liveLockFiles(directory: string): Promise<string[]> {
  const living: string[] = [];
  for (const name of existsSync(directory) ? await readdir(directory) : []) {
    const [, pid, startTime] = LOCK_FILE_NAME.exec(name) ?? [];
    if (startTime === undefined) continue;
    if (await isRunning({ pid: Number(pid), startTime })) living.push(name);
    else await rm(join(directory, name), { force: true });
  }
  return living;
}

interface LockOptions {
  signal?: AbortSignal;
  /** Called once, when the wait becomes noticeable. */
  onLongWait?: () => void;
}

const ATTEMPTS_BEFORE_NOTICE = 10;

/** Each process creates its lock file before it looks for others, so of any two at least one sees the other and retries. */
export async function withLock<T>(
  directory: string,
  { signal, onLongWait }: LockOptions,
  work: () => Promise<T>,
): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    signal?.throwIfAborted();
    const mine = await createLockFile(directory);
    try {
      if (!(await mine.hasOtherHolders())) return await work();
    } finally {
      await mine.remove();
    }
    if (attempt === ATTEMPTS_BEFORE_NOTICE) onLongWait?.();
    await sleep(randomInt(20, 200));
  }
}
