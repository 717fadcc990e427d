import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/common/limits.js';
import { belief, debates, supports, tree } from '../support/debates.js';
import { useService } from '../support/service.js';
import { near } from '../support/vectors.js';

const service = useService();
const ofTop = (fields) => service.anyone.get(`{ belief(id: "s0") { ${fields} } }`);

test.each(['trees', 'shared', 'cycles'])('whatIf equals what the same edits store, on %s', async (shape) => {
  for (const { statements, links } of fc.sample(debates(shape), { seed: 6, numRuns: 2, unbiased: true })) {
    await service.empty();
    const last = statements.at(-1);
    await service.admin.import({
      statements: [...statements, belief('outside')],
      links: [...links, supports(last.id, 'outside')],
    });
    const bearing =
      last.kind === 'ARGUMENT' && shape !== 'trees' ? 'stance: SUPPORTS, premise: true' : 'stance: OPPOSES';
    const added = `{ id: "new", text: "New", toId: "${last.id}", ${bearing}, coherence: 90, evidence: [{ title: "A study", quality: 80 }, { title: "a study" }] }`;
    const changes =
      last.kind === 'BELIEF' ? '{ prior: 5 }' : '{ linkage: 95, coherence: null, fallacies: ["straw man"] }';
    const before = await service.snapshot();
    const { whatIf } =
      await ofTop(`whatIf(scenario: { add: [${added}], change: [{ id: "${last.id}", to: ${changes} }], remove: ["s1"] }) {
      standing conclusionScore strength moved(first: 200) { statement { id } standing strength } }`);
    expect(await service.snapshot()).toEqual(before);

    await service.moderator.get(`mutation { createArgument(input: ${added}) { id }
      updateStatement(id: "${last.id}", input: ${changes}) { id } deleteStatement(id: "s1") }`);
    expect(whatIf).toMatchObject(near(await ofTop('standing conclusionScore strength'), 9));
    for (const { statement, ...scores } of whatIf.moved)
      expect(await service.anyone.get(`{ statement(id: "${statement.id}") { standing strength } }`)).toEqual(
        near(scores, 9),
      );
  }
});

test('every question of a debate comes from one reading of it', async () => {
  await service.admin.import(tree(200, 3));
  service.queries.length = 0;
  const answers = await ofTop(`strength cruxes(first: 2) { gradient statement { id } } attribution { points }
    interval(basis: STRENGTH) { low high } breakpoint(direction: DOWN, basis: STRENGTH) { score remove { id } }`);
  expect(service.queries.filter((name) => name.endsWith('/nearestBeneath'))).toHaveLength(1);
  expect(answers.cruxes).toHaveLength(2);
  expect(answers.attribution.reduce((total, { points }) => total + points, 50)).toBeCloseTo(
    answers.strength,
    9,
  );
  expect(answers.interval.low).toBeLessThan(answers.strength);
  const remove = JSON.stringify(answers.breakpoint.remove.map(({ id }) => id));
  expect(await ofTop(`whatIf(scenario: { remove: ${remove} }) { strength }`)).toEqual(
    near({ whatIf: { strength: answers.breakpoint.score } }),
  );
});

test('a belief with no reasons could be anything', async () => {
  await service.ann.believe('s0');
  expect(
    await ofTop(
      'cruxes { gradient } attribution { points } breakpoint(direction: UP) { score } interval { low high }',
    ),
  ).toEqual({
    cruxes: [],
    attribution: [],
    breakpoint: null,
    interval: { low: 0, high: 100 },
  });
});

test.each([
  [
    'remove: ["nope"]',
    'NOT_FOUND: scenario.remove[0] names "nope", and there is no such statement beneath this belief.',
  ],
  ['remove: ["s0"]', 'BAD_USER_INPUT: scenario.remove must not name the belief itself.'],
  [
    'suppose: [{ id: "nope", holds: true }]',
    'NOT_FOUND: scenario.suppose[0].id names "nope", and there is no such statement beneath this belief.',
  ],
  [
    'suppose: [{ id: "s1", holds: true }, { id: "s1", holds: false }]',
    'BAD_USER_INPUT: scenario.suppose[1] must not contradict an earlier supposition about "s1".',
  ],
  [
    'add: [{ text: "New", toId: "s0", stance: SUPPORTS, premise: true }]',
    'BAD_USER_INPUT: scenario.add[0].premise is allowed only on a link to an argument, but this one leads to a belief.',
  ],
  ['halfLifeDays: 0', 'BAD_USER_INPUT: scenario.halfLifeDays must be a number above 0, but is 0.'],
  [
    'change: [{ id: "s1", to: { prior: 1 } }]',
    'BAD_USER_INPUT: scenario.change[0].to.prior is allowed only on a belief.',
  ],
])('the scenario %s is refused', async (scenario, refusal) => {
  await service.admin.import(tree(2, 1));
  expect(
    await service.anyone.refusal(`{ belief(id: "s0") { whatIf(scenario: { ${scenario} }) { strength } } }`),
  ).toBe(refusal);
});

test('a debate past the limit is refused before it is read, and the rest of the page survives', async () => {
  await service.ann.believe('s0');
  await service.editByHand(
    `MATCH (top:Belief) UNWIND range(1, $count) AS n CREATE (:Statement:Argument {space: 'default', id: 'many' + n})-[:SUPPORTS]->(top)`,
    { count: BigInt(LIMITS.explainStatements) },
  );
  const { data, errors } = await service.anyone.send('{ belief(id: "s0") { id cruxes { gradient } } }');
  expect([data.belief, errors[0].extensions]).toEqual([
    { id: 's0', cruxes: null },
    { code: 'LIMIT_EXCEEDED', limit: 'explainStatements', value: LIMITS.explainStatements },
  ]);
});
