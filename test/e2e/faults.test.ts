import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { readSettings } from '../../src/app/settings.js';
import { whyNeo4jCannotStart } from '../../src/local-neo4j/provide.js';
import { useCli } from '../support/cli.js';
import { clientOf } from '../support/client.js';
import { range } from '../support/debates.js';

const cli = useCli({ REASONGRAPH_RATE_LIMIT: '0', REASONGRAPH_LOG_LEVEL: 'error' });
const obstacle = await whyNeo4jCannotStart(readSettings(cli.env).neo4j);
const PATIENTLY = { timeout: 150_000, interval: 50 };

describe.skipIf(obstacle && process.env.CI !== 'true')('under load', { timeout: 240_000 }, () => {
  // The first instance keeps Neo4j running, and the faults are done to a second.
  let steady, token;
  let count = 0;
  const acknowledged = [];

  /** Four writers, until they are stopped. An answer with no error is an acknowledgement. */
  function load({ url }) {
    const state = { running: true, failures: [], before: acknowledged.length };
    const writers = range(4).map(async () => {
      while (state.running && count < 5_000) {
        const id = `a${count++}`;
        const mutation = `mutation { createArgument(input: { id: "${id}", text: "${id}", toId: "b", stance: SUPPORTS }) { id } }`;
        const failure = await clientOf(url, token)
          .refusal(mutation)
          .catch(() => 'no answer');
        if (failure) state.failures.push(failure);
        else acknowledged.push(id);
        if (failure === 'no answer') return;
        // A write that fails at once would soon use up the count.
        if (failure) await sleep(50);
      }
    });
    return {
      failures: state.failures,
      progress(more = 8) {
        const goal = acknowledged.length + more;
        return vi.waitFor(() => expect(acknowledged.length).toBeGreaterThanOrEqual(goal), PATIENTLY);
      },
      stop: () => ((state.running = false), Promise.all(writers)),
    };
  }

  async function storedIds() {
    const { map } = await clientOf(steady.url).get(
      '{ belief(id: "b") { map(first: 10000) { statements { id } } } }',
    );
    return map.statements.map(({ id }) => id);
  }

  async function expectNothingLost() {
    const stored = new Set(await storedIds());
    expect(acknowledged.filter((id) => !stored.has(id))).toEqual([]);
    expect(await cli.run('verify')).toMatchObject({ code: 0 });
  }

  beforeAll(async () => {
    steady = await cli.serve();
    token = (await cli.run('token --person me --role contributor')).stdout.trim();
    await clientOf(steady.url, token).believe('b');
    await clientOf(steady.url, token).argue('first', 'SUPPORTS', 'b');
  });
  beforeEach(() => void (acknowledged.length = 0));

  test('SIGTERM finishes what is in flight: all that is stored was acknowledged', async () => {
    const [second, before] = [await cli.serve(), await storedIds()];
    const writers = load(second);
    await writers.progress();
    expect((await second.stop('SIGTERM')).code).toBe(0);
    await writers.stop();
    expect((await storedIds()).sort()).toEqual([...before, ...acknowledged].sort());
    expect(new Set(writers.failures)).toEqual(new Set(['no answer']));
  });

  test('a frozen instance blocks the other only until its time-out, and kill -9 loses no acknowledged write', async () => {
    const second = await cli.serve('serve', { REASONGRAPH_WRITE_TIMEOUT: '3' });
    const writers = load(second);
    await writers.progress();
    process.kill(second.pid, 'SIGSTOP');
    try {
      await clientOf(steady.url, token).argue('meanwhile', 'OPPOSES', 'b');
    } finally {
      process.kill(second.pid, 'SIGCONT');
    }
    await writers.progress();
    await second.stop('SIGKILL');
    await writers.stop();
    await expectNothingLost();
  });

  describe('of Neo4j', () => {
    const inData = (...path) => join(cli.env.REASONGRAPH_DATA_DIR, ...path);
    const javaPid = () => JSON.parse(readFileSync(inData('run', 'java.json'), 'utf8')).pid;
    const readiness = async () => (await fetch(`${steady.url}/ready`)).status;
    beforeEach(({ skip }) =>
      skip(readFileSync(inData('neo4j-way'), 'utf8').includes('docker'), 'Neo4j runs in Docker'),
    );

    test('kill -9 loses no acknowledged write, and the service goes on once it is back', async () => {
      const writers = load(steady);
      await writers.progress();
      process.kill(javaPid(), 'SIGKILL');
      await vi.waitFor(() => expect(writers.failures).not.toEqual([]), PATIENTLY);
      await writers.progress();
      await writers.stop();
      expect(writers.failures.filter((failure) => !failure.startsWith('UNAVAILABLE'))).toEqual([]);
      await expectNothingLost();
    });

    test('a disk that takes no more is UNAVAILABLE, and the server is restarted', async ({ skip }) => {
      skip(process.platform !== 'linux', 'prlimit is for Linux');
      const writers = load(steady);
      await writers.progress();
      // Every write of this process to a file now fails. The next one starts with no such limit.
      execFileSync('prlimit', [`--pid=${javaPid()}`, '--fsize=0']);
      await vi.waitFor(() => expect(writers.failures.join()).toContain('Its disk may be full'), PATIENTLY);
      expect(await readiness()).toBe(503);
      await writers.progress();
      await writers.stop();
      expect(writers.failures.filter((failure) => !failure.startsWith('UNAVAILABLE'))).toEqual([]);
      expect(await readiness()).toBe(200);
      await expectNothingLost();
    });

    test('an older snapshot that is put back is served, and not what was cached', async () => {
      const [ann, data, snapshot] = [
        clientOf(steady.url, token),
        inData('neo4j', 'data'),
        inData('snapshot'),
      ];
      const pid = javaPid();
      const before = await storedIds();
      process.kill(pid, 'SIGSTOP');
      cpSync(data, snapshot, { recursive: true });
      process.kill(pid, 'SIGCONT');
      for (const n of range(3)) await ann.argue(`lost${n}`, 'SUPPORTS', 'b');
      const lost = '{ argument(id: "lost0") { id } }';
      expect(await ann.get(lost)).toEqual({ id: 'lost0' });

      process.kill(pid, 'SIGSTOP');
      rmSync(data, { recursive: true });
      renameSync(snapshot, data);
      process.kill(pid, 'SIGKILL');
      await vi.waitFor(async () => expect(await readiness()).toBe(200), PATIENTLY);
      expect([await ann.get(lost), (await storedIds()).sort()]).toEqual([null, before.sort()]);
      await ann.argue('afterwards', 'SUPPORTS', 'b');
      await expectNothingLost();
    });
  });
});
