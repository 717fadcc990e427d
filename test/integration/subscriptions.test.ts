import { beforeEach, expect, test, vi } from 'vitest';
import { watchBelief } from '../../src/history/service/watching.js';
import { range } from '../support/debates.js';
import { address, startInstance, useService } from '../support/service.js';
import { socketOf } from '../support/sockets.js';

const service = useService();

/** Waits until the feed has polled so often, which it does only for a subscriber. */
function polls(count) {
  service.queries.length = 0;
  return vi.waitFor(
    () =>
      expect(service.queries.filter((name) => name === 'revisions/currentRevisions').length).toBeGreaterThan(
        count,
      ),
    60_000,
  );
}

async function follow(id) {
  const next = socketOf(service.url).start(
    `subscription { beliefChanged(id: "${id}") { id belief { id strength } } }`,
  );
  await polls(1);
  return async () => (await next()).data.beliefChanged;
}

beforeEach(() => service.ann.believe('b'));

test("a subscriber hears of another instance's writes, of ageing, and of the end", async () => {
  // By the routing scheme, as for a cluster.
  const neo4jAddress = { ...address, uri: address.uri.replace(/^bolt/, 'neo4j') };
  const other = await startInstance({ clock: service.clock, neo4jAddress });
  const next = await follow('b');
  await other.ann.believe('unrelated');
  await other.ann.argue('a', 'SUPPORTS', 'b');
  expect(await next()).toEqual({ id: 'b', belief: { id: 'b', strength: 60 } });
  service.passDays(1_100);
  expect((await next()).belief.strength).toBeCloseTo(51.1, 1);
  await other.ann.get('mutation { deleteStatement(id: "b") }');
  expect(await next()).toEqual({ id: 'b', belief: null });
  await other.stop();
});

test('a subscriber hears nothing of what is held, and follows a merge', async () => {
  await service.ann.believe('survivor', { prior: 10 });
  await service.ann.argue('a', 'SUPPORTS', 'b');
  await service.moderator.hold('a');
  const next = await follow('b');
  const afterQuiet = async (write) => (await polls(2), await write(), (await next()).belief);
  await service.moderator.vote('a', 'UP');
  await service.moderator.get('mutation { deleteStatement(id: "a") }');
  expect(await afterQuiet(() => service.moderator.hold('b'))).toBeNull();
  await service.ann.argue('beneath', 'SUPPORTS', 'b');
  expect(
    await afterQuiet(() =>
      service.moderator.get('mutation { mergeStatements(duplicateId: "b", intoId: "survivor") { id } }'),
    ),
  ).toMatchObject({ id: 'survivor' });
  expect(await afterQuiet(() => service.ann.get('mutation { deleteStatement(id: "beneath") }'))).toEqual({
    id: 'survivor',
    strength: 10,
  });
});

test('a slow subscriber gets the latest state once', async () => {
  const updates = await watchBelief(service.graph.contextFor(undefined), 'b');
  for (const n of range(3)) {
    await service.ann.get(`mutation { updateStatement(id: "b", input: { prior: ${n} }) { id } }`);
    await polls(1);
  }
  expect((await updates.next()).value.belief.prior).toBe(2);
  const further = updates.next();
  await polls(2);
  await updates.return();
  expect(await further).toEqual({ done: true, value: undefined });
});

test('a socket takes a token, and reports errors as HTTP does', async () => {
  const socket = socketOf(service.url, service.tokens.sign({ id: 'cy', roles: [] }, 60_000));
  expect(await socket.start('{ currentPerson { id } }')()).toEqual({ data: { currentPerson: { id: 'cy' } } });
  expect((await socket.start('subscription { beliefChanged(id: "nope") { id } }')()).errors).toMatchObject([
    { extensions: { code: 'NOT_FOUND' } },
  ]);
  await expect(socket.start('{ nope }')()).rejects.toMatchObject([
    { message: expect.stringContaining('"nope"') },
  ]);
  await expect(socket.start('{')()).rejects.toMatchObject([
    { message: expect.stringContaining('Syntax Error') },
  ]);
  await expect(socketOf(service.url, 'bad').start('{ __typename }')()).rejects.toMatchObject({ code: 4403 });
  expect(await service.anyone.refusal('subscription { beliefChanged(id: "b") { id } }')).toContain(
    'Use a WebSocket',
  );
});
