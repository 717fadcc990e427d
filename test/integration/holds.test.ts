import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { asFile } from '../support/client.js';
import { fieldsAround, idArguments, usedBy } from '../support/coverage.js';
import { useBothExecutors } from '../support/executors.js';
import { mcpAs } from '../support/mcp.js';
import { refutationOf } from '../support/refutation.js';
import { everyFieldOf } from '../support/selections.js';
import { address, startInstance, useService } from '../support/service.js';
import { socketOf } from '../support/sockets.js';

const service = useService();
const askBoth = useBothExecutors();

/** An instance to which all texts mean the same, so that every statement is similar to any text. */
let reader;
beforeAll(async () => {
  const vector = Float32Array.from({ length: 384 }, (_, place) => Number(place === 0));
  const embedder = { embed: async (texts) => texts.map(() => vector) };
  if (address) reader = await startInstance({ clock: service.clock, embedder });
});
afterAll(() => reader?.stop());

const ARGUMENTS = {
  breakpoint: 'direction: DOWN, basis: STRENGTH',
  whatIf: 'scenario: { at: "2040-01-01" }',
  // These two are tried apart.
  export: null,
  history: null,
};
const whole = (type) => `{ ${everyFieldOf(type, ARGUMENTS).join(' ')} }`;
const [BELIEF, ARGUMENT, QUESTION, DECISION] = [
  'Belief',
  'Argument',
  'DebateQuestion',
  'QuestionDecision',
].map(whole);
const REASONS = '{ reasons { totalCount nodes { id } } bearsOn { totalCount nodes { id } } }';

/** Every way to a statement that a reader has. Each is a query of its own, small enough to be compiled. */
const READS = [
  'statement(id: "secret") { id }',
  'argument(id: "secret") { id }',
  'belief(id: "secret-belief") { id }',
  `statements { nodes { ... on Belief ${BELIEF} } }`,
  `statements { nodes { ... on Argument ${ARGUMENT} } }`,
  `statements { nodes {
    bayesian: strength(model: BAYESIAN) reasons(orderBy: STANDING) { edges { premise unconfirmed node { id } } }
    ... on Belief { interval(basis: STANDING) { low high } map(first: 2) { truncated statements { id } } }
  } }`,
  `statements ${whole('StatementConnection')}`,
  'statements(held: false) { totalCount }',
  'statements(authorId: "bob") { totalCount nodes { id } }',
  'statements(within: "b") { totalCount nodes { id } }',
  'statements(within: "secret") { totalCount }',
  `beliefs ${whole('BeliefConnection')}`,
  'beliefs(orderBy: HIGHEST_SCORE) { nodes { id } }',
  'beliefs(orderBy: MOST_CONTESTED) { nodes { id } }',
  'beliefs(orderBy: MOST_ARGUED, imported: false) { nodes { id } }',
  `searchStatements(text: "secret") ${whole('StatementHit')}`,
  'searchStatements(text: "secret", within: "secret") { score }',
  'similarStatements(text: "secret") { statement { id } }',
  'similarStatements(text: "secret", within: "secret") { statement { id } }',
  ...['Statement", id: "secret', 'Argument", id: "secret', 'Belief", id: "secret-belief'].map(
    (reference) => `_entities(representations: [{ __typename: "${reference}" }]) { __typename }`,
  ),
  `debateChanges ${whole('DebateChangeConnection')}`,
  'debateChanges(within: "b") { totalCount }',
  'debateChanges(within: "secret") { totalCount }',
  'debateChanges(actorId: "bob") { totalCount }',
  'debateChanges(since: "2020-01-01") { totalCount }',
  'beliefs(authorId: "bob") { totalCount nodes { id } }',
  'belief(id: "b") { export(format: CSV) }',
  `debateQuestion(id: "q") ${QUESTION}`,
  'debateQuestion(id: "q") { export(format: ARGDOWN) }',
  `debateQuestions { nodes { options { id } } } page: debateQuestions ${whole('DebateQuestionConnection')}`,
  `currentPerson { opinions ${whole('OpinionConnection')} }`,
  'statement(id: "a") { path(from: "secret-belief") { id } }',
  'belief(id: "b") { whatIf(scenario: { add: [{ text: "No", toId: "b", stance: OPPOSES, evidence: [{ id: "secret-evidence", title: "Again" }] }] }) { strength } }',
].map((read) => `{ ${read} }`);
/** These list what was imported or deleted, and have a test of their own. */
const FILES = `{ debateDocuments ${whole('DebateDocumentConnection')} }`;
const DELETED = `{ deletedStatements ${whole('DeletedStatementConnection')} }`;
const QUEUE = '{ statements(held: true) { totalCount nodes { id } } }';
/** A statement that counted before it was held has left its mark on the scores of that time. */
const HISTORY = `{ belief(id: "b") { history ${whole('ScoreChangeConnection')} } }`;

