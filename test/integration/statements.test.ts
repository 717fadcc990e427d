import { describe, expect, test } from 'vitest';
import { range } from '../support/debates.js';
import { START, useService } from '../support/service.js';

const service = useService();
const idsOf = async (label) =>
  (await service.cypher(`MATCH (n:${label}) RETURN n.id AS id ORDER BY id`)).map(({ id }) => id);
const scoresOf = (id) => service.anyone.get(`{ belief(id: "${id}") { conclusionScore strength } }`);

test('an argument is stored with all that it carries, and moves its belief', async () => {
  await service.ann.believe('b', { prior: 40 });
  expect(await scoresOf('b')).toEqual({ conclusionScore: 50, strength: 40 });
  const text = 'Quotes " \' `, $params, {{braces}}, <b>tags</b>, \u0000, 🙂 and\nlines stay text. ';
  const created = await service.moderator.get(
    `mutation ($input: ArgumentInput!) { createArgument(input: $input) {
      text title createdAt author { id } lifecycle coherence linkage importance fallacies otherwiseValidity
      conditions { text validity } stakeholderImpacts { stakeholder magnitude effect }
      evidence { nodes { title url quality publishedAt credibility } }
      health { strength integrity freshness relevance impact overall }
      factors { evidenceSupport resistance networkPosition expertConsensus } reasonRank weightedScore
      bearsOn { edges { stance effect backfires node { ... on Belief { conclusionScore } } } }
    } }`,
    {
      input: {
        text,
        title: 'Title',
        toId: 'b',
        stance: 'SUPPORTS',
        coherence: 80,
        linkage: 100,
        fallacies: ['straw man', 'straw man'],
        conditions: [{ text: 'If dry', validity: 70 }],
        otherwiseValidity: 10,
        stakeholderImpacts: [{ stakeholder: 'Farmers', magnitude: -7 }],
        evidence: [
          {
            title: 'A study',
            url: 'https://example.org/',
            quality: 100,
            publishedAt: '2025-01-01T02:00:00+02:00',
          },
        ],
      },
    },
  );
  const near = (figure) => expect.closeTo(figure, 9);
  expect(created).toEqual({
    text,
    title: 'Title',
    createdAt: START.toISOString(),
    author: { id: 'moderator' },
    lifecycle: 'CONDITIONAL',
    coherence: 80,
    linkage: 100,
    importance: 50,
    fallacies: ['straw man'],
    otherwiseValidity: 10,
    conditions: [{ text: 'If dry', validity: 70 }],
    stakeholderImpacts: [{ stakeholder: 'Farmers', magnitude: -7, effect: 'HARMED' }],
    evidence: {
      nodes: [
        {
          title: 'A study',
          url: 'https://example.org/',
          quality: 100,
          publishedAt: '2025-01-01T00:00:00.000Z',
          credibility: 50,
        },
      ],
    },
    health: { strength: 75, integrity: 60, freshness: 100, relevance: 80, impact: 60, overall: 75 },
    factors: { evidenceSupport: 65, resistance: 50, networkPosition: 50, expertConsensus: 50 },
    reasonRank: 56,
    weightedScore: near(44.8),
    bearsOn: {
      edges: [
        { stance: 'SUPPORTS', effect: near(-5.2), backfires: true, node: { conclusionScore: near(44.8) } },
      ],
    },
  });
  await service.expectScoresRight();
});

test('nodes have native values and a name, for Neo4j Browser', async () => {
  await service.ann.believe('b', { text: 'long '.repeat(100) });
  await service.ann.argue('a', 'SUPPORTS', 'b', { evidence: [{ title: 'A study' }] });
  await service.bob.vote('a', 'UP');
  expect(await service.cypher('MATCH (n) WHERE n.name IS NULL OR size(n.name) > 60 RETURN n')).toEqual([]);
  const types = 'valueType(a.upVotes) AS votes, valueType(a.reasonRank) AS rank, toString(a.createdAt) AS at';
  expect(
    await service.cypher(
      `MATCH (:Person)-[:VOTED]->(a:Statement:Argument)<-[:BACKS]-(:Evidence) RETURN ${types}`,
    ),
  ).toEqual([{ votes: 'INTEGER NOT NULL', rank: 'FLOAT NOT NULL', at: '2026-06-01T00:00:00Z' }]);
});

describe('an id in an input', () => {
  test('makes one node of 20 parallel creates', async () => {
    await Promise.all(range(20).map(() => service.ann.believe('b')));
    await Promise.all(
      range(20).map(() => service.ann.argue('a', 'OPPOSES', 'b', { evidence: [{ title: 'One' }] })),
    );
    const add = 'mutation { addEvidence(argumentId: "a", input: { id: "e", title: "Two" }) { id } }';
    await Promise.all(range(20).map(() => service.bob.get(add)));
    expect([await idsOf('Statement'), (await idsOf('Evidence')).length]).toEqual([['a', 'b'], 2]);
  });

  test.each([
    'createBelief(input: { id: "b", text: "Another" })',
    'createArgument(input: { id: "a", text: "Argument a", toId: "b", stance: OPPOSES })',
    'createBelief(input: { id: "a", text: "Argument a" })',
    'addEvidence(argumentId: "a", input: { id: "e", title: "Another" })',
    'createArgument(input: { text: "New", toId: "b", stance: OPPOSES, evidence: [{ id: "e", title: "One" }] })',
  ])('conflicts in %s', async (mutation) => {
    await service.ann.believe('b');
    await service.ann.argue('a', 'SUPPORTS', 'b', { evidence: [{ id: 'e', title: 'One' }] });
    expect(await service.ann.refusal(`mutation { ${mutation} { id } }`)).toMatch(
      /^CONFLICT: The id "\w" is taken/,
    );
  });
});

