import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { startExplorer } from '../support/explorer.js';
import { mcpAs } from '../support/mcp.js';
import { ANSWERS, fakeJudge, PASSING, scoresOf } from '../support/receipts.js';
import { startInstance, useService } from '../support/service.js';

const service = useService();

const REASON = { toId: 'b', stance: 'OPPOSES', text: 'Vans are needed.' };
const CREATE = 'mutation ($input: ArgumentInput!) { createArgument(input: $input) { id } }';
const standing = async () => (await service.anyone.get('{ belief(id: "b") { standing } }')).standing;
const receiptCount = async () => (await service.cypher('MATCH (r:Receipt) RETURN r.hash')).length;

/** An instance whose judge gives these scores in turn, and an agent that is connected to it. */
async function withJudge(...scores) {
  const { settings, requests } = await fakeJudge('openai', (_, count) =>
    ANSWERS.openai(JSON.stringify(scores[count - 1])),
  );
  const instance = await startInstance({ clock: service.clock, judge: settings });
  onTestFinished(instance.stop);
  return { instance, requests, agent: await mcpAs(instance, instance, 'bot', 'agent') };
}

beforeEach(() => service.ann.believe('b'));

describe('with a judge', () => {
  test('one call and one token give an argument with a receipt that verifies', async () => {
    const { agent, requests } = await withJudge(PASSING);
    const made = await agent.call('add_argument', { ...REASON, id: 'a' });
    expect(made).toMatchObject({
      status: 'published',
      receipt: { status: 'PASS', overall: 80, violations: [] },
    });
    expect(made.debate.verdict.standing).toBeLessThan(50);
    expect(JSON.stringify(requests[0].body)).toMatch(/against this statement: Belief b[^]*Vans are needed/);

    const { byAgent, receipt } = await service.anyone.get(
      '{ argument(id: "a") { byAgent receipt { document } } }',
    );
    expect([byAgent, receipt.document]).toMatchObject([
      true,
      { agentId: 'bot', metadata: { evaluator: { kind: 'judge' } } },
    ]);
    const check = 'query ($receipts: [JSON!]!) { verifyReceipts(receipts: $receipts) { valid } }';
    expect(await service.anyone.get(check, { receipts: [receipt.document] })).toEqual({ valid: true });
    await service.expectScoresRight();
  });

  test('a retry, a copy, a wrong id and bad evidence cost no judgement, and leave no receipt', async () => {
    const { agent, requests } = await withJudge(PASSING);
    const made = await agent.call('add_argument', { ...REASON, id: 'a' });
    expect(await agent.call('add_argument', { ...REASON, id: 'a' })).toEqual(made);
    expect(await agent.refusal('add_argument', REASON)).toMatch(
      /^CONFLICT: The statement "a"[^]*do not reword it/,
    );
    expect(await agent.refusal('add_argument', { ...REASON, toId: 'nope' })).toMatch(/^NOT_FOUND/);
    const evidence = [{ title: 'A study', publishedAt: '2099-01-01' }];
    expect(await agent.refusal('add_argument', { ...REASON, text: 'New.', evidence })).toMatch(
      /^BAD_USER_INPUT/,
    );
    expect([requests.length, await receiptCount()]).toEqual([1, 1]);
  });

  test('a FAIL is held, with its replies, and a judgement that fails stores nothing', async () => {
    const { agent } = await withJudge(scoresOf(0, 9, 9, 9, 9, 9), PASSING, { nonsense: 1 });
    const made = await agent.call('add_argument', REASON);
    expect(made).toMatchObject({
      status: 'held',
      receipt: { status: 'FAIL', violations: ['CONSENT_ARCHITECTURE'] },
    });
    expect(await agent.refusal('withdraw_argument', { id: made.id })).toMatch(/^FORBIDDEN: .*it is held/);
    expect((await agent.call('read_debate', { id: made.id })).argument).toMatchObject({
      status: 'held',
      holdReason: expect.stringContaining('FAIL'),
      byAgent: true,
      bearsOn: [{ id: 'b', stance: 'OPPOSES' }],
    });
    const reply = await agent.call('add_argument', { ...REASON, toId: made.id, text: 'Harmless.' });
    expect([reply.status, reply.receipt.status]).toEqual(['held', 'PASS']);
    expect(await agent.refusal('add_argument', { ...REASON, text: 'Another.' })).toMatch(/^UNAVAILABLE/);
    expect([await standing(), await receiptCount()]).toEqual([50, 2]);
  });

  test('an agent cannot score itself, and a contributor cannot use the judge', async () => {
    const { agent, instance, requests } = await withJudge();
    for (const own of [{ scores: PASSING }, { receiptHash: 'x' }, { coherence: 100 }, { judge: false }])
      expect(await agent.refusal('add_argument', { ...REASON, ...own })).toMatch(/Unrecognized key/);
    const judged = (client, more) => client.refusal(CREATE, { input: { ...REASON, judge: true, ...more } });
    expect(await judged(instance.as('bot', 'agent'), { receiptHash: 'x' })).toMatch(
      /^BAD_USER_INPUT: input.judge/,
    );
    for (const figure of [{ linkage: 100 }, { evidence: [{ title: 'A study', quality: 100 }] }])
      expect(await judged(instance.as('bot', 'agent'), figure)).toMatch(/^FORBIDDEN: An agent does not rate/);
    expect(await judged(instance.ann)).toMatch(/^FORBIDDEN: Setting input.judge/);
    const person = await mcpAs(instance, instance, 'ann', 'contributor');
    expect(await person.call('add_argument', REASON)).toMatchObject({ status: 'published', receipt: null });
    expect(requests).toEqual([]);
  });
});

