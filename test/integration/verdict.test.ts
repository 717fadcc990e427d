import { expect, test } from 'vitest';
import { argument, belief, opposes, range, supports, tree, votes } from '../support/debates.js';
import { useService } from '../support/service.js';
import { socketOf } from '../support/sockets.js';
import { debateOfVector, near, readVectors } from '../support/vectors.js';

const service = useService();
const ofBelief = (fields, id = 'b') => service.anyone.get(`{ belief(id: "${id}") { ${fields} } }`);
const standingOf = async (id) =>
  (await service.anyone.get(`{ statement(id: "${id}") { standing } }`)).standing;
const backed = (id, count) =>
  Promise.all(range(count).map((n) => service.as(`voter${n}`, 'contributor').vote(id, 'UP')));

test('a verdict follows a debate from no reasons to votes, in its history and live', async () => {
  const verdict = async () => (await ofBelief('verdict { standing level summary votes }')).verdict;
  await service.ann.believe('b', { prior: 90 });
  expect(
    await ofBelief(
      'verdict { level shares { points } cruxes { ifTrue } } interval(basis: STANDING) { low high }',
    ),
  ).toEqual({
    verdict: { level: null, shares: [], cruxes: [] },
    interval: { low: 0, high: 100 },
  });
  await service.ann.argue('a', 'SUPPORTS', 'b');
  expect(await verdict()).toEqual({
    standing: expect.closeTo(52.94, 2),
    level: 'CONTESTED',
    summary: expect.stringMatching(/“Argument a”.* no votes/),
    votes: 0,
  });
  await backed('a', 3);
  expect(await verdict()).toEqual({
    standing: expect.closeTo(72.41, 2),
    level: 'MODERATELY_SUPPORTED',
    summary: 'The only reason for it is “Argument a”. Nothing has been said against it.',
    votes: 3,
  });
  await service.bob.argue('o', 'OPPOSES', 'a');
  await backed('o', 7);
  expect([await standingOf('b'), await standingOf('a')]).toEqual(near([55.26, 49.25], 2));

  const { history, interpretation } = await ofBelief(
    'history { nodes { standing summary } } interpretation(basis: STANDING) { score }',
  );
  expect([interpretation.score, Math.round(history.nodes[0].standing)]).toEqual([55, 55]);
  expect(history.nodes.slice(-2).map(({ summary }) => summary)).toEqual([
    expect.stringMatching(/\. The standing rose from 50 to 53\./),
    expect.stringMatching(/^It began with a standing of 50,/),
  ]);

  const next = socketOf(service.url).start(
    'subscription { beliefChanged(id: "b") { belief { verdict { standing summary } } } }',
  );
  let update;
  void next().then((heard) => (update = heard));
  // The subscription starts unannounced, so the same edit is made until it is heard.
  while (!update)
    await service.moderator.get(
      `mutation { updateStatement(id: "a", input: { title: "Named", linkage: 50, fallacies: [] }) { id } }`,
    );
  expect(update.data.beliefChanged.belief.verdict).toEqual({
    standing: await standingOf('b'),
    summary: expect.stringContaining('“Named”'),
  });
  await service.expectScoresRight();
});

test('a move of the standing alone adds to the history', async () => {
  await service.admin.import({
    statements: [belief('b'), belief('c'), argument('a', { votes: votes(9) })],
    links: [supports('a', 'c')],
  });
  await service.ann.link('a', 'SUPPORTS', 'b');
  await service.moderator.link('a', 'SUPPORTS', 'b');
  expect((await ofBelief('history(first: 1) { nodes { summary } }')).history.nodes).toEqual([
    { summary: 'A link was confirmed: “Argument a”. The standing rose from 53 to 79.' },
  ]);
});

test.each(readVectors('verdict').slice(-3))('the stored standings of $name', async (vector) => {
  await service.admin.import(debateOfVector(vector));
  const { nodes } = await service.anyone.get('{ statements(first: 200) { nodes { id standing strength } } }');
  for (const { id, ...scores } of nodes) expect(vector.expected[id]).toMatchObject(near(scores));
  expect(nodes).toHaveLength(vector.nodes.length);
  await service.expectScoresRight();
});

test('shares, cruxes, the interval and a breakpoint agree with what-ifs', async () => {
  await service.admin.import(tree(60, 3));
  const { verdict, interval, breakpoint } = await ofBelief(
    `verdict { standing shares { points } cruxes { statement { id } ifFalse ifTrue } }
    interval(basis: STANDING) { low high } breakpoint(direction: DOWN, basis: STANDING) { score remove { id } }`,
    's0',
  );
  const whatIf = async (scenario) =>
    (await ofBelief(`whatIf(scenario: { ${scenario} }) { standing }`, 's0')).whatIf.standing;
  expect(verdict.shares.reduce((total, { points }) => total + points, 50)).toBeCloseTo(verdict.standing, 9);
  expect(verdict.cruxes).toHaveLength(5);
  for (const { statement, ifFalse, ifTrue } of verdict.cruxes)
    for (const [holds, standing] of [
      [false, ifFalse],
      [true, ifTrue],
    ])
      expect(await whatIf(`suppose: [{ id: "${statement.id}", holds: ${holds} }]`)).toBeCloseTo(standing, 9);
  expect([interval.low < verdict.standing, verdict.standing < interval.high]).toEqual([true, true]);
  expect(await whatIf(`remove: ${JSON.stringify(breakpoint.remove.map(({ id }) => id))}`)).toBeCloseTo(
    breakpoint.score,
    9,
  );
});

