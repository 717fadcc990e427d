// An answer is sent again only to those who would have been given it anyway, and only while it is right.
import { print, separateOperations } from 'graphql';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { DebateReader } from '../../src/debate/reader.js';
import { clientOf } from '../support/client.js';
import { range, tree } from '../support/debates.js';
import { explorerDocument } from '../support/explorer-document.js';
import { address, startInstance, useService } from '../support/service.js';

const service = useService();
const EXPLORER = Object.fromEntries(
  Object.entries(separateOperations(explorerDocument())).map(([name, each]) => [name, print(each)]),
);
const REASONS = '{ belief(id: "s0") { reasons { nodes { id strength } } } }';

let uncached;
beforeAll(async () => {
  const variables = { REASONGRAPH_CACHE_MB: '0' };
  if (address) uncached = await startInstance({ clock: service.clock, variables });
});
afterAll(() => uncached?.stop());
beforeEach(() => service.admin.import(tree(13, 3)));

/** Every query here begins by finding a statement, so one that finds none did not run. */
async function isReused(client, query, variables) {
  const runs = vi.spyOn(DebateReader.prototype, 'find');
  onTestFinished(() => runs.mockRestore());
  runs.mockClear();
  await client.get(query, variables);
  return runs.mock.calls.length === 0;
}

describe('who shares an answer', () => {
  test.each([
    ['a page', REASONS],
    ["the explorer's page", EXPLORER.StatementPage],
    ["the explorer's map", EXPLORER.Map],
  ])('everyone shares %s', async (_, query) => {
    await service.ann.argue('by-ann', 'SUPPORTS', 's0');
    const variables = { id: 's0', topId: 's0' };
    expect(await isReused(service.bob, query, variables)).toBe(false);
    for (const client of [service.anyone, service.as('cleo', 'contributor'), service.moderator])
      expect(await isReused(client, query, variables)).toBe(true);
  });

  test('where something is held, its author and the moderators have answers of their own', async () => {
    await service.ann.argue('by-ann', 'SUPPORTS', 's0');
    await service.moderator.hold('by-ann');
    const reuses = [];
    for (const client of [service.ann, service.bob, service.anyone, service.moderator, service.ann])
      reuses.push(await isReused(client, REASONS));
    expect(reuses).toEqual([false, false, true, false, true]);
  });

  test('a member who is removed from a private space is refused what was cached for them', async () => {
    await service.ann.get('mutation { createSpace(id: "team", name: "Team") { id } }');
    const [owner, member] = ['ann', 'bob'].map((id) => service.in('team').as(id));
    await owner.import(tree(3, 2));
    await owner.get('mutation { setSpaceMember(personId: "bob", roles: ["contributor"]) { personId } }');
    expect([await isReused(owner, REASONS), await isReused(member, REASONS)]).toEqual([false, true]);
    expect((await service.bob.get(REASONS)).reasons.nodes).toHaveLength(3);
    expect(await service.in('team').anyone.refusal(REASONS)).toMatch(/^NOT_FOUND/);
    await uncached.in('team').as('ann').get('mutation { removeSpaceMember(personId: "bob") }');
    expect(await member.refusal(REASONS)).toMatch(/^NOT_FOUND/);
  });
});

test('whoever has asked before, everyone gets what an instance without a cache gives them', async () => {
  await service.ann.argue('by-ann', 'SUPPORTS', 's0', { evidence: [{ title: 'A source' }] });
  await service.bob.argue('held', 'OPPOSES', 's0');
  await service.bob.link('s4', 'SUPPORTS', 'held');
  await service.moderator.hold('held');
  await service.bob.vote('by-ann', 'UP');
  await service.ann.ask('q', ['s0']);
  const bearers = [
    undefined,
    { id: 'cleo', roles: ['contributor'] },
    { id: 'ann', roles: ['contributor'] },
    { id: 'ann', name: 'Ann', roles: ['contributor'] },
    { id: 'bob', roles: ['contributor'] },
    { id: 'bob', roles: [] },
    { id: 'cleo', roles: ['moderator'] },
    { id: 'admin', roles: ['admin'] },
  ];
  const tokens = bearers.map((bearer) => bearer && service.tokens.sign(bearer, 86_400_000));
  const beside = (fields) => `{ statement(id: "s0") { id } ${fields} }`;
  const queries = [
    REASONS,
    ...['StatementPage', 'Statement', 'Top', 'Map'].map((name) => EXPLORER[name]),
    '{ belief(id: "s0") { size reasons(first: 0) { totalCount } } }',
    '{ belief(id: "s0") { questions { viewerCanDecide } } }',
    '{ argument(id: "s4") { bearsOn { nodes { id } } path(from: "held") { id } } }',
    '{ argument(id: "by-ann") { author { name } } }',
    '{ argument(id: "by-ann") { votes { mine } } }',
    '{ argument(id: "by-ann") { evidence { nodes { viewerCanRemove } } } }',
    beside('held: statement(id: "held") { text }'),
    beside('statements(within: "s0") { totalCount }'),
    beside('debateChanges { totalCount }'),
    beside('currentPerson { id }'),
    beside('currentRoles'),
    beside('currentSpace { myRoles }'),
    beside('mySpaces { id }'),
    beside('person(id: "bob") { opinions { totalCount } }'),
  ];
  for (const query of queries) {
    const ask = ({ url }, token, order) => clientOf(url, token).send(query, { id: 's0', topId: 's0', order });
    const expected = await Promise.all(tokens.map((token) => ask(uncached, token)));
    expect(expected.at(-1).errors).toBeUndefined();
    expect(new Set(expected.map((each) => JSON.stringify(each))).size, query).toBeGreaterThan(1);
    // The unused variable makes each order begin with nothing cached.
    for (const first of tokens.keys())
      for (const n of range(tokens.length).map((step) => (first + step) % tokens.length))
        expect(await ask(service, tokens[n], first), query).toEqual(expected[n]);
  }
});

describe('how long an answer lasts', () => {
  test('one made from statements alone lasts until one of those changes', async () => {
    await service.anyone.get(REASONS);
    await uncached.ann.believe('elsewhere');
    expect(await isReused(service.anyone, REASONS)).toBe(true);
    await uncached.ann.vote('s4', 'DOWN');
    expect(await service.anyone.get(REASONS)).toEqual(await uncached.anyone.get(REASONS));
  });

  test('one that took a query lasts until any write in its space', async () => {
    const query = '{ argument(id: "by-ann") { author { name } } }';
    await service.ann.argue('by-ann', 'SUPPORTS', 's0');
    await service.anyone.get(query);
    expect(await isReused(service.anyone, query)).toBe(true);
    const renamed = service.tokens.sign({ id: 'ann', name: 'Ann', roles: ['contributor'] }, 86_400_000);
    await clientOf(uncached.url, renamed).believe('elsewhere');
    expect(await service.anyone.get(query)).toEqual({ author: { name: 'Ann' } });
  });

  test.each([
    ['the time', '... on Argument { health { freshness } }'],
    ['the lock', 'path { ... on Belief { export(format: CSV) } }'],
  ])('one that rests on %s is not kept', async (_, fields) => {
    const query = `{ statement(id: "s1") { ${fields} } }`;
    await service.admin.get(query);
    expect(await isReused(service.admin, query)).toBe(false);
  });
});