test('an update keeps what is left out, and clears what is null', async () => {
  await service.ann.believe('b', { title: 'Old', prior: 10 });
  await service.ann.argue('a', 'SUPPORTS', 'b', {
    coherence: 80,
    fallacies: ['x'],
    conditions: [{ text: 'If', validity: 1 }],
  });
  expect(
    await service.ann
      .get(`mutation { updateStatement(id: "a", input: { text: "New", conditions: null, coherence: null }) {
      text ... on Argument { fallacies lifecycle coherence }
    } }`),
  ).toEqual({ text: 'New', fallacies: ['x'], lifecycle: 'ACTIVE', coherence: 50 });
  expect(
    await service.ann.get(
      'mutation { updateStatement(id: "b", input: { title: null, prior: null }) { title ... on Belief { prior } } }',
    ),
  ).toEqual({ title: null, prior: 50 });
  await service.expectScoresRight();
});

test('each mutation of a request sees those before it', async () => {
  await service.ann.believe('b');
  await service.ann.argue('a', 'SUPPORTS', 'b');
  const vote = (direction) =>
    `voteOnArgument(id: "a", direction: ${direction}) { bearsOn { nodes { ... on Belief { conclusionScore } } } }`;
  const { data } = await service.bob.send(`mutation { up: ${vote('UP')} down: ${vote('DOWN')} }`);
  expect([data.up, data.down].map(({ bearsOn }) => bearsOn.nodes[0].conclusionScore)).toEqual([55, 45]);
});

describe('links', () => {
  test("a second target takes PageRank from a supporter's first, and unlinking gives it back", async () => {
    await service.ann.believe('b');
    await service.ann.believe('other');
    await service.ann.argue('a', 'SUPPORTS', 'b');
    await service.ann.argue('shared', 'SUPPORTS', 'a');
    const before = await scoresOf('b');
    await service.ann.link('shared', 'SUPPORTS', 'other');
    expect((await scoresOf('b')).conclusionScore).toBeLessThan(before.conclusionScore);
    await service.ann.get('mutation { unlinkStatements(fromId: "shared", toId: "other") { id } }');
    expect(await scoresOf('b')).toEqual(before);
  });

  test('linking again changes nothing, and the other stance turns the one link', async () => {
    await service.ann.believe('b');
    await service.ann.argue('a', 'SUPPORTS', 'b');
    await service.bob.link('a', 'SUPPORTS', 'b');
    await service.ann.link('a', 'OPPOSES', 'b');
    expect(await service.anyone.get('{ belief(id: "b") { reasons { edges { stance } } } }')).toEqual({
      reasons: { edges: [{ stance: 'OPPOSES' }] },
    });
  });

  test('a cycle is marked while it lasts', async () => {
    await service.ann.believe('b');
    await service.ann.argue('a', 'SUPPORTS', 'b');
    const circular = () => service.anyone.get('{ statement(id: "a") { circular converged } }');
    await service.ann.link('b', 'SUPPORTS', 'a');
    expect(await circular()).toEqual({ circular: true, converged: true });
    await service.ann.get('mutation { unlinkStatements(fromId: "b", toId: "a") { id } }');
    expect(await circular()).toEqual({ circular: false, converged: true });
    await service.expectScoresRight();
  });

  test('unlinking is refused if an argument would be left in a cycle that reaches no belief', async () => {
    await service.ann.believe('b');
    await service.ann.argue('a', 'SUPPORTS', 'b');
    await service.ann.argue('c', 'SUPPORTS', 'a');
    await service.ann.link('a', 'OPPOSES', 'c');
    expect(await service.ann.refusal('mutation { unlinkStatements(fromId: "a", toId: "b") { id } }')).toBe(
      'CONFLICT: Without this link the argument "a" would reach no belief. Link it elsewhere first, or delete it.',
    );
  });
});

test('deleting takes the arguments that then reach no belief, and nothing else', async () => {
  const { ann } = service;
  for (const id of ['b', 'other', 'beneath']) await ann.believe(id);
  await ann.argue('a', 'SUPPORTS', 'b', { evidence: [{ title: 'Goes too' }] });
  await ann.argue('loop', 'OPPOSES', 'a');
  await ann.link('a', 'OPPOSES', 'loop');
  await ann.argue('shared', 'SUPPORTS', 'loop');
  await ann.link('shared', 'SUPPORTS', 'other');
  await ann.link('beneath', 'SUPPORTS', 'a');
  await ann.argue('under-belief', 'SUPPORTS', 'beneath');
  expect(await ann.get('mutation { deleteStatement(id: "b") }')).toBe('b');
  expect([await idsOf('Statement'), await idsOf('Evidence')]).toEqual([
    ['beneath', 'other', 'shared', 'under-belief'],
    [],
  ]);
  await service.expectScoresRight();
});

test('a lookup of an unknown id, or of the other kind, is null', async () => {
  await service.ann.believe('b');
  expect(
    await service.anyone.send(
      '{ statement(id: "x") { id } argument(id: "b") { id } person(id: "x") { id } currentPerson { id } }',
    ),
  ).toEqual({
    data: { statement: null, argument: null, person: null, currentPerson: null },
  });
});
