import { expect, onTestFinished, test, vi } from 'vitest';
import {
  bushyTree,
  chain,
  costlyQueries,
  longTexts,
  outline,
  unsettledCycles,
} from '../../bench/costly-requests.js';
import { LIMITS } from '../../src/common/limits.js';
import { WorkBudget } from '../../src/common/work-budget.js';
import * as documents from '../../src/formats/document.js';
import { USES_BEFORE_COMPILING } from '../../src/server/compiled.js';
import { range } from '../support/debates.js';
import { startInstance, useService } from '../support/service.js';
import { socketOf } from '../support/sockets.js';

const service = useService();
const COSTLY = costlyQueries(999);

/** The limits that an answer's errors name, each once. */
const limitsIn = ({ errors = [] }) => [
  ...new Set(
    errors.map(({ extensions }) =>
      extensions.code === 'LIMIT_EXCEEDED' ? extensions.limit : extensions.code,
    ),
  ),
];
const limitsOf = async (query, client = service.anyone) => limitsIn(await client.send(query));

async function instanceWith(variables) {
  const instance = await startInstance({ clock: service.clock, variables });
  onTestFinished(instance.stop);
  return instance;
}

test('values are counted as an answer is built, by either executor, in a mutation and in an update', async () => {
  await service.admin.import(chain(1_000));
  for (const name of ['nested-paths', 'paths-of-a-map'])
    expect(await limitsOf(COSTLY[name])).toEqual(['answerValues']);
  for (const unused of range(USES_BEFORE_COMPILING))
    expect(await service.anyone.send(COSTLY['nested-paths'], { unused })).not.toHaveProperty('data');
  expect(await service.anyone.get('{ argument(id: "chain999") { path { id } } }')).toHaveProperty(
    'path.length',
    1_000,
  );

  const next = socketOf(service.url).start(
    'subscription { beliefChanged(id: "chain0") { belief { map(first: 1000) { statements { path { id text } } } } } }',
  );
  const update = next();
  await expect.poll(() => service.graph.runtimes.default.feed.watchers.size).toBe(1);
  expect(
    await service.ann.refusal(
      'mutation { voteOnArgument(id: "chain999", direction: UP) { path { path { path { id } } } } }',
    ),
  ).toMatch(/^LIMIT_EXCEEDED: .* answerValues, .* The mutations up to that point have been stored\.$/);
  expect(await service.anyone.get('{ argument(id: "chain999") { votes { up } } }')).toEqual({
    votes: { up: 1 },
  });
  expect([limitsIn(await update), await next()]).toEqual([['answerValues'], undefined]);
});

test('bytes are counted, of texts, aliases and errors, and in introspection too', async () => {
  await service.admin.import(longTexts(), 'long');
  await service.admin.import(bushyTree('big', 1_000), 'big');
  for (const name of ['long-texts', 'long-aliases'])
    expect(await limitsOf(COSTLY[name])).toEqual(['answerBytes']);
  const alias = 'a'.repeat(500_000);
  expect(await limitsOf(`{ __schema { types { fields { ${alias}: name } } } }`)).toEqual(['answerBytes']);
  expect(
    await limitsOf(
      `{ ${alias}: belief(id: "big0") { map { statements { ... on Argument { evidence(first: -1) { totalCount } } } } } }`,
    ),
  ).toEqual([expect.stringMatching(/^answer/)]);
});

test(
  'what real clients ask of a large debate passes, and fifty times as much does not',
  { timeout: 600_000 },
  async () => {
    await service.admin.import(bushyTree('big', 16_000), 'big');
    const cold = await instanceWith({ REASONGRAPH_CACHE_MB: '0' });
    const fields =
      'id title text createdAt standing strength held author { name } ... on Argument { reasonRank lifecycle votes { up down } }';
    const { map } = await cold.anyone.get(
      `{ belief(id: "big0") { map(first: 10000) { statements { ${fields} } links { fromId toId stance } } } }`,
    );
    expect([map.statements.length, map.links.length]).toEqual([10_000, 9_999]);
    expect(
      await limitsOf(
        '{ belief(id: "big0") { strength(model: DF_QUAD) whatIf(scenario: { halfLifeDays: 9 }) { standing } } }',
        cold.anyone,
      ),
    ).toEqual([]);
    const exported = await service.admin.get('{ belief(id: "big0") { export(format: JSON) } }');
    expect(JSON.parse(exported.export).statements).toHaveLength(16_000);

    for (const [name, limit] of [
      ['what-ifs', 'explainSteps'],
      ['maps', 'requestSteps'],
    ]) {
      expect(await limitsOf(COSTLY[name]), name).toEqual([limit]);
    }
    // The searches share one walk. Which of them are answered depends on how quick Neo4j is.
    service.queries.length = 0;
    expect([[], ['requestSteps']]).toContainEqual(await limitsOf(COSTLY.searches));
    expect(service.queries.filter((name) => name === 'debate/links/idsBeneath')).toHaveLength(1);
    expect(
      await service.anyone.get('{ searchStatements(text: "claim", within: "big0", first: 1) { score } }'),
    ).toHaveLength(1);
    expect(await limitsOf(COSTLY['up-and-down'].replace('tree0', 'big0'))).toEqual(['answerValues']);
    const exports = range(50).map((n) => `a${n}: export(format: DOT)`);
    const { data, errors } = await service.admin.send(`{ belief(id: "big0") { ${exports} } }`);
    expect([data.belief.a0.length > 0, data.belief.a49, limitsIn({ errors })]).toEqual([
      true,
      null,
      ['requestSteps'],
    ]);
  },
);

