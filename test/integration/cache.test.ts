import { parse } from 'graphql';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { repairScores } from '../../src/debate/upkeep/verify.js';
import { DebateReader } from '../../src/debate/reader.js';
import { applyEvent } from '../../src/debate/writer.js';
import { compiledQueryFor, USES_BEFORE_COMPILING } from '../../src/server/compiled.js';
import { range, tree } from '../support/debates.js';
import { startInstance, useService } from '../support/service.js';

const service = useService();
const PAGE =
  '{ belief(id: "s0") { text strength reasons { nodes { text reasons { totalCount nodes { strength } } } } } }';

async function instanceWith(variables) {
  const instance = await startInstance({ clock: service.clock, variables });
  onTestFinished(instance.stop);
  return instance;
}

async function queriesOf(instance, work) {
  instance.queries.length = 0;
  await work();
  return instance.queries.map((name) => name.split('/').at(-1));
}

/** Another instance's last write is cached only once it is known to be fully visible. */
function warm(instance) {
  const isWarm = async () =>
    expect(await queriesOf(instance, () => instance.anyone.get(PAGE))).toEqual(['delta']);
  return vi.waitFor(isWarm, 30_000);
}

test('a read on one instance sees every write that another has acknowledged', async () => {
  const other = await instanceWith();
  await service.admin.import(tree(20, 3));
  let isWriting = true;
  const readers = range(3).map(async () => {
    while (isWriting) await other.anyone.get(PAGE);
  });
  for (const n of range(60)) {
    const [writer, reader] = n % 3 === 0 ? [other, service] : [service, other];
    await writer.as(`voter${n}`, 'contributor').vote('s4', 'UP');
    const query =
      '{ statement(id: "s1") { strength reasons { nodes { ... on Argument { id votes { up } } } } } }';
    const seen = await reader.anyone.get(query);
    expect(seen.reasons.nodes).toContainEqual({ id: 's4', votes: { up: n + 1 } });
    expect(seen).toEqual(await writer.anyone.get(query));
  }
  isWriting = false;
  await Promise.all(readers);
  await service.expectScoresRight();
});

test('a warm page costs one query, and a vote reads back no statement', async () => {
  await service.admin.import(tree(13, 3));
  await warm(service);
  await service.ann.get('mutation { voteOnArgument(id: "s4", direction: DOWN) { id } }');
  const vote = () => service.bob.get('mutation { voteOnArgument(id: "s4", direction: UP) { strength } }');
  expect((await queriesOf(service, vote)).filter((name) => name !== 'appendScores').join(' ')).toBe(
    'delta lock savePeople saveVotes updateStatements recordRevision',
  );
  expect(await queriesOf(service, () => service.bob.get(PAGE))).toEqual(['delta']);
});

test('a write that is rolled back leaves nothing in the cache', async () => {
  await service.admin.import(tree(13, 3));
  const before = await service.anyone.get(PAGE);
  await service.admin.import(tree(4, 3), 'file', true);
  const failed = service.operator().write(async (write) => {
    await write.run({ name: 'test', text: 'MATCH (s:Statement) SET s.text = "Never stored"' });
    const node = { id: 's0', kind: 'BELIEF', text: 'Never stored' };
    const entries = [{ id: 's0', node, reasons: [], targets: [] }];
    await applyEvent(write, { type: 'scoresComputed', statements: [{ id: 's0' }], entries });
    throw new Error('Failed');
  });
  await expect(failed).rejects.toThrow('Failed');
  expect(await service.anyone.get(PAGE)).toEqual(before);
});

test('a repair makes every instance see an edit by hand, even one that moves no score', async () => {
  const other = await instanceWith();
  await service.admin.import(tree(13, 3));
  await Promise.all([warm(other), warm(service)]);
  await service.cypher('MATCH (s:Statement {id: "s0"}) SET s.holdReason = "By hand"');
  expect((await repairScores(service.operator())).mismatches).toEqual([]);
  for (const { anyone } of [service, other])
    expect(await anyone.get('{ belief(id: "s0") { holdReason } }')).toEqual({ holdReason: 'By hand' });
});

