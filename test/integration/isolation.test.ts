import { expect, onTestFinished, test, vi } from 'vitest';
import { asFile, clientOf } from '../support/client.js';
import { fieldPaths, idArguments, usedBy } from '../support/coverage.js';
import { argument, belief, range, supports } from '../support/debates.js';
import { useModel } from '../support/model.js';
import { refutationOf } from '../support/refutation.js';
import { everyFieldOf } from '../support/selections.js';
import { startInstance, useService } from '../support/service.js';
import { socketOf } from '../support/sockets.js';

const service = useService();
const { embedder } = useModel();

/** What a space's members write. The words overlap, and all else differs. */
const OURS = { space: 'team', word: 'tea', figure: 8, stance: 'SUPPORTS', vote: 'UP', role: 'contributor' };
const THEIRS = { word: 'strong tea, tea', figure: 3, stance: 'OPPOSES', vote: 'DOWN', role: 'moderator' };
/** One is the default space, and the other's id begins with ours. */
const RIVALS = ['default', 'team-b'].map((space) => ({ ...THEIRS, space }));

// In the operations, `~` ends an id. All spaces have the id without it, and the rivals also have it with FOREIGN.
const FOREIGN = '-theirs';
const withIds = (operation, ending = '') => operation.replaceAll('~', ending);
/** The operation once for each of its ids, with that one changed to what only the rivals have. */
const withOneForeignId = (operation) =>
  [...operation.matchAll(/~/g)]
    .map(({ index }) => withIds(operation.slice(0, index) + FOREIGN + operation.slice(index + 1)))
    .reverse();

const ARGUMENTS = {
  breakpoint: 'direction: DOWN, basis: STRENGTH',
  export: 'format: JSON',
  whatIf: 'scenario: { at: "2040-01-01" }',
  expertise: 'statementId: "b"',
  learningPath: 'conceptId: "d"',
  readiness: 'bundle: "kit"',
  readyToLearn: 'conceptIds: ["c", "d"]',
  trust: 'conceptId: "c"',
};
const whole = (type) => `{ ${everyFieldOf(type, ARGUMENTS).join(' ')} }`;
const [BELIEF, ARGUMENT, PERSON, CONCEPT, SPACE] = [
  'Belief',
  'Argument',
  'Person',
  'Concept',
  'GraphSpace',
].map(whole);
const BRIEF = '{ id text strength author { id name } reasons { totalCount } bearsOn { totalCount } }';
const mutations = (...fields) => fields.map((field) => `mutation { ${field} }`);

