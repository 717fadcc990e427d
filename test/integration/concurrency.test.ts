import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { OPERATOR } from '../../src/access/viewer.js';
import { verifyScores } from '../../src/debate/upkeep/verify.js';
import { asFile } from '../support/client.js';
import { debates, range } from '../support/debates.js';
import {
  beliefsAbove,
  conceptsThatCount,
  expertiseOn,
  readExpertise,
  snapshotsAfter,
} from '../support/expertise.js';
import { everyFieldOf, fieldsOf } from '../support/selections.js';
import { startInstance, useService } from '../support/service.js';

const service = useService();

/** To try other edits: `TEST_SEED=2 npx vitest run concurrency`. */
const seed = Number(process.env.TEST_SEED ?? 1);

/** They all use the same ids and people. */
const SPACES = ['default', 'red', 'blue'];
const ROUNDS = 8;
const EDITS_PER_ROUND = 40;

const id = fc.integer({ min: 0, max: 17 }).map((n) => `"s${n}"`);
// Lower ids are the file's.
const newId = fc.integer({ min: 9, max: 17 }).map((n) => `"s${n}"`);
const evidenceId = fc.integer({ min: 0, max: 9 }).map((n) => `"e${n}"`);
const questionId = fc.nat(1).map((n) => `"q${n}"`);
const figure = fc.option(fc.integer({ min: 0, max: 100 }));
const stance = fc.constantFrom('SUPPORTS', 'OPPOSES');
const premise = fc.constantFrom(null, null, true, false);
const date = fc.constantFrom('null', '"2023-09-01T00:00:00Z"', '"2020-01-01T00:00:00Z"');
const conditions = fc.constantFrom('[]', '[{ text: "If", validity: 30 }]');
const sources = fc.constantFrom('[]', '[]', '[{ title: "Study 0" }, { title: "Study 0" }]');
const direction = fc.constantFrom('UP', 'DOWN', null);
/** People are tested on the first two, so that only `spare` can be deleted. */
const CONCEPTS = ['c0', 'c1', 'spare'];
const concepts = fc.constantFrom('["c0"]', '["c1"]', '["c0", "c1"]', '["c0", "c1"]', '["c1", "spare"]', '[]');
const file = debates('cycles', 8).map((debate) => JSON.stringify(asFile(debate)));

/** A mutation whose gaps are filled at random. */
const edit = (parts, ...gaps) =>
  fc.tuple(...gaps).map((values) => `mutation { ${String.raw(parts, ...values)} }`);

/** Stands for a time so many days before the edit is sent. */
const daysAgo = fc.constantFrom(0, 0, 10, 140, 270).map((days) => `"${days} days ago"`);
const dated = (mutation) =>
  mutation.replace(/(\d+) days ago/g, (_, days) =>
    new Date(service.clock() - days * 86_400_000).toISOString(),
  );
const eventId = fc.nat(59).map((n) => `"v${n}"`);
const recording = (ids, person) =>
  edit`recordVerifications(inputs: [{ id: ${ids}, personId: ${person}, conceptId: "c${fc.nat(1)}", modality: ${fc.constantFrom('GRILL_RECALL', 'INTEGRATED_USE')}, result: ${fc.constantFrom('DEMONSTRATED', 'DEMONSTRATED', 'PARTIAL', 'FAILED')}, timestamp: ${daysAgo} }]) { id }`;
const retracting = (ids) =>
  edit`retractVerification(id: ${ids}, reason: ${fc.constantFrom('DUPLICATE', 'CONSENT_ERASURE')}) { id }`;

