import { describe, expect, test } from 'vitest';
import { argument, belief, opposes, range, supports, tree } from '../support/debates.js';
import { startInstance, useService } from '../support/service.js';

const service = useService();
const ids = (nodes) => nodes.map(({ id }) => id);

/** Follows the cursors of the connection that `pick` finds in a query with `PAGE` for its arguments. */
async function everyPage(query, pick, first, between) {
  const nodes = [];
  for (let after = null, more = true; more; await between?.()) {
    const paged = query
      .replace('PAGE', `first: ${first}, after: ${JSON.stringify(after)}`)
      .replace('NODES', 'nodes { id } pageInfo { hasNextPage endCursor }');
    const page = pick(await service.anyone.get(paged));
    nodes.push(...page.nodes);
    ({ endCursor: after, hasNextPage: more } = page.pageInfo);
  }
  return ids(nodes);
}

describe('beliefs', () => {
  const vote = (direction) => ({ votes: [{ personId: 'p', direction }] });
  const load = () =>
    service.admin.import({
      statements: [
        belief('b1', { prior: 90, createdAt: '2026-01-01' }),
        belief('b2', { prior: 10, createdAt: '2026-03-01' }),
        belief('b3', { prior: 59.5, createdAt: '2026-02-01' }),
        belief('b4', { prior: 59.4, createdAt: '2026-02-01' }),
        belief('b5', { prior: 59.4, createdAt: '2026-02-01' }),
        argument('up', { linkage: 0, importance: 0, ...vote('UP') }),
        argument('idle', { linkage: 0, importance: 0, conditions: [{ text: 'If', validity: 1 }] }),
      ],
      links: [supports('up', 'b2'), supports('idle', 'b1')],
    });

  test.each([
    ['orderBy: NEWEST', 'b2 b3 b4 b5 b1'],
    ['orderBy: HIGHEST_SCORE', 'b2 b3 b4 b5 b1'],
    ['orderBy: LOWEST_SCORE', 'b1 b3 b4 b5 b2'],
    ['orderBy: MOST_CONTESTED', 'b3 b4 b5 b2 b1'],
    ['orderBy: HIGHEST_SCORE, basis: STRENGTH', 'b1 b3 b4 b5 b2'],
    ['orderBy: LOWEST_SCORE, basis: STRENGTH', 'b2 b4 b5 b3 b1'],
    ['orderBy: MOST_CONTESTED, basis: STRENGTH, verdict: CONTESTED', 'b4 b5'],
    ['basis: STRENGTH, verdict: MODERATELY_SUPPORTED', 'b3'],
    ['verdict: CONTESTED, documentId: "file"', 'b2 b3 b4 b5 b1'],
    ['documentId: "another"', ''],
  ])('(%s) are %s, on pages of any size', async (options, order) => {
    await load();
    const expected = order.split(' ').filter(Boolean);
    for (const first of [1, 2, 5])
      expect(await everyPage(`{ beliefs(${options}, PAGE) { NODES } }`, (page) => page, first)).toEqual(
        expected,
      );
    expect(await service.anyone.get(`{ beliefs(${options}, first: 0) { totalCount } }`)).toEqual({
      totalCount: expected.length,
    });
  });

  test('a cursor is no offset: rows added or deleted meanwhile hide and repeat nothing', async () => {
    await load();
    let added = 0;
    const disturb = async () => {
      await service.ann.believe(`new${added++}`);
      if (added === 1) await service.admin.get('mutation { deleteStatement(id: "b3") }');
    };
    expect(await everyPage('{ beliefs(PAGE) { NODES } }', (page) => page, 2, disturb)).toEqual([
      'b2',
      'b3',
      'b4',
      'b5',
      'b1',
    ]);
  });

  test('a cursor from another order is refused', async () => {
    await load();
    const { pageInfo } = await service.anyone.get('{ beliefs(first: 1) { pageInfo { endCursor } } }');
    expect(
      await service.anyone.refusal(
        `{ beliefs(orderBy: HIGHEST_SCORE, after: "${pageInfo.endCursor}") { totalCount } }`,
      ),
    ).toMatch(/^BAD_USER_INPUT/);
  });
});

test('reasons come highest first, and equal ones are neither lost nor repeated', async () => {
  await service.admin.import(tree(10, 9));
  await service.bob.vote('s8', 'UP');
  await service.bob.vote('s1', 'DOWN');
  const reasons = (options) =>
    everyPage(`{ belief(id: "s0") { reasons(${options} PAGE) { NODES } } }`, (found) => found.reasons, 2);
  expect(await reasons('')).toEqual(['s8', 's2', 's3', 's4', 's5', 's6', 's7', 's9', 's1']);
  expect(await reasons('stance: OPPOSES')).toEqual(['s3', 's6', 's9']);
  expect(
    await service.anyone.get(
      '{ belief(id: "s0") { reasons(stance: SUPPORTS) { totalCount } bearsOn { totalCount } } }',
    ),
  ).toEqual({
    reasons: { totalCount: 6 },
    bearsOn: { totalCount: 0 },
  });
});