const whatIf = (scenario) => `{ belief(id: "b") { whatIf(scenario: { ${scenario} }) { strength } } }`;
const mutations = (...fields) => fields.map((field) => `mutation { ${field} }`);

/** What a contributor is told does not exist. */
const ATTEMPTS = [
  ...mutations(
    'createArgument(input: { text: "No", toId: "secret", stance: OPPOSES }) { id }',
    'updateStatement(id: "secret", input: { text: "New" }) { id }',
    'deleteStatement(id: "secret")',
    'linkStatements(fromId: "secret", toId: "a", stance: OPPOSES) { id }',
    'linkStatements(fromId: "a", toId: "secret-belief", stance: OPPOSES) { id }',
    'unlinkStatements(fromId: "secret", toId: "b") { id }',
    'unlinkStatements(fromId: "a", toId: "secret") { id }',
    'addEvidence(argumentId: "secret", input: { title: "More" }) { id }',
    'removeEvidence(id: "secret-evidence") { id }',
    'reviewEvidence(id: "secret-evidence", review: DISPUTED) { id }',
    'voteOnArgument(id: "secret", direction: UP) { id }',
    'voteOnArgument(id: "secret-belief", direction: UP) { id }',
    'rateArgument(id: "secret", linkage: 1) { id }',
    'restoreStatement(id: "secret") { id }',
    'createDebateQuestion(text: "Which?", optionIds: ["secret-belief"]) { id }',
    'updateDebateQuestion(id: "q", optionIds: ["secret-belief"]) { id }',
    'recordDecision(questionId: "q", chosenId: "secret-belief", rationale: "Why not") { id }',
  ),
  whatIf('remove: ["secret"]'),
  whatIf('suppose: [{ id: "secret", holds: true }]'),
  whatIf('change: [{ id: "secret", to: { linkage: 1 } }]'),
  whatIf('add: [{ text: "No", toId: "secret", stance: OPPOSES }]'),
  '{ currentPerson { expertise(statementId: "secret") } }',
  '{ currentPerson { learningPath(beliefId: "secret-belief") { circular } } }',
];
const WATCH_SECRET = 'subscription { beliefChanged(id: "secret-belief") { id } }';
const WATCH = `subscription { beliefChanged(id: "b") { id belief ${BELIEF} } }`;

/** What only those may do who see what is held. A contributor is refused whatever is named. */
const RESERVED = [
  '{ belief(id: "b") { export(format: JSON) } }',
  ...mutations(
    'holdStatement(id: "secret", held: false) { id }',
    'mergeStatements(duplicateId: "secret", intoId: "secret-belief") { id }',
    'recalculateBelief(id: "secret-belief") { id }',
  ),
];