test('beliefs are ordered and filtered by standing, and one with no reasons is not contested', async () => {
  await service.admin.import({
    // The priors would give the opposite order by strength.
    statements: [
      belief('high', { prior: 0 }),
      belief('middle'),
      belief('none'),
      belief('low', { prior: 100 }),
      argument('strong', { votes: votes(9) }),
      argument('weak'),
    ],
    links: [supports('strong', 'high'), opposes('strong', 'low'), supports('weak', 'middle')],
  });
  const ids = async (given) =>
    (await service.anyone.get(`{ beliefs(basis: STANDING, ${given}) { nodes { id } } }`)).nodes.map(
      ({ id }) => id,
    );
  expect(await ids('orderBy: HIGHEST_SCORE')).toEqual(['high', 'middle', 'none', 'low']);
  expect(await ids('orderBy: LOWEST_SCORE')).toEqual(['low', 'none', 'middle', 'high']);
  expect(await ids('orderBy: MOST_CONTESTED')).toEqual([
    'middle',
    expect.any(String),
    expect.any(String),
    'none',
  ]);
  expect([await ids('verdict: CONTESTED'), await ids('verdict: WEAKLY_SUPPORTED')]).toEqual([
    ['middle'],
    ['low'],
  ]);
});

test.each([30, 520])('%d reasons are paged by standing, with their flags', async (count) => {
  const debate = tree(count + 1, count);
  debate.links[0].unconfirmed = true;
  await service.admin.import(debate);
  const edges = [];
  for (
    let after = null, page;
    !page || page.pageInfo.hasNextPage;
    after = JSON.stringify(page.pageInfo.endCursor)
  ) {
    const fields = 'edges { premise unconfirmed node { id standing } } pageInfo { hasNextPage endCursor }';
    page = (
      await ofBelief(
        `reasons(orderBy: STANDING, first: ${count / 5 + 1}, after: ${after}) { ${fields} }`,
        's0',
      )
    ).reasons;
    edges.push(...page.edges);
  }
  const standings = edges.map(({ node }) => node.standing);
  expect([new Set(edges.map(({ node }) => node.id)).size, standings]).toEqual([
    count,
    standings.toSorted((a, b) => b - a),
  ]);
  expect(edges.filter((edge) => edge.premise || edge.unconfirmed)).toMatchObject([
    { premise: false, node: { id: 's1' } },
  ]);
});

test('a repeated source is kept and moves no score, until the first one goes', async () => {
  const seen = () =>
    service.anyone.get(
      '{ argument(id: "a") { standing strength reasonRank backers evidence { nodes { id repeated } } } }',
    );
  await service.ann.believe('b');
  await service.ann.argue('a', 'SUPPORTS', 'b', {
    evidence: [{ id: 'z', title: 'A trial', url: 'https://example.org/a' }],
  });
  const [before, range90] = [await seen(), await ofBelief('interval { low high }')];
  await service.ann.get(
    'mutation { addEvidence(argumentId: "a", input: { id: "copy", title: "Again", url: "https://example.org/a" }) { id } }',
  );
  await service.bob.get('mutation { reviewEvidence(id: "copy", review: VERIFIED) { id } }');
  expect(await seen()).toEqual({
    ...before,
    evidence: {
      nodes: [
        { id: 'z', repeated: false },
        { id: 'copy', repeated: true },
      ],
    },
  });
  expect(await ofBelief('interval { low high }')).toEqual(range90);
  await service.ann.get('mutation { removeEvidence(id: "z") { id } }');
  expect(await seen()).toMatchObject({ backers: 1, evidence: { nodes: [{ id: 'copy', repeated: false }] } });
  await service.expectScoresRight();
});

test('erasing an author does not free their argument, nor does exporting and importing it', async () => {
  await service.ann.believe('b');
  await service.bob.argue('spam', 'SUPPORTS', 'b');
  await service.admin.get('mutation { erasePerson(id: "bob") }');
  expect(await standingOf('b')).toBeCloseTo(52.94, 2);
  const { json } = await service.admin.get('{ belief(id: "b") { json: export(format: JSON) } }');
  await service.empty();
  await service.admin.import(json);
  expect(await standingOf('b')).toBeCloseTo(52.94, 2);
});

test('an imported argument stays authored when its file drops the author, unless the file says otherwise', async () => {
  const standings = [];
  for (const fields of [{}, { authorId: 'ann' }, {}, { authored: false }]) {
    await service.admin.import({
      statements: [belief('b'), argument('a', fields)],
      links: [supports('a', 'b')],
    });
    standings.push(await standingOf('b'));
  }
  expect(standings).toEqual(near([55.56, 52.94, 52.94, 55.56], 2));
});

test('a source that a file gains does not displace the same one that people have verified', async () => {
  const url = 'https://example.org/trial';
  const file = (...evidence) => ({
    statements: [belief('b'), argument('a', { evidence })],
    links: [supports('a', 'b')],
  });
  await service.admin.import(file({ title: 'First' }));
  await service.ann.get(
    `mutation { addEvidence(argumentId: "a", input: { id: "zz", title: "A trial", url: "${url}" }) { id } }`,
  );
  await service.bob.get('mutation { reviewEvidence(id: "zz", review: VERIFIED) { id } }');
  await service.admin.import(file({ title: 'Copy', url }, { title: 'First' }));
  expect(
    await service.anyone.get('{ argument(id: "a") { backers evidence { nodes { title repeated } } } }'),
  ).toEqual({
    backers: 1,
    evidence: { nodes: ['First', 'A trial', 'Copy'].map((title) => ({ title, repeated: title === 'Copy' })) },
  });
});
