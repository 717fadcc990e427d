import { expect, onTestFinished, test } from 'vitest';
import { startSupergraph } from '../../examples/federation/supergraph.js';
import { clientOf } from '../support/client.js';
import { range, tree } from '../support/debates.js';
import { pack } from '../support/learning.js';
import { exchange, ISSUE } from '../support/receipts.js';
import { useService } from '../support/service.js';

const service = useService();
const ENTITIES =
  'query ($all: [_Any!]!) { _entities(representations: $all) { __typename ... on Statement { id } } }';

test('a gateway joins it with another subgraph, in batches, and keeps holds and privacy', async () => {
  await service.admin.import(tree(100, 10));
  await service.ann.believe('secret');
  await service.moderator.hold('secret');
  const articles = [
    { headline: 'News', authorId: 'ann', citedIds: [...range(100).map((n) => `s${n}`), 'secret'] },
  ];
  const gateway = await startSupergraph({ reasongraphUrl: `${service.url}/graphql`, articles });
  onTestFinished(gateway.stop);
  const [stranger, ann] = [
    clientOf(gateway.url),
    clientOf(gateway.url, service.tokens.sign({ id: 'ann', roles: [] }, 60_000)),
  ];
  const query = `{ articles { pageInfo { hasNextPage } nodes {
    author { desk trusts { totalCount } } cites { __typename text ... on Belief { conclusionScore } } } } }`;

  service.queries.length = 0;
  const [own] = (await ann.get(query)).nodes;
  expect(service.queries.filter((name) => name.startsWith('debate/statements/'))).toHaveLength(1);
  expect([own.author, own.cites[1], own.cites[100]]).toEqual([
    { desk: 'City', trusts: { totalCount: 0 } },
    { __typename: 'Argument', text: 'Argument s1' },
    { __typename: 'Belief', text: 'Belief secret', conclusionScore: 50 },
  ]);
  const { data, errors } = await stranger.send(query);
  const [seen] = data.articles.nodes;
  expect([seen.author.trusts, seen.cites[100], errors[0].extensions.code]).toEqual([null, null, 'FORBIDDEN']);
  expect(await stranger.get('{ argument(id: "s1") { citedIn { headline } } }')).toEqual({
    citedIn: [{ headline: 'News' }],
  });
});

test('a gateway passes on the space, in which the entities are then looked up', async () => {
  await service.ann.get('mutation { createSpace(id: "team", name: "Team") { id } }');
  await service.ann.believe('tea', { text: 'In the open' });
  await service.ann.believe('open');
  await service.in('team').as('ann').believe('tea', { text: 'In the team' });
  const articles = [{ headline: 'News', authorId: 'ann', citedIds: ['tea', 'open'] }];
  const gateway = await startSupergraph({ reasongraphUrl: `${service.url}/graphql`, articles });
  onTestFinished(gateway.stop);
  async function ask(id, headers) {
    const authorization = `Bearer ${await service.tokens.sign({ id, roles: [] }, 60_000)}`;
    const response = await fetch(gateway.url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', authorization, ...headers },
      // The gateway gets the text of what an article cites from `_entities`.
      body: JSON.stringify({ query: '{ belief(id: "tea") { text } articles { nodes { cites { text } } } }' }),
    });
    return response.json();
  }
  const answerOf = (tea, open) => ({ data: { belief: tea, articles: { nodes: [{ cites: [tea, open] }] } } });
  const inTeam = { 'Reasongraph-Space': 'team' };

  expect(await ask('ann')).toEqual(answerOf({ text: 'In the open' }, { text: 'Belief open' }));
  expect((await ask('ann', inTeam)).data).toEqual(answerOf({ text: 'In the team' }, null).data);
  const { data, errors } = await ask('bob', inTeam);
  expect(data).toEqual(answerOf(null, null).data);
  expect(JSON.stringify(errors)).toContain('NOT_FOUND');
});

test('every entity is found by its key, a merged one by its old id, and none under the wrong type', async () => {
  await service.admin.import(tree(3, 2));
  await service.admin.import(pack(['x']), 'pack');
  await service.moderator.get('mutation { mergeStatements(duplicateId: "s2", intoId: "s1") { id } }');
  const { hash } = await service.issuer.get(ISSUE, { input: exchange() });
  const references = [
    ['Statement', 's2'],
    ['Belief', 's0'],
    ['Belief', 's1'],
    ['Argument', 'nope'],
    ['Concept', 'x'],
    ['Person', 'issuer'],
  ];
  const all = [
    ...references.map(([__typename, id]) => ({ __typename, id })),
    { __typename: 'TrustReceipt', hash },
  ];
  expect(await service.anyone.get(ENTITIES, { all })).toEqual([
    { __typename: 'Argument', id: 's1' },
    { __typename: 'Belief', id: 's0' },
    null,
    null,
    ...['Concept', 'Person', 'TrustReceipt'].map((__typename) => ({ __typename })),
  ]);
  for (const bad of [{ __typename: 'Belief' }, { __typename: 'Evidence', id: 'e' }, 7])
    expect(await service.anyone.refusal(ENTITIES, { all: [bad] })).toMatch(/^BAD_USER_INPUT/);
});