describe('with no judge', () => {
  test('the argument waits in the queue, and counts once a moderator releases it', async () => {
    expect(await service.as('bot', 'agent').refusal(CREATE, { input: { ...REASON, judge: true } })).toMatch(
      /^UNAVAILABLE.*propose/,
    );
    const { id, ...made } = await (
      await mcpAs(service, service, 'bot', 'agent')
    ).call('add_argument', REASON);
    expect([made.status, made.receipt, await standing()]).toEqual(['proposed', null, 50]);
    const queue = '{ statements(held: true) { nodes { id } } }';
    expect([(await service.moderator.get(queue)).nodes, (await service.ann.get(queue)).nodes]).toEqual([
      [{ id }],
      [],
    ]);
    await service.moderator.hold(id, false);
    expect(await standing()).toBeLessThan(50);
    expect(await service.admin.get('{ belief(id: "b") { export(format: JSON) } }')).toEqual({
      export: expect.stringContaining('"byAgent":true'),
    });
  });

  test('an agent backs and withdraws only its own argument, until others take it up', async () => {
    const { call, refusal } = await mcpAs(service, service, 'bot', 'agent');
    const propose = async (id) => call('add_argument', { ...REASON, id, text: `Reason ${id}` });
    const changing = async (id) => [
      await refusal('add_evidence', { argumentId: id, title: 'A study', publishedAt: '2024-05-31' }),
      await refusal('withdraw_argument', { id }),
    ];
    for (const id of ['waiting', 'released', 'voted', 'rejected']) await propose(id);
    for (const id of ['released', 'voted']) await service.moderator.hold(id, false);
    await service.ann.vote('voted', 'UP');
    await service.moderator.hold('rejected', true, 'Off topic');
    await service.ann.argue('anns', 'SUPPORTS', 'b');

    for (const id of ['waiting', 'released']) expect(await changing(id), id).toEqual([undefined, undefined]);
    const forbidden = expect.stringMatching(/^FORBIDDEN[^]*Next: .*add_argument/);
    for (const id of ['voted', 'rejected', 'anns'])
      expect(await changing(id), id).toEqual([forbidden, forbidden]);
    for (const id of ['anns', 'b'])
      expect(await service.as('bot', 'agent').refusal(`mutation { deleteStatement(id: "${id}") }`)).toMatch(
        /^FORBIDDEN/,
      );
    const moderator = await mcpAs(service, service, 'moderator', 'moderator');
    expect(await moderator.refusal('withdraw_argument', { id: 'anns' })).toMatch(/only what you wrote/);
    await moderator.call('add_argument', { ...REASON, id: 'mine' });
    await service.ann.argue('reply', 'OPPOSES', 'mine');
    expect(await moderator.refusal('withdraw_argument', { id: 'mine' })).toMatch(/no replies/);
    await service.expectScoresRight();
  });
});

test('the explorer marks what an agent wrote, with its receipt and violations', async (context) => {
  await (await withJudge(scoresOf(9, 9, 3, 9, 9, 9))).agent.call('add_argument', REASON);
  await (
    await mcpAs(service, service, 'bot', 'agent')
  ).call('add_argument', { ...REASON, text: 'Proposed.' });
  await service.ann.argue('human', 'SUPPORTS', 'b');
  const { visit } = await startExplorer(context, { clock: service.clock });
  const { go, region, link, sees, isAccessible } = await visit('/debate?id=b', {
    id: 'moderator',
    roles: ['moderator'],
  });
  for (const text of ['Written by an AI', 'violates continuous validation', 'no receipt'])
    await sees(text, region('Cons'));
  expect(await region('Pros').textContent()).not.toContain('AI');
  await isAccessible();
  await link(/^Receipt: PASS/).click();
  await sees('It verifies');
  await go('/held');
  for (const text of ['Written by an AI', 'It is proposed']) await sees(text);
});