/** Writes beside what is held, whose answers could lead to it. */
const WRITES = mutations(
  `createBelief(input: { text: "Another" }) ${BELIEF}`,
  `createArgument(input: { id: "new", text: "New", toId: "b", stance: OPPOSES }) ${ARGUMENT}`,
  `updateStatement(id: "b", input: { prior: 40 }) { ... on Belief ${BELIEF} }`,
  `linkStatements(fromId: "new", toId: "a", stance: OPPOSES) ${REASONS}`,
  `unlinkStatements(fromId: "new", toId: "a") ${REASONS}`,
  `addEvidence(argumentId: "a", input: { id: "more", title: "More" }) { argument ${ARGUMENT} }`,
  `removeEvidence(id: "more") ${ARGUMENT}`,
  `voteOnArgument(id: "a", direction: null) ${ARGUMENT}`,
  `updateDebateQuestion(id: "q", optionIds: ["b"]) ${QUESTION}`,
  `recordDecision(questionId: "q", rationale: "None will do") ${DECISION}`,
  `importDocument(content: "[Another]: Yet another.") ${whole('DocumentImport')}`,
);

/** A held statement's id stays taken, which is all that can be learnt of it. */
const TAKEN = [
  whatIf('add: [{ id: "secret", text: "No", toId: "b", stance: OPPOSES }]'),
  ...mutations(
    'createBelief(input: { id: "secret-belief", text: "Again" }) { id }',
    `importDocument(content: ${JSON.stringify(asFile({ statements: [{ id: 'secret-belief', kind: 'BELIEF', text: 'Belief secret-belief' }] }))}) { created }`,
    'createArgument(input: { id: "secret", text: "Again", toId: "b", stance: OPPOSES }) { id }',
    'createArgument(input: { text: "Again", toId: "b", stance: OPPOSES, evidence: [{ id: "secret-evidence", title: "Again" }] }) { id }',
    'addEvidence(argumentId: "a", input: { id: "secret-evidence", title: "Again" }) { id }',
  ),
];

/** The types that say nothing of any statement. A field of theirs that leads to one must still be read. */
const OTHER_TYPES =
  `Query Mutation _Service Person Concept ConceptBundle ConceptConnection ConceptEdge ConceptLink Requirement
  LearningStep Readiness ReadinessGate Trust TrustCalibration TrustConnection TrustEdge Verification VerificationConnection
  VerificationEdge Retraction TrustReceipt TrustReceiptConnection TrustReceiptEdge CiqMetrics PrincipleScore ReceiptCheck ReceiptKey
  LearnerConnection LearnerEdge GraphSpace SpaceAdmission SpaceInvitationOffer SpaceInvitation SpaceMember SpaceMemberConnection SpaceMemberEdge`.split(
    /\s+/,
  );

/** The arguments that take the id of something else than a statement or its evidence. */
const OTHER_IDS = [
  /\.(conceptIds?|personId|authorId|actorId|documentId|sessionId|receiptHash|questionId)$/,
  /^\w+\.(debateQuestion|(create|update|delete)DebateQuestion)\.id$/,
  /^Query\.(concept\.id|person\.id|people\.ids|trustReceipt\.hash)$/,
  /^Mutation\.(createConcept\.input|updateConcept|deleteConcept|erasePerson|issueReceipt\.input)\.id$/,
  /^Mutation\.((un)?linkConcepts\.(from|to)Id|recordVerifications\.inputs\.id|retractVerification\.id)$/,
  /^Mutation\.(createSpace|deleteSpace|revokeSpaceInvitation)\.id$/,
];

test('every field that tells of a statement is read here, and every argument that names one is tried', () => {
  const used = usedBy(
    [...READS, FILES, DELETED, HISTORY, ...ATTEMPTS, WATCH_SECRET, WATCH, ...RESERVED, ...WRITES, ...TAKEN],
    /^secret/,
  );
  const routes = [
    ...fieldsAround(['Statement', 'Belief', 'Argument', 'Evidence', 'DebateChange'], OTHER_TYPES),
    ...idArguments().filter((path) => !OTHER_IDS.some((pattern) => pattern.test(path))),
  ];
  expect(routes).toEqual(
    expect.arrayContaining([
      'Query._entities.representations',
      'Subscription.beliefChanged.id',
      'Crux.statement',
    ]),
  );
  expect(routes.filter((route) => !used.has(route))).toEqual([]);
});