describe('in a debate with a short cut and a cycle', () => {
  const load = () =>
    service.admin.import({
      statements: [belief('b'), ...['x', 'y', 'z', 'deep'].map((id) => argument(id))],
      links: [
        supports('x', 'b'),
        opposes('y', 'x'),
        supports('z', 'y'),
        opposes('z', 'x'),
        supports('deep', 'z'),
        supports('x', 'deep'),
      ],
    });
  const mapOf = async (options) => {
    const { map } = await service.anyone.get(
      `{ belief(id: "b") { map${options} { statements { id } links { fromId toId } truncated } } }`,
    );
    return [ids(map.statements).join(' '), map.links.length, map.truncated];
  };

  test('a path is the shortest way down', async () => {
    await load();
    expect(ids((await service.anyone.get('{ statement(id: "deep") { path { id } } }')).path)).toEqual([
      'b',
      'x',
      'z',
      'deep',
    ]);
    expect(ids((await service.anyone.get('{ statement(id: "b") { path { id } } }')).path)).toEqual(['b']);
  });

  test.each([
    ['y', 'y z deep'],
    ['deep', 'deep'],
    ['unknown', 'b x z deep'],
  ])('a path from %s is %s', async (from, steps) => {
    await load();
    const { path } = await service.anyone.get(`{ statement(id: "deep") { path(from: "${from}") { id } } }`);
    expect(ids(path).join(' ')).toBe(steps);
  });

  test('a map goes level by level, and says when it is cut', async () => {
    await load();
    expect(await mapOf('')).toEqual(['b x y z deep', 6, false]);
    expect(await mapOf('(first: 5, depth: 3)')).toEqual(['b x y z deep', 6, false]);
    expect(await mapOf('(first: 4)')).toEqual(['b x y z', 4, true]);
    expect(await mapOf('(depth: 1)')).toEqual(['b x', 1, true]);
    expect(await mapOf('(depth: 0)')).toEqual(['b', 0, true]);
  });
});

test('a graph with 2^40 paths is walked by its nodes', async () => {
  const rungs = range(40).flatMap((n) =>
    ['l', 'r'].flatMap((from) => ['l', 'r'].map((to) => supports(from + (n + 1), to + n))),
  );
  await service.admin.import({
    statements: [belief('b'), ...range(41).flatMap((n) => [argument(`l${n}`), argument(`r${n}`)])],
    links: [supports('l0', 'b'), opposes('r0', 'b'), ...rungs],
  });
  await service.bob.vote('l40', 'UP');
  const { map } = await service.anyone.get(
    '{ belief(id: "b") { strength(model: BAYESIAN) map { statements { path { id } } } } }',
  );
  expect(map.statements.at(-1).path).toHaveLength(42);
  await service.admin.get('mutation { deleteStatement(id: "l0") }');
  await service.expectScoresRight();
});

test('two other models read what lies beneath a belief once', async () => {
  await service.admin.import(tree(30, 3, 't'));
  const uncached = await startInstance({ clock: service.clock, variables: { REASONGRAPH_CACHE_MB: '0' } });
  const query = '{ belief(id: "t0") { strength(model: DF_QUAD) b: strength(model: BAYESIAN) } }';
  await uncached.anyone.get(query).finally(uncached.stop);
  expect(uncached.queries.filter((name) => name.endsWith('idsBeneath'))).toHaveLength(1);
});

test('the round trips of a query do not grow with its rows', async () => {
  const statement =
    'id author { name } viewerCanEdit path { id } strength(model: DF_QUAD) bearsOn { totalCount nodes { id } }';
  const query = `{ beliefs(first: 4) { totalCount nodes {
    breakdown { supporting { count } } map { statements { id } }
    reasons { totalCount nodes { ${statement}
      ... on Argument { votes { mine } evidence { totalCount nodes { myReview argument { id } } } }
      reasons { nodes { id } }
    } }
  } } }`;
  async function queriesFor(debates, size, width) {
    await service.empty();
    for (const n of range(debates)) {
      const { statements, links } = tree(size, width, `d${n}-`);
      await service.admin.import(
        {
          statements: statements.map((each) => ({
            ...each,
            authorId: 'ann',
            evidence: [{ title: 'A study' }],
          })),
          links,
        },
        `d${n}`,
      );
    }
    // The first use of a person's token in a space is noted, by a write.
    await service.ann.get('{ currentRoles }');
    const uncached = await startInstance({ clock: service.clock, variables: { REASONGRAPH_CACHE_MB: '0' } });
    uncached.queries.length = 0;
    await uncached.ann.get(query).finally(uncached.stop);
    return uncached.queries.map((name) => name.split('/').at(-1)).sort();
  }
  const few = await queriesFor(1, 3, 1);
  const many = await queriesFor(4, 30, 4);
  // Which loads of statements share a query depends on timing.
  const isLoad = (name) => ['statementsWithLinks', 'reasonOutlines', 'idsBeneath'].includes(name);
  expect(many.filter(isLoad).length).toBeLessThanOrEqual(9);
  const others = (names) => names.filter((name) => !isLoad(name));
  expect(others(many)).toEqual(others(few));
  expect(others(few).join(' ')).toMatchInlineSnapshot(
    `"allReasons beliefCount delta evidenceCounts evidencePages hasOthersContributions heldAmong nearestBeneath newestBeliefs peopleById reviewsBy votesBy"`,
  );
});
