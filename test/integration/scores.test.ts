import { expect, test } from 'vitest';
import { loadSeeds } from '../../src/app/seeds.js';
import { readerOf } from '../../src/debate/reader.js';
import { VERDICTS } from '../../src/debate/scoring/interpretation.js';
import { LIFECYCLES } from '../../src/debate/scoring/lifecycle.js';
import { scoreDebate } from '../../src/debate/scoring/score-debate.js';
import { repairScores, verifyScores } from '../../src/debate/upkeep/verify.js';
import { tree } from '../support/debates.js';
import { START, useService } from '../support/service.js';
import { debateOfVector, near, readVectors } from '../support/vectors.js';

const service = useService();
const beliefScore = async (id) =>
  (await service.anyone.get(`{ belief(id: "${id}") { conclusionScore } }`)).conclusionScore;

test.each(readVectors('beliefs').slice(-3))(
  '$name gives its figures over GraphQL, under every model',
  async (vector) => {
    const debate = debateOfVector(vector);
    await service.admin.import(debate);
    const { map } = await service.anyone.get(`{ belief(id: "b0") { map { statements {
    id strength circular dfQuad: strength(model: DF_QUAD) bayesian: strength(model: BAYESIAN)
    ... on Belief { conclusionScore }
    ... on Argument { reasonRank weightedScore lifecycle health { strength integrity freshness relevance impact } }
  } } } }`);
    const [dfQuads, bayesians] = ['DF_QUAD', 'BAYESIAN'].map((model) => scoreDebate(debate, START, model));
    expect(map.statements.length).toBeGreaterThan(30);
    for (const { id, dfQuad, bayesian, ...figures } of map.statements) {
      expect(vector.expected[id]).toMatchObject(near(figures));
      expect([dfQuad, bayesian]).toEqual(
        near([dfQuads.get(id).figures.strength, bayesians.get(id).figures.strength], 9),
      );
    }
  },
);

test('the seeds show every status and verdict, and load only into an empty graph', async () => {
  expect([await loadSeeds(service.graph), await loadSeeds(service.graph)]).toEqual([4, 0]);
  const { nodes } = await service.anyone.get(`{ beliefs { nodes {
    interpretation { verdict } map { statements { ... on Argument { lifecycle evidence { nodes { title } } } } }
  } } }`);
  const argumentsShown = nodes.flatMap(({ map }) => map.statements).filter(({ lifecycle }) => lifecycle);
  expect(new Set(nodes.map(({ interpretation }) => interpretation.verdict))).toEqual(new Set(VERDICTS));
  expect(new Set(argumentsShown.map(({ lifecycle }) => lifecycle))).toEqual(new Set(LIFECYCLES));
  expect(
    argumentsShown
      .flatMap(({ evidence }) => evidence.nodes)
      .filter(({ title }) => !title.startsWith('Example')),
  ).toEqual([]);
  await service.expectScoresRight();
});

test('freshness is computed on reading, and a read first rescores what has gone stale', async () => {
  await service.ann.believe('b');
  await service.ann.argue('a', 'SUPPORTS', 'b');
  await service.bob.vote('a', 'UP');
  const read = () => service.anyone.get('{ argument(id: "a") { lifecycle health { freshness } } }');
  service.passDays(1_050);
  expect([await read(), await beliefScore('b')]).toEqual([
    { lifecycle: 'ACTIVE', health: { freshness: 30 } },
    55,
  ]);
  service.passDays(15);
  await service.expectScoresRight();
  expect([await beliefScore('b'), await read()]).toEqual([
    50,
    { lifecycle: 'OUTDATED', health: { freshness: 29 } },
  ]);

  const publishedAt = service.clock().toISOString();
  await service.bob.get(
    `mutation { addEvidence(argumentId: "a", input: { title: "News", publishedAt: "${publishedAt}" }) { id } }`,
  );
  expect(await read()).toEqual({ lifecycle: 'ACTIVE', health: { freshness: 100 } });
});

test('ageing needs no reader', async () => {
  await service.admin.import(tree(3, 1));
  service.passDays(2_000);
  await service.graph.runtimes.default.cacheSync.catchUp();
  expect(
    await service.cypher('MATCH (a:Argument) RETURN DISTINCT a.lifecycle AS status, a.agesAt AS due'),
  ).toEqual([{ status: 'OUTDATED', due: null }]);
});

test('a vote at the foot of a chain 2,000 deep rescores it', async () => {
  await service.admin.import(tree(2_000, 1));
  expect(await service.bob.vote('s1999', 'DOWN')).toEqual({ votes: { up: 0, down: 1, mine: 'DOWN' } });
  await service.expectScoresRight();
});

test('verify finds edits made by hand, and repair mends them', async () => {
  await service.admin.import(tree(4, 1));
  await service.cypher('MATCH (s {id: "s3"}) SET s.reasonRank = s.reasonRank + 0.000001');
  expect((await verifyScores(service.operator())).mismatches).toMatchObject([
    { id: 's3', expected: { reasonRank: 50 } },
  ]);

  await service.cypher(
    'MATCH (b:Belief) CREATE (:Statement:Argument {space: "default", id: "new", text: "By hand"})-[:OPPOSES]->(b)',
  );
  const repaired = await repairScores(service.operator());
  expect(repaired.mismatches.map(({ id }) => id)).toEqual(['new', 's0', 's3']);
  expect(await service.anyone.get('{ argument(id: "new") { reasonRank createdAt } }')).toEqual({
    reasonRank: 50,
    createdAt: START.toISOString(),
  });
  await service.expectScoresRight();
});

test('a statement that was made by hand can be deleted before it has ever been scored', async () => {
  await service.cypher('CREATE (:Statement:Argument {space: "default", id: "new", text: "By hand"})');
  expect(await service.moderator.get('mutation { deleteStatement(id: "new") }')).toBe('new');
});

test('evidence that was read half deleted is not found, and so its query may run again', async () => {
  await expect(readerOf(service.operator()).argumentOf({ id: 'e' })).rejects.toMatchObject({
    code: 'NOT_FOUND',
  });
});

test('recalculateBelief trusts no stored figure beneath it', async () => {
  await service.admin.import(tree(4, 1));
  const right = await beliefScore('s0');
  await service.cypher(
    'MATCH (s:Statement) SET s.evidenceSupport = 1, s.weightedScore = 1, s.conclusionScore = 1',
  );
  expect(await service.moderator.get('mutation { recalculateBelief(id: "s0") { conclusionScore } }')).toEqual(
    { conclusionScore: right },
  );
  await service.expectScoresRight();
});