test('the cache keeps within its setting, and answers the same beyond it', async () => {
  const small = await instanceWith({ REASONGRAPH_CACHE_MB: '1' });
  const { statements, links } = tree(40, 40);
  await small.admin.import({
    statements: statements.map((each) => ({ ...each, text: each.id.padEnd(40_000, '.') })),
    links,
  });
  const query = '{ belief(id: "s0") { reasons(first: 40) { nodes { text } } } }';
  expect(await small.anyone.get(query)).toEqual(await service.anyone.get(query));
  const metrics = await (await fetch(`${small.url}/metrics`)).text();
  expect(Number(/^reasongraph_cache_bytes (\d+)/m.exec(metrics)[1])).toSatisfy(
    (bytes) => bytes > 800_000 && bytes <= 2 ** 20,
  );
});

describe('a list of reasons that the cache would not keep', () => {
  const OUTLINES = `query ($after: String, $order: ReasonOrder! = STANDING) { belief(id: "s0") {
    pros: reasons(stance: SUPPORTS, first: 2, after: $after, orderBy: $order) { ...page }
    all: reasons(orderBy: $order) { ...page nodes { reasons(stance: OPPOSES) { ...page } } }
  } }
  fragment page on ReasonConnection { totalCount pageInfo { hasNextPage hasPreviousPage startCursor endCursor } nodes {
    __typename id text title standing held strength other: strength(model: DF_QUAD) ... on Argument { weightedScore }
  } }`;
  const PLAIN = '{ belief(id: "s0") { reasons { totalCount nodes { text reasons { nodes { text } } } } } }';
  const withoutCache = () => instanceWith({ REASONGRAPH_CACHE_MB: '0' });

  test('is read in outline, and is the same for every viewer as from the cache', async () => {
    const uncached = await withoutCache();
    await service.admin.import(tree(30, 5));
    await service.ann.believe('another', { title: 'A belief as a reason' });
    await service.ann.link('another', 'SUPPORTS', 's0');
    await service.ann.argue('held', 'SUPPORTS', 's0');
    await service.moderator.hold('held');
    for (const who of ['anyone', 'ann', 'bob', 'moderator'])
      for (const order of ['STANDING', 'WEIGHTED_SCORE']) {
        const first = await service[who].get(OUTLINES, { order });
        expect(await uncached[who].get(OUTLINES, { order })).toEqual(first);
        const next = { order, after: first.pros.pageInfo.endCursor };
        expect(await uncached[who].get(OUTLINES, next)).toEqual(await service[who].get(OUTLINES, next));
      }
    expect((await queriesOf(uncached, () => uncached.anyone.get(PLAIN))).join(' ')).toBe(
      'delta statementsWithLinks reasonOutlines reasonOutlines',
    );
  });

  test.each([
    ['a long text', tree(7, 2), 'Long. '.repeat(500)],
    ['many reasons', tree(210, 210), 'Short.'],
    ['over a thousand replies', tree(1 + 55 + 55 * 55, 55), 'Short.'],
  ])('is read whole if it has %s', async (_, { statements, links }, text) => {
    const uncached = await withoutCache();
    await service.admin.import({ statements: statements.with(1, { ...statements[1], text }), links });
    expect(await uncached.anyone.get(PLAIN)).toEqual(await service.anyone.get(PLAIN));
  });

  test('is kept after all once a full cache has missed it twice', async () => {
    const small = await instanceWith({ REASONGRAPH_CACHE_MB: '1' });
    await small.admin.import(tree(7, 2));
    await small.admin.import(tree(1_000, 10, 'filler'), 'filler');
    await small.anyone.get('{ belief(id: "filler0") { map(first: 1000) { truncated } } }');
    const ask = () => queriesOf(small, () => small.anyone.get(PLAIN, { unused: Math.random() }));
    expect(await ask()).toContain('reasonOutlines');
    expect(await ask()).not.toContain('reasonOutlines');
    expect(await ask()).toEqual(['delta']);
  });
});

test('very many reasons are paged by Neo4j, in the same order', async () => {
  const { statements, links } = tree(1_000, 1_000);
  await service.admin.import({
    statements: statements.map((each, n) => ({
      ...each,
      held: n % 7 === 1,
      authorExpertise: n && (n % 5) / 5,
    })),
    links: links.map((link, n) => ({ ...link, stance: n < 400 ? 'OPPOSES' : 'SUPPORTS' })),
  });
  async function listed(stance) {
    const query = `query ($after: String, $stance: Stance) { belief(id: "s0") { reasons(first: 200, after: $after, stance: $stance) {
      edges { stance effect node { id } } pageInfo { endCursor } } } }`;
    const all = [];
    for (let after = null; after !== undefined;) {
      const { edges, pageInfo } = (await service.anyone.get(query, { after, stance })).reasons;
      all.push(...edges);
      after = pageInfo.endCursor ?? undefined;
    }
    return all;
  }
  let both;
  expect(await queriesOf(service, async () => (both = await listed()))).toContain('reasons');
  expect(await listed('OPPOSES')).toEqual(both.filter(({ stance }) => stance === 'OPPOSES'));
  expect(both).toHaveLength(856);
});