/** A file with a refuted argument, so that there is an obituary. A rival's has more beliefs. */
function fileOf({ word, figure }, ending) {
  const { statements, links } = refutationOf('doomed');
  const beliefs = range(10 - figure).map((n) => belief(`filed${n}`, { text: `Filed ${word} ${n}` }));
  const file = asFile({
    statements: [...beliefs, argument('doomed', { text: `Doomed ${word}` }), ...statements],
    links: [supports('doomed', 'filed0'), ...links],
  });
  return JSON.stringify(file.replace(/("(?:id|fromId|toId)": "\w+)/g, `$1${ending}`));
}

const receipt = ({ word, figure }, id) => `issueReceipt(input: {
  id: "${id}~", sessionId: "session~", agentId: "agent", prompt: "Why?", response: "Because of ${word}.",
  scores: { consentArchitecture: ${figure}, continuousValidation: 7, ethicalOverride: 8, inspectionMandate: 9, moralRecognition: 8, rightToDisconnect: 8 }
}) ${whole('TrustReceipt')}`;

/** An operation is ann's, unless it names someone else in a comment at its end. */
const by = (person, operation) => `${operation} # ${person}`;

const creations = ({ word, figure, stance, role }, ending = '') =>
  mutations(
    `setSpaceMember(personId: "bob~", roles: ["${role}"]) ${whole('SpaceMember')}`,
    `createConcept(input: { id: "c~", name: "Brewing ${word}" }) ${CONCEPT}`,
    `createConcept(input: { id: "d~", name: "Serving ${word}" }) { id }`,
    `createConcept(input: { id: "spare~", name: "Spare ${word}" }) { id }`,
    `linkConcepts(fromId: "c~", toId: "d~", type: PREREQUISITE_OF, inferenceStrength: 0.${figure}) ${CONCEPT}`,
    `saveConceptBundle(name: "kit~", required: [{ conceptId: "c~", minLevel: VERIFIED, minConfidence: 0.${figure} }]) ${whole('ConceptBundle')}`,
    `recordVerifications(inputs: [
      { id: "event~", personId: "bob~", conceptId: "c~", modality: GRILL_RECALL, result: DEMONSTRATED, context: "${word}" }
      { id: "wrong~", personId: "bob~", conceptId: "d~", modality: GRILL_RECALL, result: FAILED, timestamp: "2026-0${Math.ceil(figure / 2)}-01" }
    ]) ${whole('Verification')}`,
    `createBelief(input: { id: "b~", text: "Drinking ${word} is good for you", prior: ${figure}0, conceptIds: ["c~"] }) ${BRIEF}`,
    `createBelief(input: { id: "twin~", text: "Drinking ${word} is healthy" }) ${BRIEF}`,
    `createArgument(input: {
      id: "a~", toId: "b~", stance: ${stance}, text: "I feel that ${word} calms us", conceptIds: ["d~"], coherence: ${figure}0,
      conditions: [{ text: "If hot", validity: ${figure}0 }], stakeholderImpacts: [{ stakeholder: "Us", magnitude: 0.${figure} }],
      evidence: [{ id: "study~", title: "A study of ${word}", quality: ${figure} }]
    }) ${BRIEF}`,
    `createArgument(input: { id: "spam~", toId: "b~", stance: OPPOSES, text: "Buy ${word}" }) ${BRIEF}`,
    `addEvidence(argumentId: "a~", input: { id: "more~", title: "More on ${word}" }) ${whole('Evidence')}`,
    `createDebateQuestion(id: "q~", text: "Is ${word} for us?", optionIds: ["b~"]) ${whole('DebateQuestion')}`,
    `createBelief(input: { id: "other~", text: "Avoid ${word}", questionId: "q~" }) { questions { text } }`,
    receipt({ word, figure }, 'first'),
    receipt({ word, figure }, 'second'),
    `importDocument(documentId: "tea.json~", content: ${fileOf({ word, figure }, ending)}) ${whole('DocumentImport')}`,
  );

/** `made` has what the service has named. */
const changes = ({ word, figure, stance, vote }, made) => [
  ...mutations(
    `shareExpertise(share: true) ${PERSON}`,
    `assessSelf(conceptId: "c~", confidence: 0.${figure}) ${whole('Trust')}`,
    `voteOnArgument(id: "a~", direction: ${vote}) ${ARGUMENT}`,
    `reviewEvidence(id: "study~", review: VERIFIED, quality: ${figure}0) ${whole('Evidence')}`,
  ).map((operation) => by('bob', operation)),
  ...mutations(
    `updateSpace(name: "Friends of ${word}") { name }`,
    `updateConcept(id: "c~", description: "How to brew ${word}") { name description }`,
    `updateStatement(id: "b~", input: { title: "On ${word}", conceptIds: ["c~", "d~"] }) ${BRIEF}`,
    `createArgument(input: { id: "reply~", toId: "b~", stance: OPPOSES, text: "Because of ${word}.", receiptHash: "${made.hash}" }) ${BRIEF}`,
    `linkStatements(fromId: "a~", toId: "twin~", stance: ${stance}) ${BRIEF}`,
    `linkStatements(fromId: "spam~", toId: "a~", stance: OPPOSES) ${BRIEF}`,
    `rateArgument(id: "spam~", linkage: ${figure}0) { linkage }`,
    `holdStatement(id: "spam~", held: true, reason: "Sells ${word}") { holdReason }`,
    `updateDebateQuestion(id: "q~", text: "Is ${word} right for us?", optionIds: ["b~", "twin~"]) { text options { text } }`,
    `recordDecision(questionId: "q~", chosenId: "b~", rationale: "We like ${word}") ${whole('QuestionDecision')}`,
    `recalculateBelief(id: "b~") ${BELIEF}`,
    `retractVerification(id: "wrong~", reason: DUPLICATE) ${whole('Verification')}`,
  ),
];

const removals = (made) =>
  mutations(
    'removeEvidence(id: "more~") { evidence { totalCount } }',
    `unlinkStatements(fromId: "spam~", toId: "a~") ${BRIEF}`,
    `mergeStatements(duplicateId: "twin~", intoId: "b~") ${BRIEF}`,
    'deleteStatement(id: "spam~")',
    `restoreStatement(id: "spam~") ${BRIEF}`,
    'deleteStatement(id: "spam~")',
    'discardOpinions(personId: "bob~")',
    'deleteDebateQuestion(id: "q~")',
    `unlinkConcepts(fromId: "c~", toId: "d~", type: PREREQUISITE_OF) ${CONCEPT}`,
    'deleteConcept(id: "spare~")',
    `importDocument(documentId: "tea.json~", content: ${JSON.stringify(asFile({ statements: [belief('filed0')] }))}) { created updated removed }`,
    `revokeSpaceInvitation(id: "${made.invitationId}")`,
    'removeSpaceMember(personId: "bob~")',
    'erasePerson(id: "bob~")',
  );

const SEARCHES = ['searchStatements', 'similarStatements'].flatMap((field) =>
  ['', 'within: "b~"'].map(
    (within) => `{ ${field}(text: "Drinking tea is good" ${within}) { score statement { id text } } }`,
  ),
);
/** It reads only statements, so that the response cache keeps it. */
const CACHED = '{ belief(id: "b~") { text strength } }';

const reads = (made) => [
  CACHED,
  ...SEARCHES,
  ...[
    `belief(id: "b~") ${BELIEF}`,
    `argument(id: "a~") ${ARGUMENT}`,
    'statement(id: "twin~") { id text path(from: "b~") { id } }',
    `statements(first: 50) { nodes { ... on Argument ${ARGUMENT} } }`,
    `statements ${whole('StatementConnection')}`,
    'statements(held: true) { totalCount nodes { text } }',
    'statements(authorId: "ann~", within: "b~") { totalCount nodes { text } }',
    `beliefs ${whole('BeliefConnection')}`,
    ...['HIGHEST_SCORE', 'LOWEST_SCORE', 'MOST_CONTESTED', 'MOST_ARGUED'].map(
      (order) => `beliefs(orderBy: ${order}, first: 2) { totalCount nodes { text } }`,
    ),
    'beliefs(conceptId: "c~") { totalCount nodes { text } }',
    'beliefs(documentId: "tea.json~") { totalCount nodes { text } }',
    `belief(id: "b") { whatIf(scenario: { add: [{ toId: "b", stance: OPPOSES, text: "Because of tea.", receiptHash: "${made.hash}" }] }) { strength } }`,
    `belief(id: "b") { whatIf(scenario: {
      add: [{ id: "a${FOREIGN}", toId: "b~", stance: OPPOSES, text: "No", conceptIds: ["c~"], evidence: [{ id: "study${FOREIGN}", title: "Again" }] }]
      change: [{ id: "a~", to: { linkage: 5, conceptIds: ["c~"] } }], suppose: [{ id: "a~", holds: true }], remove: ["reply~"]
    }) { strength } }`,
    `debateChanges(first: 100) ${whole('DebateChangeConnection')}`,
    'debateChanges(actorId: "ann~", within: "b~") { totalCount }',
    'debateChanges(since: "2020-01-01") { totalCount }',
    'beliefs(authorId: "ann~") { totalCount }',
    `debateQuestion(id: "q~") ${whole('DebateQuestion')}`,
    `debateQuestions ${whole('DebateQuestionConnection')}`,
    'debateQuestions(state: DECIDED) { totalCount nodes { text } }',
    `concept(id: "c~") ${CONCEPT}`,
    `concepts ${whole('ConceptConnection')}`,
    'concepts(search: "tea") { totalCount nodes { name } }',
    `conceptBundle(name: "kit~") ${whole('ConceptBundle')}`,
    `learners ${whole('LearnerConnection')}`,
    'assessedConcepts { totalCount nodes { name } }',
    `debateDocuments ${whole('DebateDocumentConnection')}`,
    `deletedStatements ${whole('DeletedStatementConnection')}`,
    `currentPerson ${PERSON}`,
    `people(ids: ["ann", "bob~"]) ${PERSON}`,
    `person(id: "bob~") { name }`,
    `person(id: "ann") {
      readyToLearn(conceptIds: ["d~"]) { name } expertise(statementId: "b~") trust(conceptId: "c~") { level } trusts(conceptIds: ["c~"]) { totalCount }
      readiness(conceptId: "d~") { ready } learningPath(beliefId: "b~") { circular } toConcept: learningPath(conceptId: "d~") { circular }
    }`,
    `currentRoles currentSpace ${SPACE} _service { sdl }`,
    `threeMind(text: "I love tea. It has 40 mg of caffeine.") ${whole('ThreeMind')}`,
    `trustReceipt(hash: "${made.hash}") ${whole('TrustReceipt')}`,
    `trustReceipts ${whole('TrustReceiptConnection')}`,
    'trustReceipts(sessionId: "session~") { totalCount nodes { hash } }',
    'trustReceipts(agentId: "agent") { totalCount }',
    `receiptKeys ${whole('ReceiptKey')}`,
    `_entities(representations: [
      { __typename: "Statement", id: "a~" }, { __typename: "Belief", id: "b~" }, { __typename: "Argument", id: "a~" }
      { __typename: "Concept", id: "c~" }, { __typename: "Person", id: "bob~" }, { __typename: "TrustReceipt", hash: "${made.hash}" }
      { __typename: "DebateQuestion", id: "q~" }
    ]) { ... on DebateQuestion { text } ... on Statement { text } ... on Concept { description } ... on Person { name } ... on TrustReceipt { overall } }`,
  ].map((read) => `{ ${read} }`),
  by('bob', '{ currentRoles statements { totalCount } }'),
];

const creation = ({ space }) => `mutation { createSpace(id: "${space}", name: "A team") ${SPACE} }`;
const deletion = ({ space }) => `mutation { deleteSpace(id: "${space}") }`;
const INVITE = `mutation { createSpaceInvitation(roles: ["contributor"], uses: 2) ${whole('SpaceInvitation')} }`;
const ACCEPT = `mutation ($code: String!) { acceptInvitation(code: $code) ${whole('SpaceAdmission')} }`;
const OFFER = `query ($code: String!) { spaceInvitationOffer(code: $code) ${whole('SpaceInvitationOffer')} }`;
const VERIFY = `query ($receipts: [JSON!]!) { verifyReceipts(receipts: $receipts) ${whole('ReceiptCheck')} }`;
const WATCH = `subscription { beliefChanged(id: "b~") { id belief ${BRIEF} } }`;

/** cy belongs to our space alone, and is known in the others. */
const MY_SPACES = by('cy', `{ mySpaces ${SPACE} }`);

/** All that names something. What creates comes last, and in reverse, so that an id is tried before we have it too. */
const naming = (made) => [
  ...reads(made),
  ...removals(made),
  'mutation { createSpaceInvitation(roles: [], personId: "bob~", days: 2) { personId } }',
  ...[...creations(OURS), ...changes(OURS, made)].reverse(),
];

test('every operation and field of the schema is used here, and every argument that takes an id is tried', () => {
  const operations = [
    ...naming({ hash: '~', invitationId: '~' }),
    ...[creation(OURS), deletion(OURS), INVITE, OFFER, ACCEPT, VERIFY, WATCH, MY_SPACES],
  ];
  const used = usedBy(operations, new RegExp(`(~|${FOREIGN}|^${OURS.space})$`));
  const routes = [...fieldPaths(), ...idArguments()];
  expect(routes).toEqual(
    expect.arrayContaining(['Query._entities.representations', 'Mutation.erasePerson', 'SpaceMember.roles']),
  );
  expect(routes.filter((route) => !used.has(route))).toEqual([]);
});

/** Every node that is not the space's own, with its relationships. */
const storedOutside = (space) =>
  service.cypher(
    `MATCH (n) WHERE NOT n:Graph AND coalesce(CASE WHEN n:Space THEN n.id ELSE n.space END, '') <> $space
    RETURN labels(n) AS labels, properties(n) AS properties,
      COLLECT { MATCH (n)-[r]-(m) RETURN [type(r), properties(r), elementId(m)] ORDER BY elementId(r) } AS links
    ORDER BY elementId(n)`,
    { space },
  );

/** Uuids, codes, and a receipt's hash and signature, which cover its issuer's pseudonym. */
const DRAWN_AT_RANDOM =
  /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?<="code":")[\w-]{32}(?=")|(?<="(?:hash|signature|receiptHash|prevReceiptHash)":")\w+/g;

/** Numbers what cannot be the same twice, so that it still shows which of those values are equal. */
function withoutChance(seen) {
  const drawn = [];
  const numberOf = (value) => `random ${drawn.indexOf(value) + 1 || drawn.push(value)}`;
  return seen.map(({ operation, answer }) => ({
    operation,
    answer: JSON.parse(JSON.stringify(answer).replace(DRAWN_AT_RANDOM, numberOf)),
  }));
}

async function startWithModel() {
  const instance = await startInstance({ clock: service.clock, embedder });
  onTestFinished(instance.stop);
  return instance;
}

/** Embeds all that awaits it, and leaves nothing running that could change what is stored. */
async function embedAll({ graph }) {
  const indexer = graph.indexerWith(embedder);
  const failures = [];
  indexer.start((error) => failures.push(error));
  const waiting =
    'MATCH (s:Statement) WHERE NOT EXISTS { (:Embedding {space: s.space, id: s.id}) } RETURN s.id LIMIT 1';
  await expect.poll(() => service.cypher(waiting), { timeout: 240_000, interval: 250 }).toEqual([]);
  await indexer.stop();
  expect(failures).toEqual([]);
}

/** Waits until the instance has twice looked for news, which it does only for a subscriber. */
function polled({ queries }) {
  queries.length = 0;
  const polls = () => queries.filter((name) => name === 'revisions/currentRevisions').length;
  return vi.waitFor(() => expect(polls()).toBeGreaterThan(1), 60_000);
}

/**
 * Lives through our space's whole life beside the rivals, and returns every answer that its members got. `foreign` is
 * what the service has named in a rival's space, for a life without rivals to try too.
 */
async function live(rivals, foreign) {
  const instance = await startWithModel();
  const everyone = [...rivals, OURS];
  const seen = [];
  const tokenOf = (id, space) =>
    instance.tokens.sign(
      { id, name: `${id} of ${space}`, roles: [id === 'operator' ? 'admin' : 'contributor'] },
      60_000,
    );

  async function send({ space }, operation, variables) {
    const url = /\b(createSpace|acceptInvitation|spaceInvitationOffer)\(/.test(operation)
      ? instance.url
      : instance.in(space).url;
    const token = tokenOf(/# (\w+)$/.exec(operation)?.[1] ?? 'ann', space);
    const answer = await clientOf(url, token).send(withIds(operation), variables);
    expect(JSON.stringify(answer.errors ?? []), operation).not.toMatch(/"code":"(GRAPHQL|INTERNAL|LIMIT)/);
    if (space === OURS.space) seen.push({ operation, answer });
    return answer;
  }

  async function get(who, operation, variables) {
    const { data, errors } = await send(who, operation, variables);
    expect(errors, `${operation} in ${who.space}`).toBeUndefined();
    return Object.values(data)[0];
  }

  /** Sends the operations, which must leave all that is stored outside the space as it was. */
  async function within(who, operations, sending = get) {
    const before = await storedOutside(who.space);
    for (const operation of operations) await sending(who, operation);
    expect(await storedOutside(who.space), `outside ${who.space}`).toEqual(before);
  }

  const made = new Map();
  for (const who of everyone) {
    if (who.space !== 'default') await get(who, creation(who));
    await get(
      who,
      by('operator', 'mutation { setSpaceMember(personId: "ann", roles: ["admin", "issuer"]) { roles } }'),
    );
    await within(who, creations(who));
    const { nodes } = await get(who, '{ trustReceipts(sessionId: "session") { nodes { hash document } } }');
    const { id, code } = await get(who, INVITE);
    made.set(who, {
      hash: nodes[0].hash,
      receipts: nodes.map(({ document }) => document),
      invitationId: id,
      code,
    });
  }
  const ours = made.get(OURS);
  // A pseudonym that ann had everywhere would tell that receipts of two spaces are by one person.
  expect(new Set([...made.values()].map(({ receipts }) => receipts[0].metadata.requestedBy)).size).toBe(
    made.size,
  );
  for (const rival of rivals) {
    const more = creations(rival, FOREIGN).map((operation) => withIds(operation, FOREIGN));
    const mention =
      'mutation { recordVerifications(inputs: [{ personId: "cy", conceptId: "c", modality: GRILL_RECALL, result: FAILED }]) { id } }';
    await within(rival, [...more, mention, ...changes(rival, made.get(rival))]);
  }
  await get(OURS, by('cy', OFFER), { code: ours.code });
  await get(OURS, by('cy', ACCEPT), { code: ours.code });
  await within(OURS, [
    'mutation { setSpaceMember(personId: "cy", roles: ["admin"]) { roles } }',
    ...changes(OURS, ours),
    MY_SPACES,
  ]);
  await embedAll(instance);

  // Whenever we read, the same person with the same roles has just sent the same request to a rival.
  for (const step of reads(ours).keys())
    for (const who of everyone) await get(who, reads(made.get(who))[step]);
  foreign ??= made.get(rivals.at(-1));
  for (const { receipts } of [ours, foreign]) await get(OURS, VERIFY, { receipts });

  // An update that a rival's write had caused would come first, and show the belief as it was before our own write.
  const socket = socketOf(instance.in(OURS.space).url, tokenOf('ann', OURS.space));
  seen.push({ operation: WATCH, answer: await socket.start(withIds(WATCH, FOREIGN))() });
  const next = socket.start(withIds(WATCH));
  for (const who of everyone) {
    await polled(instance);
    await get(who, `mutation { updateStatement(id: "b", input: { prior: ${who.figure} }) { id } }`);
    await get(who, CACHED);
  }
  const { data } = await next();
  expect(data.beliefChanged.belief).toEqual(await get(OURS, `{ belief(id: "b") ${BRIEF} }`));

  // Each creation gets an id that is free, or it would be refused before the foreign one was looked at.
  const tries = [
    ...naming(foreign).filter((operation) =>
      [foreign.hash, foreign.invitationId].some((id) => operation.includes(id)),
    ),
    ...naming(ours).flatMap(withOneForeignId),
  ].map((operation, n) => operation.replace(/(create\w+\((?:input: \{\s*)?id: "\w+)~?"/, `$1-${n}"`));
  await within(OURS, tries, send);

  await within(OURS, removals(ours));
  for (const rival of rivals)
    await within(rival, rival.space === 'default' ? removals(made.get(rival)) : [deletion(rival)]);
  // A search waits only briefly for what has just been written.
  await embedAll(instance);
  for (const read of [...reads(ours), MY_SPACES]) await send(OURS, read);
  await within(OURS, [deletion(OURS)]);
  await send(OURS, CACHED);
  // Nothing is left of a deleted space, and nothing was stored in no space.
  expect((await storedOutside('default')).map(({ labels }) => labels)).toEqual([]);
  return { seen: withoutChance(seen), foreign };
}

test(
  'a member sees the same with and without other spaces, and changes nothing in them',
  { timeout: 600_000 },
  async () => {
    const beside = await live(RIVALS);
    await service.empty();
    const alone = await live([], beside.foreign);
    expect(beside.seen).toHaveLength(alone.seen.length);
    for (const [step, { operation, answer }] of alone.seen.entries())
      expect.soft(beside.seen[step].answer, operation).toEqual(answer);
    for (const search of SEARCHES) {
      const { answer } = alone.seen.find(({ operation }) => operation === search);
      expect(Object.values(answer.data)[0], search).not.toEqual([]);
    }
  },
);

test(
  'no space is crowded out of either search by better matches in another',
  { timeout: 600_000 },
  async () => {
    const instance = await startWithModel();
    async function spaceWith(space, texts) {
      await instance.admin.get(creation({ space }));
      const admin = instance.in(space).as('admin', 'admin');
      await admin.import({ statements: texts.map((text, n) => belief(n === 0 ? 'b' : `b${n}`, { text })) });
      await embedAll(instance);
      return () => Promise.all(SEARCHES.map((search) => admin.get(withIds(search))));
    }
    const texts = [
      'Drinking tea is good for you and for your friends',
      'It is healthy to drink tea',
      'Tea is a good drink',
    ];
    const findInSmall = await spaceWith('small', texts);
    const alone = await findInSmall();
    expect(alone.map((hits) => hits.length)).toEqual([3, 1, 3, 1]);
    // More than either index is first asked for.
    const crowd = range(320).map((n) => `Drinking tea is good${'!'.repeat(n % 4)}${'.'.repeat(n % 5)}`);
    const findInCrowd = await spaceWith('crowd', crowd);
    const [, , nearest] = await findInCrowd();
    expect(nearest.at(-1).score).toBeGreaterThan(alone[2][0].score);
    // Beyond 2,000 statements, a search by meaning goes through the index that all spaces share. The filler matches
    // nothing, so the answers must be those of the small space, in which every vector is compared.
    const findInLarge = await spaceWith('large', [...texts, ...range(2_000).map((n) => `Bus ${n}`)]);
    instance.queries.length = 0;
    expect([await findInSmall(), await findInLarge()]).toEqual([alone, alone]);
    expect(instance.queries).toContain('debate/search/nearest');
  },
);
