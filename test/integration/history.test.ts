import { beforeEach, expect, test } from 'vitest';
import { argument, belief, supports } from '../support/debates.js';
import { refutationOf } from '../support/refutation.js';
import { START, useService } from '../support/service.js';

const service = useService();
const day = (days, ms = 0) => new Date(START.getTime() + days * 86_400_000 + ms).toISOString();
const historyOf = async (id) =>
  (await service.anyone.get(`{ belief(id: "${id}") { history { nodes { at summary } } } }`)).history.nodes;
const changesOf = async (filter) =>
  (
    await service.anyone.get(
      `{ debateChanges(${filter}) { nodes { kind statementId actor { id } before after } } }`,
    )
  ).nodes;

beforeEach(async () => {
  await service.ann.believe('b');
  await service.ann.argue('a', 'SUPPORTS', 'b');
});

test('history has every move of a whole score, and dates each ageing when it fell due', async () => {
  service.passDays(10);
  await service.ann.argue('later', 'SUPPORTS', 'b');
  await service.ann.get('mutation { updateStatement(id: "a", input: { title: "Moves nothing" }) { id } }');
  service.passDays(2_000);
  await service.bob.argue('fresh', 'OPPOSES', 'b');
  expect(await historyOf('b')).toEqual([
    {
      at: day(2_010),
      summary:
        'An objection was added: “Argument fresh”. The standing fell from 50 to 47. The strength fell from 54 to 48.',
    },
    {
      at: day(1_060, 1),
      summary:
        'An argument beneath it went out of date. The standing fell from 53 to 50. The strength fell from 65 to 54.',
    },
    {
      at: day(1_050, 1),
      summary:
        'An argument beneath it went out of date. The standing fell from 54 to 53. The strength fell from 75 to 65.',
    },
    {
      at: day(10),
      summary:
        'A supporting reason was added: “Argument later”. The standing rose from 53 to 54. The strength rose from 60 to 75.',
    },
    {
      at: day(0),
      summary:
        'A supporting reason was added: “Moves nothing”. The standing rose from 50 to 53. The strength rose from 50 to 60.',
    },
    { at: day(0), summary: 'It began with a standing of 50, a conclusion score of 50 and a strength of 50.' },
  ]);
  expect(
    await service.anyone.get(
      '{ argument(id: "a") { obituary { at lifecycle lastReasonRank killedBy { id } } } }',
    ),
  ).toEqual({
    obituary: { at: day(1_050, 1), lifecycle: 'OUTDATED', lastReasonRank: 50, killedBy: [] },
  });
});

test('a refuted argument has an obituary, cannot be posted again, and can come back', async () => {
  const read = () =>
    service.anyone.get(
      '{ argument(id: "a") { lifecycleSince lifecycleReason obituary { at lastReasonRank killedBy { id } } } }',
    );
  expect(await read()).toMatchObject({ lifecycleSince: day(0), obituary: null });
  service.passDays(1);
  await service.admin.import(refutationOf('a'));
  service.passDays(1);
  await service.bob.vote('a', 'DOWN');
  expect(await read()).toEqual({
    lifecycleSince: day(1),
    lifecycleReason: expect.stringMatching(
      /^It was refuted: its objections averaged 8\d and its support 0\.$/,
    ),
    obituary: { at: day(1), lastReasonRank: 50, killedBy: [{ id: 'killer' }] },
  });
  expect(
    await service.bob.refusal(
      'mutation { createArgument(input: { toId: "b", stance: SUPPORTS, text: " argument  A!" }) { id } }',
    ),
  ).toMatch(
    /^CONFLICT: The statement "a" already says this there. It has been REFUTED since 2026-06-02. It was refuted/,
  );
  await service.moderator.get('mutation { deleteStatement(id: "killer") }');
  expect(await read()).toEqual({
    lifecycleSince: day(2),
    lifecycleReason: expect.stringContaining('It was refuted before'),
    obituary: null,
  });
});

test('what is imported dead has its obituary, and an imported belief one beginning', async () => {
  const { statements, links } = refutationOf('victim');
  await service.admin.import({
    statements: [
      belief('filed'),
      argument('victim'),
      argument('old', { createdAt: day(-1_100) }),
      ...statements,
    ],
    links: [supports('victim', 'filed'), supports('old', 'filed'), supports('filed', 'b'), ...links],
  });
  const { reasons } = await service.anyone.get(
    '{ belief(id: "filed") { reasons { nodes { ... on Argument { obituary { at killedBy { id } } } } } } }',
  );
  expect(reasons.nodes).toEqual([
    { obituary: { at: day(-50, 1), killedBy: [] } },
    { obituary: { at: day(0), killedBy: [{ id: 'killer' }] } },
  ]);
  expect(await historyOf('filed')).toHaveLength(1);
  expect(await changesOf('within: "b", first: 1')).toMatchObject([
    { kind: 'IMPORTED', after: { documentId: 'file', created: 7 } },
  ]);
});

test('the log has every write but opinions, and keeps those of deleted statements within their debate', async () => {
  await service.ann.believe('other');
  await service.ann.argue('deep', 'OPPOSES', 'a');
  await service.bob.vote('a', 'UP');
  await service.moderator.get(`mutation {
    rateArgument(id: "a", linkage: 1) { id }
    updateStatement(id: "deep", input: { text: "Reworded", title: null }) { id }
    addEvidence(argumentId: "a", input: { id: "e", title: "A study" }) { id }
    removeEvidence(id: "e") { id }
    linkStatements(fromId: "a", toId: "other", stance: OPPOSES) { id }
    unlinkStatements(fromId: "a", toId: "other") { id }
    deleteStatement(id: "a")
  }`);
  const changes = await changesOf('within: "b"');
  expect(
    changes.map(({ kind, statementId, actor }) => `${actor.id} ${kind} ${statementId}`).reverse(),
  ).toEqual([
    'ann CREATED b',
    'ann CREATED a',
    'ann CREATED deep',
    'moderator EDITED deep',
    'moderator EVIDENCE_ADDED a',
    'moderator EVIDENCE_REMOVED a',
    'moderator LINKED a',
    'moderator UNLINKED a',
    'moderator DELETED a',
    'moderator DELETED deep',
  ]);
  expect(changes[0]).toMatchObject({ before: { text: 'Reworded' }, after: null });
  expect([changes[6].before, changes[6].after]).toEqual([{ text: 'Argument deep' }, { text: 'Reworded' }]);
  expect((await changesOf('within: "other", actorId: "moderator"')).map(({ kind }) => kind)).toEqual([
    'UNLINKED',
    'LINKED',
  ]);
  const { pageInfo, totalCount } = await service.anyone.get(
    '{ debateChanges(actorId: "ann", first: 3) { totalCount pageInfo { endCursor } } }',
  );
  expect([totalCount, await changesOf(`after: "${pageInfo.endCursor}"`)]).toMatchObject([
    4,
    [{ statementId: 'b' }],
  ]);
});