const EDITS = [
  [
    2,
    edit`createBelief(input: { id: ${newId}, text: "A belief", prior: ${figure}, conceptIds: ${concepts} }) { id }`,
  ],
  [
    8,
    edit`createArgument(input: { id: ${newId}, text: "Reason ${fc.nat()}", toId: ${id}, stance: ${stance}, coherence: ${figure}, createdAt: ${date}, evidence: ${sources} }) { id }`,
  ],
  [
    3,
    edit`createArgument(input: { id: ${newId}, text: "Premise ${fc.nat()}", toId: ${id}, stance: SUPPORTS, premise: true }) { id }`,
  ],
  [3, edit`updateStatement(id: ${id}, input: { linkage: ${figure}, conditions: ${conditions} }) { id }`],
  [2, edit`updateStatement(id: ${id}, input: { prior: ${figure} }) { id }`],
  [3, edit`deleteStatement(id: ${id})`],
  [8, edit`restoreStatement(id: ${id}) { id }`],
  [2, edit`discardOpinions(personId: "writer${fc.nat(7)}")`],
  [2, edit`createDebateQuestion(id: ${questionId}, text: "Which?", optionIds: ["s0"]) { id }`],
  [2, edit`updateDebateQuestion(id: ${questionId}, optionIds: ["s0", ${id}]) { id }`],
  [
    2,
    edit`recordDecision(questionId: ${questionId}, chosenId: ${fc.constantFrom('"s0"', null)}, rationale: "Why not") { id }`,
  ],
  [1, edit`deleteDebateQuestion(id: ${questionId})`],
  [2, edit`importDocument(content: "Claim ${fc.nat(2)}\n  + For\n  - Against") { created }`],
  [10, edit`linkStatements(fromId: ${id}, toId: ${id}, stance: ${stance}, premise: ${premise}) { id }`],
  [10, edit`unlinkStatements(fromId: ${id}, toId: ${id}) { id }`],
  [
    4,
    edit`addEvidence(argumentId: ${id}, input: { id: ${evidenceId}, title: "Study ${fc.nat(1)}", quality: ${figure}, publishedAt: ${date} }) { id }`,
  ],
  [2, edit`removeEvidence(id: ${evidenceId}) { id }`],
  [
    4,
    edit`reviewEvidence(id: ${evidenceId}, review: ${fc.constantFrom('VERIFIED', 'DISPUTED', null)}, quality: ${figure}) { id }`,
  ],
  [6, edit`voteOnArgument(id: ${id}, direction: ${direction}) { id }`],
  [3, edit`rateArgument(id: ${id}, importance: ${figure}) { id }`],
  [2, edit`recalculateBelief(id: ${fc.oneof(id, fc.constant('"s0"'))}) { id }`],
  [
    4,
    edit`holdStatement(id: ${id}, held: ${fc.constantFrom(true, false, false)}, beneath: ${fc.constantFrom(true, null, null)}) { id }`,
  ],
  [2, edit`mergeStatements(duplicateId: ${id}, intoId: ${id}) { id }`],
  [2, edit`erasePerson(id: "writer${fc.nat(7)}")`],
  [2, edit`importDocument(documentId: "file", content: ${file}) { created }`],
  [3, edit`updateStatement(id: ${id}, input: { conceptIds: ${concepts} }) { id }`],
  [3, edit`shareExpertise(share: ${fc.constantFrom(true, true, true, false)}) { id }`],
  [
    4,
    recording(
      eventId,
      fc.nat(7).map((n) => `"writer${n}"`),
    ),
  ],
  [3, retracting(eventId)],
  [1, edit`createConcept(input: { id: "spare", name: "Spare" }) { id }`],
  [1, edit`updateConcept(id: "c${fc.nat(1)}", name: "Concept ${fc.nat()}") { id }`],
  [1, edit`deleteConcept(id: "spare")`],
  [
    1,
    edit`setSpaceMember(personId: "writer${fc.nat(7)}", roles: ["${fc.constantFrom('contributor', 'moderator')}"]) { personId }`,
  ],
  [1, edit`removeSpaceMember(personId: "writer${fc.nat(7)}")`],
  [1, edit`updateSpace(name: "Space ${fc.nat()}") { id }`],
];
const edits = fc.oneof(...EDITS.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const nameOf = (mutation) => /\{ (\w+)/.exec(mutation)[1];
const GENERATED = new Set(EDITS.map(([, arbitrary]) => nameOf(fc.sample(arbitrary, 1)[0])));

/** The mutations that have no generator, each with the reason why it cannot touch a debate. */
const APART = {
  assessSelf: 'A self-assessment is never evidence, so it is no part of expertise.',
  issueReceipt: 'It adds a receipt, which no argument cites yet, and changes no other.',
  linkConcepts: 'It changes how trust spreads, but snapshots that are already taken stay as they are.',
  unlinkConcepts: 'It changes how trust spreads, but snapshots that are already taken stay as they are.',
  saveConceptBundle: 'Only `readiness` reads a bundle.',
  createSpace: 'It makes an empty space, and writes to no other.',
  deleteSpace: 'It leaves no debate to be wrong. isolation.test.ts shows that it touches no other space.',
  createSpaceInvitation: 'It adds an invitation, which no debate reads.',
  revokeSpaceInvitation: 'It deletes an invitation, which no debate reads.',
  acceptInvitation: 'It stores a membership, as `setSpaceMember` does.',
};

test('every mutation of the schema is among the random edits, or cannot touch a debate', () => {
  expect([...GENERATED, ...Object.keys(APART)].sort()).toEqual(
    fieldsOf('Mutation')
      .map(({ name }) => name)
      .sort(),
  );
});

/** States that are hard to get right. Random edits reach each only by luck, so every space starts with them all. */
const PLANTED = {
  premise: '()-[link:SUPPORTS {premise: true}]->() WHERE link.documentId IS NULL',
  unconfirmed: '()-[link {unconfirmed: true}]->() WHERE link.documentId IS NULL',
  erasedAuthor: '(a:Argument {authored: true}) WHERE a.documentId IS NULL AND NOT (a)<-[:WROTE]-()',
  repeatedSource: '(e:Evidence {repeated: true}) WHERE e.documentId IS NULL',
};

/** Each is a writer's number and their edit. */
const PLANTING = [
  [1, 'createArgument(input: { id: "s17", text: "By someone erased", toId: "s0", stance: SUPPORTS }) { id }'],
  [
    0,
    'createArgument(input: { id: "s16", text: "A premise", toId: "s17", stance: SUPPORTS, premise: true, evidence: [{ title: "Study 0" }, { title: "Study 0" }] }) { id }',
  ],
  [0, 'setSpaceMember(personId: "writer5", roles: ["contributor"]) { personId }'],
  [5, 'linkStatements(fromId: "s16", toId: "s0", stance: OPPOSES) { id }'],
  [0, 'erasePerson(id: "writer1")'],
];

/** States that no edit may lead to. */
const IMPOSSIBLE = {
  misplacedPremise: '()-[link {premise: true}]->(target) WHERE link:OPPOSES OR target:Belief',
  freedArgument: '(a:Argument {authored: false}) WHERE a.documentId IS NULL',
  twoLinks: '(a:Statement)-[link]->(b:Statement) WITH a, b, count(link) AS links WHERE links > 1 OR a = b',
  linkBetweenSpaces: '(a)-->(b) WHERE a.space <> b.space',
  nodeInNoSpace: '(n) WHERE n.space IS NULL AND NOT n:Graph|Space',
  keptThoughBothAreThere: '(a)-[:KEPT]->(b) WHERE NOT a:Deleted AND NOT b:Deleted',
  linkToDeleted: '(:Deleted)-[:!KEPT&!PART_OF]-()',
  looseEvidence: '(e:Evidence) WHERE NOT (e)-[:BACKS]->()',
};

async function statesAmong(patterns) {
  const columns = Object.entries(patterns).map(
    ([name, pattern]) => `EXISTS { MATCH ${pattern} RETURN 1 } AS ${name}`,
  );
  const [found] = await service.cypher(`RETURN ${columns}`);
  return Object.keys(found).filter((name) => found[name]);
}

const ofEveryStatement = (fields) =>
  `{ ${range(18).map((n) => `s${n}: statement(id: "s${n}") { ...fields }`)} } fragment fields on Statement { ${fields} }`;

/** Cheap enough to be read beside the writes. */
const PAGE = ofEveryStatement(`
    __typename id text held standing strength circular author { id }
    reasons { edges { stance premise unconfirmed node { id } } }
    bearsOn { edges { stance premise unconfirmed node { id } } }
    ... on Belief { prior conclusionScore verdict { level summary votes } }
    ... on Argument { backers weightedScore lifecycleSince lifecycleReason linkage conditions { text } votes { up down } }`);

/** `threeMind` is left out: it needs the model, and is worked out from the text alone. */
const ARGUMENTS = {
  breakpoint: 'direction: DOWN',
  export: 'format: JSON',
  whatIf: 'scenario: {}',
  threeMind: null,
};
const EVERY_FIELD = ['Belief', 'Argument'].map((type) =>
  ofEveryStatement(`... on ${type} { ${everyFieldOf(type, ARGUMENTS).join(' ')} }`),
);

const isClose = (a, b) => Math.abs(a - b) <= 1e-9 * Math.max(a, b);
const CONCEPT_SETS = CONCEPTS.reduce((sets, id) => sets.flatMap((set) => [set, [...set, id]]), [[]]);

/**
 * A snapshot is of the concepts that counted when it was taken, and after concurrent edits nobody knows which
 * those were. But whatever the order, it must be the value from scratch for one of the few possible sets.
 */
async function expectSnapshotsPossible(space) {
  const state = await readExpertise(service, 'writer', space);
  const isPossible = (snapshot) =>
    CONCEPT_SETS.some((set) => isClose(snapshot.value, expertiseOn(set, snapshot, state)));
  expect(state.snapshots.filter((snapshot) => !isPossible(snapshot))).toEqual([]);
  return state;
}

/**
 * A writer's turn alone: edits that bear on their snapshots, in order. They are drawn from what is stored, so
 * that most are accepted.
 */
function soloEdits(actorId, state) {
  const { statements, links, events, snapshots } = state;
  const among = (items) =>
    fc.constantFrom(...items.map((item) => `"${item.id}"`), ...(items.length > 0 ? [] : ['"none"']));
  const actor = fc.constant(`"${actorId}"`);
  const beliefs = statements.filter(({ isBelief }) => isBelief);
  const reasons = statements.filter(({ isBelief }) => !isBelief);
  const hasConcepts = (statement) => conceptsThatCount(statement.id, state).length > 0;
  const own = reasons.filter((reason) =>
    snapshots.some(({ personId, argumentId }) => personId === actorId && argumentId === reason.id),
  );
  const free = range(9)
    .map((n) => ({ id: `s${9 + n}` }))
    .filter((each) => !statements.some((taken) => taken.id === each.id));
  const ends = links.map(({ from, to }) => `fromId: "${from}", toId: "${to}"`);
  return [
    edit`updateStatement(id: ${among(beliefs)}, input: { conceptIds: ["c0", "c1"] }) { id }`,
    recording(fc.constant('null'), actor),
    edit`shareExpertise(share: true) { id }`,
    edit`voteOnArgument(id: ${among(reasons.filter(hasConcepts))}, direction: ${fc.constantFrom('UP', 'DOWN')}) { id }`,
    edit`createArgument(input: { id: ${among(free)}, text: "Solo ${fc.nat()}", toId: ${among(statements.filter(hasConcepts))}, stance: ${stance} }) { id }`,
    recording(fc.constant('null'), actor),
    edit`updateStatement(id: ${among(own.flatMap((reason) => beliefsAbove(reason.id, state)))}, input: { conceptIds: ["c${fc.nat(1)}"] }) { id }`,
    edit`linkStatements(fromId: ${among(own)}, toId: ${among(beliefs)}, stance: ${stance}) { id }`,
    edit`unlinkStatements(${fc.constantFrom(...ends, 'fromId: "none", toId: "none"')}) { id }`,
    retracting(among(events.filter(({ personId }) => personId === actorId))),
    fc.oneof(edit`shareExpertise(share: false) { id }`, edit`deleteStatement(id: ${among(reasons)})`),
  ];
}

/**
 * One edit for each cause of a new snapshot. What a random turn reaches depends on the order in which the
 * concurrent edits before it landed, so this turn comes first, while the state is known.
 */
const FIRST_TURN = [
  'createBelief(input: { id: "first", text: "A belief", conceptIds: ["c0"] })',
  'recordVerifications(inputs: [{ personId: "writer0", conceptId: "c0", modality: INTEGRATED_USE, result: DEMONSTRATED, timestamp: "10 days ago" }])',
  'createArgument(input: { id: "before", text: "Before sharing", toId: "first", stance: SUPPORTS })',
  'shareExpertise(share: true)',
  'createArgument(input: { id: "after", text: "After sharing", toId: "first", stance: OPPOSES })',
  'voteOnArgument(id: "before", direction: UP)',
  'recordVerifications(inputs: [{ id: "late", personId: "writer0", conceptId: "c0", modality: GRILL_RECALL, result: FAILED, timestamp: "5 days ago" }])',
  'retractVerification(id: "late", reason: DUPLICATE)',
  'updateStatement(id: "first", input: { conceptIds: ["c1"] })',
  'linkStatements(fromId: "after", toId: "s0", stance: SUPPORTS)',
  'shareExpertise(share: false)',
].map((field) => `mutation { ${field} { id } }`);

const createSpace = (space) =>
  service.admin.get(`mutation { createSpace(id: "${space}", name: "A space", private: false) { id } }`);

async function operatorIn(space) {
  const [identity] = await service.cypher('MATCH (s:Space {id: $space}) RETURN s.id AS id, s.uid AS uid', {
    space,
  });
  return service.graph.contextFor(OPERATOR, identity);
}

const writerOn = (instance, space, n) => instance.in(space).as(`writer${n}`, n < 5 ? 'admin' : 'contributor');

async function prepareSpace(space, file) {
  const admin = service.in(space).as('admin', 'admin');
  if (space !== 'default') await createSpace(space);
  await admin.import(file);
  for (const concept of CONCEPTS)
    await admin.get(`mutation { createConcept(input: { id: "${concept}", name: "${concept}" }) { id } }`);
  await admin.get('mutation { updateStatement(id: "s0", input: { conceptIds: ["c0", "c1"] }) { id } }');
  for (const [n, field] of PLANTING) await writerOn(service, space, n).get(`mutation { ${field} }`);
}

const FILES = fc.sample(debates('cycles', 8), { seed, numRuns: SPACES.length });

// Which concurrent edits are accepted depends on the order in which they land, so this is asked of edits made in turn.
test('every kind of random edit is accepted at some time', async () => {
  await prepareSpace('default', FILES[0]);
  expect(await statesAmong(PLANTED)).toEqual(Object.keys(PLANTED));
  const missing = new Set(GENERATED);
  const writers = range(5).map((n) => writerOn(service, 'default', n));
  for (const [n, mutation] of fc.sample(edits, { seed, numRuns: 5_000, unbiased: true }).entries()) {
    if (!(await writers[n % writers.length].refusal(dated(mutation)))) missing.delete(nameOf(mutation));
    if (missing.size === 0) break;
  }
  expect([...missing]).toEqual([]);
  await service.expectScoresRight();
});

async function expectScoresRight() {
  for (const space of SPACES)
    expect((await verifyScores(await operatorIn(space))).mismatches, space).toEqual([]);
}

test(
  'random edits in three spaces from two instances leave every score and snapshot of expertise right, and no cache stale',
  { timeout: 900_000 },
  async () => {
    const other = await startInstance(service);
    const uncached = await startInstance({ ...service, variables: { REASONGRAPH_CACHE_MB: '0' } });
    onTestFinished(() => Promise.all([other.stop(), uncached.stop()]));
    const adminIn = (space, instance = service) => instance.in(space).as('admin', 'admin');
    const writerIn = (space, n) => writerOn(n % 2 ? service : other, space, n);
    for (const [n, space] of SPACES.entries()) await prepareSpace(space, FILES[n]);

    const unexpected = [];
    async function attempt(client, mutation) {
      const refusal = await client.refusal(dated(mutation));
      if (refusal && !/^(NOT_FOUND|CONFLICT|FORBIDDEN|BAD_USER_INPUT)/.test(refusal))
        unexpected.push([mutation, refusal]);
      return !refusal;
    }

    /** One edit at a time, so that the concepts are known and every snapshot has just one right value. */
    const causes = new Set();
    async function editAlone(space, writer, mutation, before) {
      const actorId = `writer${writer}`;
      // Nobody records or retracts their own events.
      const isAccepted = await attempt(
        /Verification/.test(mutation) ? adminIn(space, other) : writerIn(space, writer),
        mutation,
      );
      const votedOn = isAccepted && /voteOnArgument\(id: "(\w+)"/.exec(mutation)?.[1];
      const after = await readExpertise(service, 'writer', space);
      const snapshots = snapshotsAfter({ actorId, votedOn }, before, after);
      expect(
        snapshots.filter(({ value, expected }) => !isClose(value, expected)),
        `after ${mutation} for ${actorId} in ${space}`,
      ).toEqual([]);
      for (const { cause, value, was = 0, fresh } of snapshots)
        if (!isClose(cause ? was : fresh, value)) causes.add(cause ?? 'keptThoughConceptsChanged');
      return after;
    }

    async function takeRandomTurn(space, turn, state) {
      const actorId = `writer${turn % 5}`;
      for (const step of soloEdits(actorId, state).keys()) {
        const [mutation] = fc.sample(soloEdits(actorId, state)[step], {
          seed: seed * 10_000 + turn * 100 + step,
          numRuns: 1,
          unbiased: true,
        });
        state = await editAlone(space, turn % 5, mutation, state);
      }
    }

    let known = await readExpertise(service, 'writer', 'red');
    for (const mutation of FIRST_TURN) known = await editAlone('red', 0, mutation, known);
    // Each of these has given a snapshot a new value, or kept one that would now be taken differently.
    expect(causes).toEqual(
      new Set([
        'VOTED',
        'WROTE',
        'optIn',
        'optOut',
        'backdating',
        'retraction',
        'move',
        'keptThoughConceptsChanged',
      ]),
    );

    async function expectFresh(space, query) {
      const [truth, ...cached] = await Promise.all(
        [uncached, service, other].map((instance) => adminIn(space, instance).send(query)),
      );
      expect(truth.errors).toBeUndefined();
      // A map's links come in no promised order, and it differs with what is cached.
      for (const { data } of [truth, ...cached])
        for (const statement of Object.values(data ?? {}))
          statement?.map?.links.sort((a, b) =>
            `${a.fromId} ${a.toId}`.localeCompare(`${b.fromId} ${b.toId}`),
          );
      expect(cached).toEqual([truth, truth]);
    }

    const all = fc.sample(edits, { seed, numRuns: ROUNDS * SPACES.length * EDITS_PER_ROUND, unbiased: true });
    let acceptedCount = 0;
    async function editTogether(space) {
      const round = all.splice(0, EDITS_PER_ROUND);
      // The last round may have removed or erased those who write only as members.
      for (const n of [5, 6, 7])
        await adminIn(space).get(
          `mutation { setSpaceMember(personId: "writer${n}", roles: ["contributor"]) { personId } }`,
        );
      await Promise.all(
        range(8).map(async (n) => {
          const writer = writerIn(space, n);
          for (let mutation = round.pop(); mutation; mutation = round.pop()) {
            // The read fills the cache while others write.
            const [isAccepted] = await Promise.all([
              attempt(writer, mutation),
              round.length % 2 && writer.send(PAGE),
            ]);
            if (isAccepted) acceptedCount++;
          }
        }),
      );
    }

    // Checked after every round, because a later edit can happen to mend an earlier fault.
    for (let turn = 0; all.length > 0; service.passDays(130)) {
      await Promise.all(SPACES.map(editTogether));
      await expectScoresRight();
      expect(await statesAmong(IMPOSSIBLE)).toEqual([]);
      for (const space of SPACES) {
        for (const query of [PAGE, ...EVERY_FIELD]) await expectFresh(space, query);
        await takeRandomTurn(space, turn++, await expectSnapshotsPossible(space));
      }
      await expectScoresRight();
      for (const space of SPACES) await expectFresh(space, PAGE);
    }

    // A random id seldom names evidence that exists, so what is left of it is removed here.
    for (const { space, id } of await service.cypher(
      'MATCH (e:Evidence) RETURN e.space AS space, e.id AS id ORDER BY id, space LIMIT 10',
    ))
      await attempt(writerIn(space, 0), `mutation { removeEvidence(id: ${JSON.stringify(id)}) { id } }`);
    // Nor does it often name what was deleted in the same round, and between rounds that expires.
    for (const { space, id } of await service.cypher(
      'MATCH (a:Argument) RETURN a.space AS space, a.id AS id ORDER BY id, space LIMIT 6',
    )) {
      await attempt(writerIn(space, 0), `mutation { deleteStatement(id: ${JSON.stringify(id)}) }`);
      await expectFresh(space, PAGE);
      await attempt(writerIn(space, 1), `mutation { restoreStatement(id: ${JSON.stringify(id)}) { id } }`);
    }
    await expectScoresRight();
    for (const space of SPACES) await expectFresh(space, PAGE);

    expect(unexpected).toEqual([]);
    // About three in ten are accepted, whatever their order.
    expect(acceptedCount).toBeGreaterThan((ROUNDS * SPACES.length * EDITS_PER_ROUND) / 10);
  },
);

test.each([
  ['red', 'blue'],
  ['red', 'default'],
  ['default', 'red'],
])('while the lock of %s is held, a write in %s commits', async (locked, free) => {
  const other = await startInstance(service);
  onTestFinished(other.stop);
  for (const space of ['red', 'blue']) await createSpace(space);
  const adminIn = (instance, space) => instance.in(space).as('admin', 'admin');
  const stored = async () =>
    (await service.cypher('MATCH (b:Belief) RETURN b.space + "/" + b.id AS id ORDER BY b.id')).map(
      ({ id }) => id,
    );

  let waiting;
  const holder = await operatorIn(locked);
  // The lock is given up only once the other writes are stored. If they needed it, this write would time out.
  await holder.write(async () => {
    waiting = adminIn(other, locked).believe('waited');
    await vi.waitFor(async () => {
      const blocked = await service.cypher(
        "SHOW TRANSACTIONS YIELD status WHERE status STARTS WITH 'Blocked'",
      );
      expect(blocked).toHaveLength(1);
    }, 60_000);
    await adminIn(service, free).believe('here');
    await adminIn(other, free).believe('there');
    await createSpace('new');
    expect(await stored()).toEqual([`${free}/here`, `${free}/there`]);
  });
  await waiting;
  expect(await stored()).toEqual([`${free}/here`, `${free}/there`, `${locked}/waited`]);
});

test('a read does not fail because something beneath it is deleted meanwhile', async () => {
  await service.ann.believe('b');
  const query = `{ belief(id: "b") { strength(model: DF_QUAD) reasons { nodes {
    strength(model: BAYESIAN) ... on Argument { evidence { nodes { argument { id } } } }
  } } } }`;
  let writing = true;
  const failures = [];
  const readers = range(3).map(async () => {
    while (writing) failures.push(await service.anyone.refusal(query));
  });
  for (const n of range(24)) {
    await service.ann.argue(`a${n}`, 'SUPPORTS', 'b', { evidence: [{ title: 'A study' }] });
    if (n % 2 === 1)
      for (const id of [n - 1, n]) await service.ann.get(`mutation { deleteStatement(id: "a${id}") }`);
  }
  writing = false;
  await Promise.all(readers);
  expect(new Set(failures)).toEqual(new Set([undefined]));
});