/** The answers to the queries, each the same from both executors. There must be no error. */
async function read(client, queries) {
  const answers = {};
  for (const query of queries) {
    const { data, errors } = await askBoth(client, query);
    expect(errors, query).toBeUndefined();
    // Like the history, this tells of the time before the hold, and names nothing.
    answers[query] = JSON.parse(JSON.stringify(data).replaceAll(' It was weakened before.', ''));
  }
  return answers;
}

/** The answers to the operations, each of which must be refused with the code. Only queries are ever compiled. */
async function refused(code, client, operations) {
  const answers = {};
  for (const operation of operations) {
    answers[operation] = await (operation.startsWith('{')
      ? askBoth(client, operation)
      : client.send(operation));
    expect(
      answers[operation].errors?.map(({ extensions }) => extensions.code),
      operation,
    ).toEqual([code]);
  }
  return answers;
}

async function plantSecrets() {
  await service.bob.believe('secret-belief', { questionId: 'q' });
  await service.bob.argue('secret', 'OPPOSES', 'b', {
    evidence: [{ id: 'secret-evidence', title: 'A secret' }],
  });
  await service.ann.get('mutation { reviewEvidence(id: "secret-evidence", quality: 50) { id } }');
  await service.bob.link('secret', 'OPPOSES', 'a');
  await service.bob.link('secret-belief', 'SUPPORTS', 'secret');
  await service.moderator.hold('secret', true, 'A secret reason');
  await service.moderator.hold('secret-belief');
}

/** So that there is also a way up to what is held, and a way down from it. */
const linkUpToSecret = () => service.moderator.link('a', 'SUPPORTS', 'secret-belief');

beforeEach(async () => {
  await service.ann.believe('b');
  await service.ann.argue('a', 'SUPPORTS', 'b');
  await service.ann.ask('q', ['b']);
});

test('to others, by every route, it is as if a held statement had never been written', async () => {
  const seen = async () => [
    await read(reader.anyone, [...READS, QUEUE]),
    await read(reader.ann, [...READS, QUEUE]),
    await refused(
      'NOT_FOUND',
      reader.anyone,
      ATTEMPTS.filter((attempt) => attempt.includes('whatIf')),
    ),
    await refused('NOT_FOUND', reader.ann, ATTEMPTS),
    await refused('FORBIDDEN', reader.ann, RESERVED),
    await refused('NOT_FOUND', { send: (query) => socketOf(reader.url).start(query)() }, [WATCH_SECRET]),
  ];
  await service.ann.get('mutation { addEvidence(argumentId: "a", input: { title: "A study" }) { id } }');
  const before = await seen();
  await plantSecrets();
  await linkUpToSecret();
  expect(await seen()).toEqual(before);
  await refused('CONFLICT', reader.ann, TAKEN);
  await service.moderator.get(
    'mutation { deleteStatement(id: "secret") other: deleteStatement(id: "secret-belief") }',
  );
  expect(await seen()).toEqual(before);
  await service.expectScoresRight();
});

test('nor does any tool of MCP tell of it', async () => {
  const calls = [
    ['search_statements', { query: 'secret' }],
    ...['b', 'a', 'secret', 'secret-belief'].map((id) => ['read_debate', { id }]),
    ['what_if', { beliefId: 'b', suppose: [{ id: 'a', holds: true }] }],
    ['what_if', { beliefId: 'b', remove: ['secret'] }],
    ['learning_path', { beliefId: 'secret-belief' }],
    ['add_argument', { toId: 'secret', stance: 'OPPOSES', text: 'No' }],
    ['add_evidence', { argumentId: 'secret', title: 'More' }],
    ['withdraw_argument', { id: 'secret' }],
  ];
  const agent = await mcpAs(reader, reader, 'bot', 'agent');
  const seenBy = async ({ send }, wanted) => {
    const results = [];
    for (const call of wanted) results.push(await send(...call));
    return results;
  };
  const before = await seenBy(agent, calls);
  await plantSecrets();
  await linkUpToSecret();
  expect(await seenBy(agent, calls)).toEqual(before);
  const moderator = await mcpAs(reader, reader, 'moderator', 'moderator');
  expect((await moderator.call('read_debate', { id: 'b' })).outline.join()).toMatch(
    /\[secret\] \d+ \(held\)/,
  );
});

