import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { readOrCreateSecret } from '../../src/common/secret-file.js';
import { createLockFile, withLock } from '../../src/local-neo4j/lock-files.js';
import { identify } from '../../src/local-neo4j/process-identity.js';
import { defaultCacheDirectory, defaultDataDirectory } from '../../src/local-neo4j/settings.js';

let root: string;

beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), 'reasongraph-'));
});

afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(root, { recursive: true });
});

describe('keptSecret', () => {
  it('gives all who race one value, for the owner only', async () => {
    const path = join(root, 'new', 'secret');
    const values = await Promise.all(
      Array.from({ length: 20 }, (_, n) => readOrCreateSecret(path, () => `value ${n}`)),
    );

    expect(new Set(values).size).toBe(1);
    expect(await readOrCreateSecret(path, () => 'later')).toBe(values[0]);
    expect(readdirSync(join(root, 'new'))).toEqual(['secret']);
    expect([statSync(join(root, 'new')).mode & 0o777, statSync(path).mode & 0o777]).toEqual([0o700, 0o600]);
  });

  it('refuses an empty file', async () => {
    writeFileSync(join(root, 'secret'), '\n');
    await expect(readOrCreateSecret(join(root, 'secret'), () => 'new')).rejects.toThrow('is empty');
  });
});

describe('lock files', () => {
  it('count while their process lives, and not after kill -9', async () => {
    const child = spawn(process.execPath, ['--eval', 'process.stdin.resume()']);
    const other = await identify(child.pid ?? 0);
    writeFileSync(join(root, `${other?.pid}-${other?.startTime}-0`), '');
    const mine = await createLockFile(root);
    const whileAlive = await mine.hasOtherHolders();
    child.kill('SIGKILL');
    await once(child, 'exit');

    expect([whileAlive, await mine.hasOtherHolders()]).toEqual([true, false]);
  });

  it('do not pass to a process that got the same id', async () => {
    writeFileSync(join(root, `${process.pid}-0000-0`), '');
    expect(await (await createLockFile(root)).hasOtherHolders()).toBe(false);
  });
});

describe('withLock', () => {
  it('admits one at a time, also after a failure', async () => {
    const steps: string[] = [];
    const work = async () => {
      steps.push('in');
      await sleep(5);
      steps.push('out');
      throw new Error('failed');
    };
    await Promise.allSettled(Array.from({ length: 8 }, () => withLock(root, {}, work)));

    expect(steps).toEqual(Array.from({ length: 8 }, () => ['in', 'out']).flat());
  });

  it('stops waiting on an abort', async () => {
    mkdirSync(join(root, 'lock'));
    await createLockFile(join(root, 'lock'));
    const abort = new AbortController();
    const options = { signal: abort.signal, onLongWait: () => abort.abort(new Error('enough')) };

    await expect(withLock(join(root, 'lock'), options, async () => 'entered')).rejects.toThrow('enough');
  });
});

describe('the default directories', () => {
  it('follow the XDG variables, unless those are relative', () => {
    vi.stubEnv('XDG_CACHE_HOME', root);
    vi.stubEnv('XDG_DATA_HOME', 'relative');

    expect(defaultCacheDirectory()).toBe(join(root, 'reasongraph'));
    expect(defaultDataDirectory()).not.toContain('relative');
  });
});
