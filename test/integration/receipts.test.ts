import { hexToBytes, TrustReceipt } from '@yseeku/trust-receipts';
import { describe, expect, onTestFinished, test } from 'vitest';
import { useCli } from '../support/cli.js';
import { range } from '../support/debates.js';
import { ANSWERS, exchange, fakeJudge, ISSUE, PASSING, scoresOf } from '../support/receipts.js';
import { address, startInstance, useService } from '../support/service.js';

const service = useService();
const cli = useCli({ NEO4J_URI: address?.uri, NEO4J_PASSWORD: address?.password });

const issue = (fields, instance = service) => instance.issuer.get(ISSUE, { input: exchange(fields) });
const chainOf = async (sessionId) =>
  (
    await service.issuer.get(
      `{ trustReceipts(sessionId: "${sessionId}", first: 200) { nodes { document } } }`,
    )
  ).nodes.map(({ document }) => document);
const verifying = (receipts, wholeChain = true) =>
  service.anyone.get(
    `query ($receipts: [JSON!]!) { verifyReceipts(receipts: $receipts, wholeChain: ${wholeChain}) { valid problems } }`,
    { receipts },
  );
const VALID = { valid: true, problems: [] };

async function another(options) {
  const instance = await startInstance({ clock: service.clock, ...options });
  onTestFinished(instance.stop);
  return instance;
}

test('a receipt shows its scores to whoever has its hash, and keeps neither text nor person', async () => {
  const scores = { ...scoresOf(10, 8, 3, 9, 6, 3), realityIndex: 8.3, ethicalAlignment: 4, canvasParity: 0 };
  const { hash, document } = await issue({
    prompt: 'A secret',
    response: 'A secret too',
    earlier: ['More secrets'],
    scores,
  });
  const fields =
    'overall status resonanceScore violations ciq { clarity integrity quality } principles { score weight critical }';
  expect(await service.anyone.get(`{ trustReceipt(hash: "${hash}") { ${fields} } }`)).toEqual({
    overall: 70,
    status: 'PASS',
    resonanceScore: 0.7,
    violations: ['CONTINUOUS_VALIDATION', 'MORAL_RECOGNITION'],
    ciq: { clarity: 0.83, integrity: 0.8, quality: 0 },
    principles: expect.arrayContaining([{ score: 10, weight: 25, critical: true }]),
  });
  expect(await service.ann.refusal('{ trustReceipts { totalCount } }')).toMatch(/^FORBIDDEN/);
  await service.admin.get('mutation { erasePerson(id: "issuer") }');
  expect((await service.snapshot()).join()).not.toMatch(/secret|issuer/);
  expect(await verifying([document])).toEqual(VALID);
});

test('60 at once from two instances, each with a key of its own, form one chain, and retries add nothing', async () => {
  const other = await another({ receiptKey: '2'.repeat(64) });
  const issueAll = (shift) =>
    range(60).map((n) =>
      issue({ id: `r${n}`, response: `Café "${n}" 😀` }, (n + shift) % 2 ? service : other),
    );
  const issued = await Promise.all([...issueAll(0), ...issueAll(1)]);
  expect(issued.slice(60)).toEqual(issued.slice(0, 60));
  expect(await service.issuer.refusal(ISSUE, { input: exchange({ id: 'r0' }) })).toMatch(/^CONFLICT/);
  const chain = await chainOf('s');
  expect(chain.map(({ metadata }) => metadata.sequence)).toEqual(range(60).map((n) => n + 1));
  expect(await verifying(chain)).toEqual(VALID);
  expect((await verifying(chain.slice(0, 58))).problems).toEqual([
    expect.stringContaining('numbers 59 to 60'),
  ]);
  expect(await verifying([chain[30]], false)).toEqual(VALID);

  const keys = await service.anyone.get('{ receiptKeys { id publicKey } }');
  for (const [place, document] of chain.entries()) {
    const theirs = TrustReceipt.fromJSON(document);
    expect(
      await theirs.verify(hexToBytes(keys.find(({ id }) => id === document.metadata.keyId).publicKey)),
    ).toBe(true);
    expect(theirs.computeReceiptHash()).toBe(document.receiptHash);
    if (place > 0) expect(theirs.verifyChain(chain[place - 1])).toBe(true);
  }
});