test('scoring in cycles is limited in a read, and in a write only keeps the next from starting', async () => {
  await service.admin.import(unsettledCycles(2));
  expect(
    await limitsOf(
      '{ belief(id: "cycles") { strength(model: DF_QUAD) b: strength(model: BAYESIAN) converged } }',
    ),
  ).toEqual(['requestSteps']);
  const vote = (direction) => `${direction}: voteOnArgument(id: "lever", direction: ${direction}) { id }`;
  const { errors } = await service.ann.send(`mutation { ${vote('UP')} ${vote('DOWN')} }`);
  expect(errors).toMatchObject([{ path: ['DOWN'], extensions: { limit: 'requestSteps' } }]);
  expect(await service.anyone.get('{ argument(id: "lever") { votes { up down } } }')).toEqual({
    votes: { up: 1, down: 0 },
  });
  await service.expectScoresRight();
});

test("a caller's cost in a minute is limited, with updates counted, and nobody else's is", async () => {
  await service.admin.import(bushyTree('tree', 200));
  const limited = await instanceWith({ REASONGRAPH_COST_LIMIT: '20000' });
  const map = 'map { statements { id text standing } }';
  const next = socketOf(limited.url).start(
    `subscription { beliefChanged(id: "tree0") { belief { ${map} } } }`,
  );
  let update = next();
  await expect.poll(() => limited.graph.runtimes.default.feed.watchers.size).toBe(1);
  const outcomes = [];
  while (outcomes.length < 20 && !outcomes.at(-1)?.errors) {
    await service.as(`voter${outcomes.length}`, 'contributor').vote('tree1', 'UP');
    outcomes.push(await update);
    update = next();
  }
  expect(outcomes[0].data.beliefChanged.belief.map.statements).toHaveLength(200);
  expect(outcomes.at(-1).errors).toMatchObject([
    { extensions: { code: 'LIMIT_EXCEEDED', limit: 'cost', value: 20_000 } },
  ]);
  expect(await update).toBeUndefined();

  const refused = await fetch(`${limited.url}/graphql?query={__typename}`);
  expect([refused.status, Number(refused.headers.get('retry-after')) > 0]).toEqual([429, true]);
  expect(await limitsOf(`{ belief(id: "tree0") { ${map} } }`, limited.ann)).toEqual([]);
});

test('costly requests that come together are stopped while they run', async () => {
  await service.admin.import(chain(1_000));
  const limited = await instanceWith({ REASONGRAPH_COST_LIMIT: String(LIMITS.queryCost / 2) });
  const answers = await Promise.all(range(8).map(() => limited.anyone.send(COSTLY['paths-of-a-map'])));
  expect(answers.flatMap(limitsIn)).toEqual(range(8).map(() => 'cost'));
});

test('a file is parsed in another thread', async () => {
  const parsedHere = vi.spyOn(documents, 'readDocument');
  expect(await service.admin.import(outline(50))).toMatchObject({ format: 'argdown', created: 50 });
  expect(parsedHere).not.toHaveBeenCalled();
});

test('entities that fail while their list waits for its turn, or after it is stopped, end no process', async () => {
  await service.admin.import(bushyTree('big', 1_000));
  const entities = (fields, ids) =>
    service.anyone.send(
      `query ($all: [_Any!]!) { _entities(representations: $all) { ... on Argument { ${fields} } } }`,
      {
        all: ids.map((id) => ({ __typename: 'Argument', id })),
      },
    );
  const ids = range(3_000).map((n) => `big${1 + (n % 999)}`);
  expect(limitsIn(await entities('id text title standing createdAt', [...ids, '']))).toEqual([
    'BAD_USER_INPUT',
  ]);
  expect(limitsIn(await entities(`${'a'.repeat(20_000)}: id`, [...ids, '']))).toEqual(['answerBytes']);
});

test('a query ends when its caller has gone', async () => {
  await service.admin.import(unsettledCycles(1));
  const closed = vi.spyOn(WorkBudget.prototype, 'close');
  const paused = vi.spyOn(WorkBudget.prototype, 'pause');
  onTestFinished(() => vi.restoreAllMocks());
  const leaving = new AbortController();
  const query =
    '{ belief(id: "cycles") { strength(model: DF_QUAD) b: strength(model: BAYESIAN) c: cruxes { gradient } } }';
  const asked = fetch(`${service.url}/graphql?query=${query}`, { signal: leaving.signal });
  await expect.poll(() => paused.mock.calls.length, { interval: 1 }).toBeGreaterThan(100);
  leaving.abort();
  await expect(asked).rejects.toThrow('aborted');
  await expect.poll(() => closed.mock.calls.length).toBeGreaterThan(1);
  expect(closed.mock.contexts[0].steps).toBeLessThan(LIMITS.requestSteps / 2);
});