test('each of those reads would show the statements if they were not held', async () => {
  await plantSecrets();
  await linkUpToSecret();
  const held = await read(reader.ann, READS);
  for (const id of ['secret', 'secret-belief']) await service.moderator.hold(id, false);
  const released = await read(reader.ann, READS);
  expect(READS.filter((query) => JSON.stringify(released[query]) === JSON.stringify(held[query]))).toEqual(
    [],
  );
});

test('neither the history, the answer to a write nor an update names what is held', async () => {
  await plantSecrets();
  await linkUpToSecret();
  expect(JSON.stringify(Object.values(await read(reader.anyone, [HISTORY])))).not.toContain('secret');
  for (const write of WRITES) expect(JSON.stringify(await reader.ann.get(write))).not.toContain('secret');

  // Nothing tells when a subscription has begun, so the belief is changed until an update comes.
  let update;
  const waiting = socketOf(reader.url)
    .start(WATCH)()
    .then((result) => (update = result));
  for (let prior = 0; !update; prior = (prior + 1) % 100)
    await reader.ann.get(`mutation { updateStatement(id: "b", input: { prior: ${prior} }) { id } }`);
  await waiting;
  expect(update).toEqual({
    data: { beliefChanged: { id: 'b', belief: expect.objectContaining({ id: 'b' }) } },
  });
  expect(JSON.stringify(update)).not.toContain('secret');
});

test('its author and moderators see it, scored from its own reasons, and a release makes it count', async () => {
  await plantSecrets();
  await service.moderator.hold('secret-belief', false);
  const queue =
    '{ statements(held: true) { nodes { id holdReason strength bearsOn(first: 1) { edges { effect } } } } }';
  for (const client of [service.bob, service.moderator])
    expect((await client.get(queue)).nodes).toMatchObject([
      { id: 'secret', holdReason: 'A secret reason', strength: 68 },
    ]);
  expect(await service.anyone.get('{ belief(id: "secret-belief") { bearsOn { totalCount } } }')).toEqual({
    bearsOn: { totalCount: 0 },
  });
  expect(await service.anyone.get('{ statements(within: "b") { totalCount } }')).toEqual({ totalCount: 2 });
  const supposing = '{ belief(id: "b") { whatIf(scenario: { remove: ["secret-belief"] }) { strength } } }';
  expect([await service.anyone.refusal(supposing), await service.bob.refusal(supposing)]).toEqual([
    expect.stringMatching(/^NOT_FOUND/),
    undefined,
  ]);
  expect(await service.bob.refusal('mutation { deleteStatement(id: "secret") }')).toMatch(/^FORBIDDEN/);
  const { json, dot } = await service.admin.get(
    '{ belief(id: "b") { json: export(format: JSON) dot: export(format: DOT) } }',
  );
  expect([json.includes('"held":true'), dot.includes('secret')]).toEqual([true, false]);

  await service.moderator.hold('secret', false);
  expect((await service.anyone.get('{ belief(id: "b") { strength } }')).strength).toBeLessThan(50);
  await service.expectScoresRight();
});

test('neither a way down, an obituary nor the refusal of a copy names what is held', async () => {
  await service.admin.import(refutationOf('a'));
  // A second refutation, so that there is still an obituary once the first is held.
  const rival = asFile(refutationOf('a')).replaceAll('killer', 'rival').replaceAll('ally', 'friend');
  await service.admin.import(rival, 'rival');
  await service.moderator.get(
    'mutation { createArgument(input: { id: "second", text: "No", toId: "b", stance: OPPOSES }) { id } }',
  );
  await service.moderator.link('ally0', 'OPPOSES', 'second');
  const seen = async () => JSON.stringify(await read(reader.anyone, [...READS, HISTORY]));
  expect(await seen()).toMatch(/"killedBy":\[[^\]]*"killer"/);
  await service.moderator.hold('killer');
  const after = await seen();
  expect(after).toContain('"killedBy":[');
  expect(after).not.toContain('killer');
  await service.bob.argue('copy', 'OPPOSES', 'a', { text: 'Argument killer' });
});

