// What a scenario or a vote is said to do must be what it then does.

import { beforeEach, expect, test } from 'vitest';
import { loadSeeds } from '../../src/app/seeds.js';
import { useService } from '../support/service.js';

const service = useService();

beforeEach(() => loadSeeds(service.graph));

const EXPLANATIONS = `
  verdict { level standing summary votes shares { points statement { id } } cruxes { ifFalse ifTrue statement { id } } }
  interval(basis: STANDING) { low high }
  breakpoint(basis: STANDING, direction: DOWN) { score remove { id } }`;
const whatIf = async (scenario, fields) =>
  (await service.anyone.get(`{ belief(id: "car-free") { whatIf(scenario: { ${scenario} }) { ${fields} } } }`))
    .whatIf;
const rounded = (value) =>
  JSON.parse(JSON.stringify(value, (_, each) => (typeof each === 'number' ? Number(each.toFixed(6)) : each)));

test('a what-if is explained just as the debate is once it has come true', async () => {
  const RANK = 'reasonRank factors { resistance networkPosition evidenceSupport }';
  const { removedIds, moved, ...supposed } = await whatIf(
    'remove: ["takings-rose"]',
    `${EXPLANATIONS} removedIds moved(first: 10000) { statement { id } ${RANK} }`,
  );
  const ids = async () =>
    (await service.anyone.get('{ statements(within: "car-free") { nodes { id } } }')).nodes.map(
      ({ id }) => id,
    );
  const before = await ids();
  await service.admin.remove('takings-rose');
  const after = await ids();

  expect(rounded(supposed)).toEqual(
    rounded(await service.anyone.get(`{ belief(id: "car-free") { ${EXPLANATIONS} } }`)),
  );
  expect(removedIds).toEqual(before.filter((id) => !after.includes(id)).sort());
  expect(removedIds).toHaveLength(3);
  expect(rounded(moved.find(({ statement }) => statement.id === 'shops-close'))).toMatchObject(
    rounded(await service.anyone.get(`{ argument(id: "shops-close") { ${RANK} } }`)),
  );
});

test('a supposition stays in force while the cruxes are tried', async () => {
  const supposing = (more) => `suppose: [{ id: "shops-close", holds: true } ${more}]`;
  const { cruxes } = (
    await whatIf(supposing(''), 'verdict { cruxes(first: 20) { ifTrue statement { id } } }')
  ).verdict;
  const others = cruxes.filter(({ statement }) => statement.id !== 'shops-close');
  expect(others.length).toBeGreaterThan(3);
  for (const { statement, ifTrue } of others)
    expect(
      (await whatIf(supposing(`{ id: "${statement.id}", holds: true }`), 'standing')).standing,
    ).toBeCloseTo(ifTrue, 9);
});

test('an added argument counts and is quoted, but is in no list of statements', async () => {
  const { verdict } = await whatIf(
    'add: [{ id: "new", text: "A new pro", toId: "car-free", stance: SUPPORTS }], remove: ["cleaner-air", "more-buses"]',
    'verdict { summary shares { statement { id } } cruxes(first: 200) { statement { id } } }',
  );
  expect(verdict.summary).toContain('The only reason for it is “A new pro');
  expect(JSON.stringify([verdict.shares, verdict.cruxes])).not.toContain('"new"');
});

test('a what-if that removes every reason has no verdict', async () => {
  await service.ann.believe('b');
  await service.ann.argue('a', 'SUPPORTS', 'b');
  const query =
    '{ belief(id: "b") { whatIf(scenario: { remove: ["a"] }) { verdict { level } interval { low high } } } }';
  expect((await service.anyone.get(query)).whatIf).toEqual({
    verdict: { level: null },
    interval: { low: 0, high: 100 },
  });
});

test('each vote does to the standing what was foretold, and is then no longer asked for', async () => {
  await service.bob.argue('unbacked', 'OPPOSES', 'car-free');
  const impactsFor = async (client) =>
    (
      await client.get(
        '{ belief(id: "car-free") { voteImpacts(first: 200) { ifUp ifDown argument { id } } } }',
      )
    ).voteImpacts;
  const idsFor = async (client) => (await impactsFor(client)).map(({ argument }) => argument.id);
  const impacts = await impactsFor(service.ann);
  const sizes = impacts.map(({ ifUp, ifDown }) => Math.abs(ifUp - ifDown));
  expect(sizes).toEqual(sizes.toSorted((a, b) => b - a));
  expect(await idsFor(service.ann)).toContain('unbacked');
  expect(await idsFor(service.bob)).not.toContain('unbacked');

  for (const { argument, ifUp, ifDown } of impacts) {
    for (const [direction, foretold] of Object.entries({ UP: ifUp, DOWN: ifDown })) {
      await service.ann.vote(argument.id, direction);
      expect((await service.anyone.get('{ belief(id: "car-free") { standing } }')).standing).toBeCloseTo(
        foretold,
        9,
      );
    }
    expect(await idsFor(service.ann)).not.toContain(argument.id);
    await service.ann.vote(argument.id, null);
  }
});