test('a stale response costs one look at the revision, and not two', async () => {
  await service.admin.import(tree(13, 3));
  await warm(service);
  await service.ann.vote('s4', 'DOWN');
  expect(await queriesOf(service, () => service.anyone.get(PAGE))).toEqual(['delta']);
});

describe('a query that fails', () => {
  const query =
    '{ belief(id: "s0") { reasons { edges { stance } } whatIf(scenario: { remove: ["gone"] }) { strength } } }';
  function countRuns(during) {
    const { reasons } = DebateReader.prototype;
    const runs = vi.spyOn(DebateReader.prototype, 'reasons').mockImplementation(async function (...given) {
      await during?.();
      return reasons.apply(this, given);
    });
    onTestFinished(() => runs.mockRestore());
    return runs;
  }

  test('runs once, compiled or not, if no write has overtaken it', async () => {
    await service.admin.import(tree(3, 2));
    const runs = countRuns();
    const refusals = [];
    for (let left = USES_BEFORE_COMPILING + 2; left > 0; left--)
      refusals.push(await service.anyone.send(query));
    expect(refusals).toEqual(refusals.map(() => refusals[0]));
    expect([refusals[0].errors[0].extensions.code, runs.mock.calls.length]).toEqual([
      'NOT_FOUND',
      refusals.length,
    ]);
  });

  test("runs again if it began on another instance's commit, which may have been half visible", async () => {
    const other = await startInstance({ clock: service.clock, variables: { REASONGRAPH_CACHE_MB: '0' } });
    onTestFinished(other.stop);
    await service.admin.import(tree(3, 2));
    const runs = countRuns();
    for (const expected of [2, 3]) {
      await other.anyone.refusal(query);
      expect(runs.mock.calls.length).toBe(expected);
    }
  });

  test('runs again for as long as writes overtake it, up to four times', async () => {
    await service.admin.import(tree(3, 2));
    let n = 0;
    const runs = countRuns(() => service.ann.believe(`other${n++}`));
    expect([await service.anyone.refusal(query), runs.mock.calls.length]).toEqual([
      expect.stringMatching(/^NOT_FOUND/),
      4,
    ]);
  });
});

test('a compiled page needs no help from graphql-js', async () => {
  await service.admin.import(tree(7, 2));
  const document = parse(PAGE);
  const [compiled] = range(USES_BEFORE_COMPILING)
    .map(() => compiledQueryFor(document, document.definitions[0], { fields: 1 }))
    .slice(-1);
  expect(await compiled.query(undefined, service.operator())).toEqual(await service.anyone.send(PAGE));
});

describe('a query answers the same once it is compiled', () => {
  test.each([
    `query ($id: ID!, $first: Int! = 2, $stance: Stance) { belief(id: $id) {
      __typename createdAt interpretation { level } cruxes { gradient statement { id } }
      reasons(first: $first, stance: $stance) { totalCount pageInfo { endCursor } edges { cursor effect node {
        ... on Belief { prior } ... on Argument { lifecycle votes { up mine } health { overall } } } } }
      whatIf(scenario: { remove: "s2", at: "2030-01-01T00:00:00Z", add: { text: "\\"\`\${1}", toId: $id, stance: OPPOSES } }) { strength }
    } }`,
    'query ($id: ID!) { belief(id: $id) { id map(first: -1) { truncated } } }',
    'query ($id: ID!) { __proto__: belief(id: $id) { constructor: id } }',
    'query ($id: ID!, $no: Boolean! = false) { belief(id: $id) { ...a @include(if: $no) ...a } } fragment a on Belief { id }',
    'query ($id: ID!) { _entities(representations: [{ __typename: "Belief", id: $id }]) { ... on Belief { text } } }',
    '{ __type(name: "Stance") { enumValues { name } } }',
  ])('%#', async (query) => {
    await service.admin.import(tree(7, 2));
    await service.ann.vote('s1', 'UP');
    const ask = async () =>
      JSON.stringify(await service.ann.send(query, { id: 's0', neverRepeated: Math.random() }));
    const first = await ask();
    expect(first).toContain('"data":{"');
    for (let left = USES_BEFORE_COMPILING; left >= 0; left--) expect(await ask()).toBe(first);
  });
});