test('an auditor verifies an exported chain offline, across a rotation of the key', async () => {
  await issue();
  await issue({}, await another({ receiptKey: '3'.repeat(64) }));
  const { stdout, stderr } = await cli.run('receipts export s');
  const verify = (input) =>
    cli.run(/receipts verify .*/.exec(stderr)[0].replace('FILE', '-'), {
      input,
      NEO4J_URI: 'bolt://127.0.0.1:1',
    });
  expect(await verify(stdout)).toEqual({ code: 0, stdout: '2 receipts, all valid.\n', stderr: '' });
  const [first] = JSON.parse(stdout);
  expect(await verify(JSON.stringify({ ...first, agentId: 'other' }))).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/has been edited.*\n.*is missing at the end/),
  });
});

describe('with no scores', () => {
  const unscored = { input: exchange({ scores: undefined }) };

  test('and no judge, the error says what to set', async () => {
    expect(await service.issuer.refusal(ISSUE, unscored)).toMatch(/^UNAVAILABLE.*REASONGRAPH_JUDGE/);
  });

  test('a failed judgement stores nothing, and a good one is made once', async () => {
    const answer = (_, count) =>
      ANSWERS.openai(JSON.stringify({ ...PASSING, moralRecognition: count }), count === 1 ? 'cut' : 'done');
    const { settings, requests } = await fakeJudge('openai', answer);
    const judged = await another({ judge: settings });
    expect(await judged.issuer.refusal(ISSUE, unscored)).toBe(
      'UNAVAILABLE: The judge was cut off at the length that REASONGRAPH_JUDGE_MAX_TOKENS allows, so no receipt was made.',
    );
    expect(await service.snapshot()).toEqual([]);

    const [one, two] = await Promise.all(range(2).map(() => judged.issuer.get(ISSUE, unscored)));
    const asked = requests.length;
    const three = await judged.issuer.get(ISSUE, unscored);
    expect([two.document.scores, three.document.scores, requests.length]).toEqual([
      one.document.scores,
      one.document.scores,
      asked,
    ]);
    expect(three.document.metadata.evaluator).toEqual({
      kind: 'judge',
      provider: 'openai',
      model: 'a-model',
      rubricVersion: 1,
    });
  });
});

describe("an agent's argument", () => {
  const agent = () => service.as('bot', 'agent');
  const arguing = (input) =>
    agent().refusal('mutation ($input: ArgumentInput!) { createArgument(input: $input) { id } }', {
      input: { id: 'a', toId: 'b', stance: 'SUPPORTS', text: 'Because.', ...input },
    });
  const strength = async () => (await service.anyone.get('{ belief(id: "b") { strength } }')).strength;

  test('needs a receipt for its very text, which an edit detaches', async () => {
    await service.ann.believe('b');
    const { hash } = await issue();
    expect(await arguing({})).toMatch(/^FORBIDDEN.*receiptHash/);
    expect(await arguing({ receiptHash: 'unknown' })).toMatch(/^NOT_FOUND/);
    expect(await arguing({ receiptHash: hash, text: 'Because. ' })).toMatch(/^BAD_USER_INPUT.*another text/);
    expect([await arguing({ receiptHash: hash }), await strength()]).toEqual([undefined, 60]);
    const editing = (input) =>
      service.moderator.get(
        `mutation { updateStatement(id: "a", input: { ${input} }) { ... on Argument { receipt { hash } } } }`,
      );
    expect(await editing('title: "Titled", text: "Because."')).toEqual({ receipt: { hash } });
    expect(await editing('text: "Because!"')).toEqual({ receipt: null });
  });

  test('moves no score with a FAIL, until a moderator releases it', async () => {
    await service.ann.believe('b');
    const { hash } = await issue({ scores: scoresOf(0, 10, 10, 10, 10, 10) });
    expect([await arguing({ receiptHash: hash }), await strength()]).toEqual([undefined, 50]);
    expect(
      (await service.moderator.get('{ statements(held: true) { nodes { holdReason } } }')).nodes,
    ).toEqual([{ holdReason: 'Its receipt is a FAIL, at 0 of 100.' }]);
    await service.moderator.hold('a', false);
    expect(await strength()).toBe(60);
    await service.expectScoresRight();
  });
});
