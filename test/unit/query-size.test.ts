import { readdirSync, readFileSync } from 'node:fs';
import { getIntrospectionQuery, getVariableValues, parse, validate } from 'graphql';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/common/limits.js';
import { packagePath } from '../../src/common/package-path.js';
import { measure } from '../../src/server/limits/measure.js';
import { precheckQuery } from '../../src/server/limits/precheck.js';
import { schema } from '../../src/server/schema.js';
import { range } from '../support/debates.js';
import { explorerDocument } from '../support/explorer-document.js';

function sizeOf(query, variables = {}) {
  const document = parse(query);
  const [operation] = document.definitions;
  const { coerced } = getVariableValues(schema, operation.variableDefinitions, variables);
  return measure(schema, document, operation, coerced);
}

const pages = [
  'README.md',
  ...readdirSync(packagePath('docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const examples = pages.flatMap((page) =>
  [...readFileSync(packagePath(page), 'utf8').matchAll(/```graphql\n([^]*?)```/g)].map(([, query]) => [
    page,
    query,
  ]),
);

test.each([...examples, ['introspection', getIntrospectionQuery()]])(
  'a query of %s is valid, and well inside the limits',
  (_, query) => {
    precheckQuery(query);
    expect(validate(schema, parse(query))).toEqual([]);
    const { depth, aliases, cost } = sizeOf(query);
    expect([
      depth < LIMITS.queryDepth,
      aliases < LIMITS.queryAliases / 5,
      cost < LIMITS.queryCost / 100,
    ]).toEqual([true, true, true]);
  },
);

test('cost multiplies by each first, default or variable, and by the ids that are asked for', () => {
  const query =
    'query ($n: Int! = 3) { people(ids: ["a", "b"]) { mine: trusts(first: $n) { nodes { events { totalCount } } } } }';
  expect([sizeOf(query, { n: 3 }), sizeOf(query, { n: 100 }).cost]).toEqual([
    { depth: 5, aliases: 1, cost: 1 + 2 * (1 + 3 * 22), fields: 5 },
    1 + 2 * (1 + 100 * 22),
  ]);
});

test('fragments that double each other are measured once each', () => {
  const fragments = range(60).map((n) => `fragment f${n} on Query { ...f${n + 1} ...f${n + 1} }`);
  expect(sizeOf(`{ ...f0 } ${fragments.join(' ')} fragment f60 on Query { __typename }`).cost).toBe(2 ** 60);
});

test("the explorer's operations are valid, and well inside the limits", () => {
  const document = explorerDocument();
  expect(validate(schema, document)).toEqual([]);
  // Each condition is true, which includes the most.
  const samples = { Boolean: true, BeliefOrder: 'NEWEST' };
  const costOf = (query) => {
    const variables = query.variableDefinitions
      .filter(({ type }) => type.kind === 'NonNullType')
      .map(({ variable, type: { type } }) => [
        variable.name.value,
        type.name ? (samples[type.name.value] ?? (type.name.value.endsWith('Input') ? {} : 'x')) : [],
      ]);
    return measure(schema, document, query, Object.fromEntries(variables)).cost;
  };
  const queries = document.definitions.filter(({ operation }) => operation === 'query');
  expect(queries.length).toBeGreaterThan(20);
  // The dearest ask for a whole debate of 10,000 statements.
  const costly = queries.filter((query) => costOf(query) >= LIMITS.queryCost / 5);
  expect(costly.map((query) => `${query.name.value} ${costOf(query)}`)).toEqual([]);
});
