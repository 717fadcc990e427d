import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { PublicError } from '../../src/common/errors.js';
import { SMALL_WORK_MS } from '../../src/db/failures.js';
import { range } from '../support/debates.js';
import { startRelay } from '../support/relay.js';
import { address, startInstance, useService } from '../support/service.js';

const service = useService();
const create = (write, id) =>
  write.run({ name: 'test', text: 'CREATE (:Person {space: $space, id: $id})' }, { id });
const people = async () =>
  (await service.cypher('MATCH (p:Person) RETURN p.id AS id ORDER BY id')).map(({ id }) => id);

async function instanceWith(options) {
  const instance = await startInstance({ ...service, ...options });
  onTestFinished(instance.stop);
  return instance;
}

test('writes that wait share the next transaction', async () => {
  const call = service.operator();
  const revisions = await Promise.all(
    range(10).map((n) => call.write((write) => create(write, `p${n}`).then(() => write.revision))),
  );
  expect([new Set(revisions).size, (await people()).length]).toEqual([1, 10]);
});

test('a write that fails halfway stores nothing, and takes no other with it', async () => {
  const call = service.operator();
  const outcomes = await Promise.allSettled([
    call.write((write) => create(write, 'first')),
    call.write((write) => create(write, 'a')),
    call.write((write) =>
      create(write, 'half').then(() => Promise.reject(new PublicError('CONFLICT', 'No.'))),
    ),
    call.write((write) => create(write, 'a')),
    call.write((write) => create(write, 'z')),
  ]);
  expect(outcomes.map(({ reason }) => reason?.code)).toEqual([
    undefined,
    undefined,
    'CONFLICT',
    'Neo.ClientError.Schema.ConstraintValidationFailed',
    undefined,
  ]);
  expect(await people()).toEqual(['a', 'first', 'z']);
});

test('a revision lists what it changed, and a refusal or a repeat makes none', async () => {
  await service.ann.believe('b');
  await service.ann.believe('untouched');
  await service.ann.argue('a', 'SUPPORTS', 'b');
  await service.ann.argue('a', 'SUPPORTS', 'b');
  await service.bob.refusal('mutation { deleteStatement(id: "a") }');
  const revisions = await service.cypher('MATCH (r:Revision) RETURN r.statementIds AS ids ORDER BY r.number');
  expect(revisions.map(({ ids }) => ids.sort())).toEqual([['b'], ['untouched'], ['a', 'b']]);
});

test('a frozen writer blocks the others only until its time-out, and then stores nothing', async () => {
  const frozen = await instanceWith({ writeTimeoutMs: 1_000 });
  let other;
  // On a busy machine the time-out can come before the writer has frozen.
  while (!other) {
    const stalled = frozen.operator().write(async (write) => {
      await create(write, 'frozen');
      await (other = service.ann.believe('b'));
    });
    await expect(stalled).rejects.toMatchObject({
      code: 'UNAVAILABLE',
      message: expect.stringContaining('in time'),
    });
  }
  expect([await other, await people()]).toEqual([{ id: 'b' }, ['ann']]);
});

test('a write that has waited a whole time-out for its turn is refused', async () => {
  const call = (await instanceWith({ writeTimeoutMs: 500 })).operator();
  const frozen = call.write(() => new Promise(() => undefined));
  await expect.poll(() => call.runtime.queue.waitingCount).toBe(0);
  const outcomes = await Promise.allSettled([frozen, call.write((write) => create(write, 'late'))]);
  expect(outcomes.map(({ reason }) => reason.message)).toEqual([
    expect.stringMatching(/in time, and nothing was stored/),
    'This write waited too long for its turn, and was not stored. Try again shortly.',
  ]);
  expect(await people()).toEqual([]);
});

test('running out of memory is a limit, and large work is not retried', async () => {
  let attempts = 0;
  const greedy = service.operator().write(async (write) => {
    attempts++;
    // Small work is tried again, since others may have taken the memory.
    await sleep(SMALL_WORK_MS);
    return write.run(
      { name: 'test', text: 'UNWIND range(1, 1000000) AS n RETURN size(collect($text + n))' },
      { text: 'x'.repeat(100_000) },
    );
  });
  await expect(greedy).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
  expect(attempts).toBe(1);
});

describe('when the line to Neo4j is cut', () => {
  async function throughRelay() {
    const relay = await startRelay(address);
    onTestFinished(relay.close);
    return { relay, instance: await instanceWith({ neo4jAddress: relay.address }) };
  }

  test('the answer is UNAVAILABLE, and the service recovers by itself', async () => {
    const { relay, instance } = await throughRelay();
    const statuses = () =>
      Promise.all(['health', 'ready'].map(async (route) => (await fetch(`${instance.url}/${route}`)).status));
    await instance.ann.believe('b');
    relay.goDown();
    const unavailable = 'UNAVAILABLE: Neo4j cannot be reached. Try again shortly.';
    expect(
      await Promise.all([
        instance.anyone.refusal('{ beliefs { totalCount } }'),
        instance.ann.refusal('mutation { deleteStatement(id: "b") }'),
        instance.anyone.get('{ __typename }'),
        statuses(),
      ]),
    ).toEqual([unavailable, unavailable, 'Query', [200, 503]]);
    relay.comeBack();
    await instance.ann.believe('c');
    expect([await instance.anyone.get('{ beliefs { totalCount } }'), await statuses()]).toEqual([
      { totalCount: 2 },
      [200, 200],
    ]);
  });

  test('a feed that freezes with the lock holds it for one time-out, and does not wait for good itself', async () => {
    const relay = await startRelay(address);
    onTestFinished(relay.close);
    const variables = { REASONGRAPH_CACHE_MB: '0' };
    const frozen = await instanceWith({ neo4jAddress: relay.address, writeTimeoutMs: 2_000, variables });
    const other = await instanceWith({ writeTimeoutMs: 20_000 });
    await other.ann.believe('b');
    relay.freezeOn('SET space.revision');
    await expect(frozen.graph.runtimes.default.feed.changesSince(0)).rejects.toThrow(
      'Neo4j did not answer in time',
    );
    await other.ann.believe('c');
    relay.goDown();
  });

  test('a write whose commit went through unanswered counts once', async () => {
    const { relay, instance } = await throughRelay();
    await instance.ann.believe('b');
    await instance.ann.argue('a', 'SUPPORTS', 'b');
    relay.loseNextCommitAnswer();
    expect(await instance.ann.get('mutation { deleteStatement(id: "a") }')).toBe('a');
    expect(instance.queries).toContain('revisions/revisionToken');
  });
});