test("a held reply does not keep its target's author from deleting that", async () => {
  await service.bob.argue('spam', 'OPPOSES', 'a');
  await service.moderator.hold('spam');
  expect(await service.ann.get('mutation { deleteStatement(id: "a") }')).toBe('a');
});

test('neither the list of files nor that of deletes tells of what is held', async () => {
  const statements = ['open', 'hidden'].map((id) => ({ id, kind: 'BELIEF', text: `Filed ${id}` }));
  await service.admin.import({ statements }, 'both');
  await service.admin.import({ statements: [{ id: 'alone', kind: 'BELIEF', text: 'Alone' }] }, 'held');
  for (const id of ['hidden', 'alone', 'a']) await service.moderator.hold(id);
  expect(await service.ann.get(FILES)).toMatchObject({
    totalCount: 1,
    nodes: [{ id: 'both', beliefCount: 1, leadingBeliefs: [{ id: 'open' }] }],
  });
  expect((await service.moderator.get(FILES)).totalCount).toBe(2);

  // Ann deleted it while she was a moderator.
  await service.as('ann', 'moderator').remove('a');
  expect(await service.ann.get(DELETED)).toMatchObject({ totalCount: 0, nodes: [] });
  expect((await service.moderator.get(DELETED)).nodes).toMatchObject([{ id: 'a' }]);
});

describe('holding all beneath', () => {
  const holdBeneath = (id) =>
    service.moderator.get(`mutation { holdStatement(id: "${id}", held: true, beneath: true) { id } }`);
  const found = async () =>
    (await service.anyone.get('{ searchStatements(text: "argument") { statement { id } } }'))
      .map(({ statement }) => statement.id)
      .sort();
  const queue = async (heldAlong) =>
    (
      await service.moderator.get(`{ statements(held: true, heldAlong: ${heldAlong}) { nodes { id } } }`)
    ).nodes
      .map(({ id }) => id)
      .sort();

  beforeEach(async () => {
    await service.bob.believe('elsewhere');
    for (const [id, toId] of Object.entries({ reply: 'a', shared: 'a', spam: 'b', echo: 'spam' }))
      await service.bob.argue(id, 'OPPOSES', toId);
    await service.moderator.link('shared', 'SUPPORTS', 'elsewhere');
  });

  test('hides a whole debate, apart from what another uses, and a release brings it back', async () => {
    const standing = '{ belief(id: "b") { standing } }';
    const before = await service.anyone.get(standing);
    await service.moderator.hold('b');
    expect(await found()).toEqual(['a', 'echo', 'reply', 'shared', 'spam']);
    await holdBeneath('b');
    expect(await found()).toEqual(['shared']);
    expect([await queue(false), await queue(true)]).toEqual([['b'], ['a', 'echo', 'reply', 'spam']]);
    await service.expectScoresRight();

    await service.moderator.hold('b', false);
    expect([await queue(null), await service.anyone.get(standing)]).toEqual([[], before]);
    await service.expectScoresRight();
  });

  test('hides a later reply too, and what two held debates share', async () => {
    await holdBeneath('b');
    await service.ann.argue('later', 'OPPOSES', 'b');
    await service.ann.argue('deeper', 'OPPOSES', 'a');
    await holdBeneath('elsewhere');
    expect(await found()).toEqual([]);
    await service.moderator.hold('elsewhere', false);
    expect(await found()).toEqual(['shared']);
    await service.moderator.hold('b', false);
    expect(await queue(null)).toEqual([]);
    await service.expectScoresRight();
  });

  test('a release leaves held what was held on its own account, with its replies', async () => {
    await holdBeneath('spam');
    await holdBeneath('b');
    await service.moderator.hold('b', false);
    expect([await queue(false), await queue(true)]).toEqual([['spam'], ['echo']]);
    await service.expectScoresRight();
  });
});
