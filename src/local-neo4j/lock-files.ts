import { randomBytes, randomInt } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { identify, isRunning } from './process-identity.js';

const CLAIM_NAME = /^([1-9]\d*)-([0-9a-f]+)-[0-9a-f]+$/;

/**
 * An empty file named for the process that made it. It counts for exactly as long as that process lives,
 * so `kill -9` leaves nothing to wait out, and a busy or sleeping process loses nothing.
 */
export interface Claim {
  /** Whether any other claim in the directory counts. */
  hasRivals(): Promise<boolean>;
  withdraw(): Promise<void>;
}

export async function claim(directory: string): Promise<Claim> {
  const self = await identify(process.pid);
  if (!self) throw new Error('The system does not list this process.');
  const name = `${self.pid}-${self.birth}-${randomBytes(6).toString('hex')}`;
  await mkdir(directory, { recursive: true, mode: 0o700 });
  await writeFile(join(directory, name), '');
  return {
    hasRivals: async () => (await livingClaims(directory)).some((other) => other !== name),
    withdraw: () => rm(join(directory, name), { force: true }),
  };
}

async function livingClaims(directory: string): Promise<string[]> {
  const living: string[] = [];
  for (const name of existsSync(directory) ? await readdir(directory) : []) {
    const [, pid, birth] = CLAIM_NAME.exec(name) ?? [];
    if (birth === undefined) continue;
    if (await isRunning({ pid: Number(pid), birth })) living.push(name);
    else await rm(join(directory, name), { force: true });
  }
  return living;
}

export interface LockOptions {
  signal?: AbortSignal;
  /** Called once, when the wait becomes noticeable. */
  onLongWait?: () => void;
}

const ATTEMPTS_BEFORE_NOTICE = 10;

/** Each contender claims first and looks second, so of any two at least one sees the other and steps back. */
export async function withLock<T>(
  directory: string,
  { signal, onLongWait }: LockOptions,
  work: () => Promise<T>,
): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    signal?.throwIfAborted();
    const mine = await claim(directory);
    try {
      if (!(await mine.hasRivals())) return await work();
    } finally {
      await mine.withdraw();
    }
    if (attempt === ATTEMPTS_BEFORE_NOTICE) onLongWait?.();
    await sleep(randomInt(20, 200));
  }
}
