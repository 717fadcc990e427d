import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { ApolloClient, gql, HttpLink, InMemoryCache } from '@apollo/client';
import {
  buildSchema,
  getNamedType,
  getNullableType,
  isAbstractType,
  isListType,
  isObjectType,
} from 'graphql';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createCache, possibleTypes, typePolicies } from '../../examples/client/cache.js';
import { loadSeeds } from '../../src/app/seeds.js';
import { packagePath } from '../../src/common/package-path.js';
import { printSdl } from '../../src/server/schema.js';
import { blocksIn } from '../support/docs.js';
import { useService } from '../support/service.js';

const service = useService();

async function node(args, env = {}) {
  const options = { cwd: packagePath('.'), env: { ...process.env, REASONGRAPH_TOKEN: '', ...env } };
  return (await promisify(execFile)(process.execPath, args, options)).stdout;
}

/** How many requests a client with this cache makes for two queries, and then for both again. */
async function requestsFor(cache, queries) {
  const counted = vi.fn(fetch);
  const link = new HttpLink({ uri: `${service.url}/graphql`, fetch: counted });
  const client = new ApolloClient({ link, cache });
  for (const query of [...queries, ...queries]) await client.query({ query: gql(query) });
  return counted.mock.calls.length;
}

test('the example prints what its page shows, and a vote reaches the cached debate', async () => {
  await loadSeeds(service.graph);
  const main = ['examples/client/main.js', `${service.url}/graphql`];
  const shown = blocksIn('docs/client-apps.md').find(({ language }) => language === 'text').text;
  expect(await node(main)).toBe(shown);

  const token = await service.tokens.sign({ id: 'ann', roles: ['contributor'] }, 60_000);
  const [before, after] = (await node(main, { REASONGRAPH_TOKEN: token })).split(/After a vote.*\n/);
  const [verdictNow] = (await node(main)).split('\n');
  expect([before, after.split('\n')[0]]).toEqual([shown, verdictNow]);
  expect(shown).not.toContain(verdictNow);
});

test('the example compiles against types that are generated from the schema', async () => {
  await node(['node_modules/gql.tada/bin/cli.js', 'generate', 'output', '--tsconfig', 'examples/client']);
  await node(['node_modules/typescript/bin/tsc', '--project', 'examples/client']);
}, 120_000);

const ofBelief = (fields) => `{ belief(id: "car-free") { id ${fields} } }`;

test.each([
  ['interpretation', ofBelief('interpretation { score }'), ofBelief('interpretation { level }')],
  ['verdict', ofBelief('verdict { standing }'), ofBelief('verdict { summary }')],
  ['reasons', ofBelief('reasons { totalCount }'), ofBelief('reasons { nodes { id } }')],
  [
    'votes',
    '{ argument(id: "permits") { id votes { up down } } }',
    '{ argument(id: "permits") { id votes { mine } } }',
  ],
])('two queries of %s evict each other, unless the cache has the policies', async (_, ...queries) => {
  await loadSeeds(service.graph);
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => undefined);
  onTestFinished(() => warn.mockRestore());
  expect(await requestsFor(new InMemoryCache(), queries)).toBe(4);
  expect(await requestsFor(createCache(), queries)).toBe(2);
});

test('the items of a list are not merged, so two queries must select the same fields of them', async () => {
  await loadSeeds(service.graph);
  const queries = ['stance', 'premise'].map((field) => ofBelief(`reasons { edges { ${field} } }`));
  expect(await requestsFor(createCache(), queries)).toBe(4);
});

test('another basis and a what-if leave the cached verdict as it is', async () => {
  await loadSeeds(service.graph);
  const client = new ApolloClient({
    link: new HttpLink({ uri: `${service.url}/graphql` }),
    cache: createCache(),
  });
  const verdict = 'verdict { standing shares { points statement { id standing } } }';
  const query = gql(ofBelief(`interpretation(basis: STANDING) { score } ${verdict}`));
  const { data } = await client.query({ query });
  await client.query({
    query: gql(
      ofBelief(`interpretation(basis: STRENGTH) { score }
        whatIf(scenario: { suppose: [{ id: "permits", holds: false }] }) { ${verdict} moved { statement { id standing } } }`),
    ),
  });
  expect(client.readQuery({ query })).toEqual(data);
});

test('the policies cover every type of the schema that needs one', () => {
  const schema = buildSchema(printSdl().api);
  const types = Object.values(schema.getTypeMap()).filter(({ name }) => !name.startsWith('__'));
  expect(possibleTypes).toEqual(
    Object.fromEntries(
      types.filter(isAbstractType).map((type) => [type.name, schema.getPossibleTypes(type).map(String)]),
    ),
  );

  // An edge is an item of a list, and so is replaced whole with its node. A mutation's own fields are not cached.
  const parts = types
    .filter((type) => isObjectType(type) && type !== schema.getMutationType() && !type.name.endsWith('Edge'))
    .flatMap((type) => Object.values(type.getFields()))
    .filter(({ type }) => !isListType(getNullableType(type)))
    .map(({ type }) => getNamedType(type))
    .filter((type) => isObjectType(type) && !type.getFields().id && !typePolicies[type.name]?.keyFields);
  const merged = Object.keys(typePolicies).filter((name) => typePolicies[name].merge);
  expect(new Set(merged)).toEqual(new Set(parts.map(String)));
  for (const [name, { keyFields = [] }] of Object.entries(typePolicies))
    expect(Object.keys(schema.getType(name).getFields())).toEqual(expect.arrayContaining(keyFields));
});
