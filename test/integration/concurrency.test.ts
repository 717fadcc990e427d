import fc from 'fast-check';
import { expect, test } from 'vitest';
import { asFile } from '../support/client.js';
import { debates, range } from '../support/debates.js';
import { startInstance, useService } from '../support/service.js';

const service = useService();

const id = fc.integer({ min: 0, max: 17 }).map((n) => `"s${n}"`);
// Lower ids are the file's.
const newId = fc.integer({ min: 9, max: 17 }).map((n) => `"s${n}"`);
const evidenceId = fc.integer({ min: 0, max: 9 }).map((n) => `"e${n}"`);
const figure = fc.option(fc.integer({ min: 0, max: 100 }));
const stance = fc.constantFrom('SUPPORTS', 'OPPOSES');
const premise = fc.constantFrom(null, null, true, false);
const date = fc.constantFrom('null', '"2023-09-01T00:00:00Z"', '"2020-01-01T00:00:00Z"');
const conditions = fc.constantFrom('[]', '[{ text: "If", validity: 30 }]');
const file = debates('cycles', 8).map((debate) => JSON.stringify(asFile(debate)));

/** A mutation whose gaps are filled at random. */
const edit = (parts, ...gaps) =>
  fc.tuple(...gaps).map((values) => `mutation { ${String.raw(parts, ...values)} }`);

const EDITS = [
  [2, edit`createBelief(input: { id: ${newId}, text: "A belief", prior: ${figure} }) { id }`],
  [
    8,
    edit`createArgument(input: { id: ${newId}, text: "Reason ${fc.nat()}", toId: ${id}, stance: ${stance}, coherence: ${figure}, createdAt: ${date} }) { id }`,
  ],
  [
    3,
    edit`createArgument(input: { id: ${newId}, text: "Premise ${fc.nat()}", toId: ${id}, stance: SUPPORTS, premise: true }) { id }`,
  ],
  [3, edit`updateStatement(id: ${id}, input: { linkage: ${figure}, conditions: ${conditions} }) { id }`],
  [2, edit`updateStatement(id: ${id}, input: { prior: ${figure} }) { id }`],
  [1, edit`deleteStatement(id: ${id})`],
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
  [6, edit`voteOnArgument(id: ${id}, direction: ${fc.constantFrom('UP', 'DOWN', null)}) { id }`],
  [3, edit`rateArgument(id: ${id}, importance: ${figure}) { id }`],
  [2, edit`recalculateBelief(id: ${id}) { id }`],
  [4, edit`holdStatement(id: ${id}, held: ${fc.constantFrom(true, false, false)}) { id }`],
  [2, edit`mergeStatements(duplicateId: ${id}, intoId: ${id}) { id }`],
  [2, edit`erasePerson(id: "writer${fc.nat(7)}")`],
  [2, edit`importDocument(documentId: "file", content: ${file}) { created }`],
];
const edits = fc.oneof(...EDITS.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const nameOf = (mutation) => /\{ (\w+)/.exec(mutation)[1];

/** States that the edits must reach at some time, or the test would show less than it seems to. */
const REACHED = {
  premise: '()-[link:SUPPORTS {premise: true}]->() WHERE link.documentId IS NULL',
  unconfirmed: '()-[link {unconfirmed: true}]->() WHERE link.documentId IS NULL',
  erasedAuthor: '(a:Argument {authored: true}) WHERE a.documentId IS NULL AND NOT (a)<-[:WROTE]-()',
  repeatedSource: '(e:Evidence {repeated: true}) WHERE e.documentId IS NULL',
};

/** States that they must never reach. */
const IMPOSSIBLE = {
  misplacedPremise: '()-[link {premise: true}]->(target) WHERE link:OPPOSES OR target:Belief',
  freedArgument: '(a:Argument {authored: false}) WHERE a.documentId IS NULL',
  twoLinks: '(a:Statement)-[link]->(b:Statement) WITH a, b, count(link) AS links WHERE links > 1 OR a = b',
  looseEvidence: '(e:Evidence) WHERE NOT (e)-[:BACKS]->()',
};

async function statesAmong(patterns) {
  const columns = Object.entries(patterns).map(
    ([name, pattern]) => `EXISTS { MATCH ${pattern} RETURN 1 } AS ${name}`,
  );
  const [found] = await service.cypher(`RETURN ${columns}`);
  return Object.keys(found).filter((name) => found[name]);
}

/** All that a cache keeps. */
const EVERYTHING = `{ ${range(18).map((n) => `s${n}: statement(id: "s${n}") { ...kept }`)} }
  fragment kept on Statement {
    __typename id text held standing strength circular author { id }
    reasons { edges { stance premise unconfirmed node { id } } }
    bearsOn { edges { stance premise unconfirmed node { id } } }
    ... on Belief { prior conclusionScore verdict { level summary votes } }
    ... on Argument { backers weightedScore lifecycleSince lifecycleReason linkage conditions { text } votes { up down } }
  }`;

test(
  'random edits from two instances leave every score right, and no cache stale',
  { timeout: 480_000 },
  async () => {
    const seed = 1;
    const other = await startInstance(service);
    const uncached = await startInstance({ ...service, variables: { REASONGRAPH_CACHE_MB: '0' } });
    const writers = range(8).map((n) =>
      (n % 2 ? service : other).as(`writer${n}`, n < 5 ? 'admin' : 'contributor'),
    );
    const [debate] = fc.sample(debates('cycles', 8), { seed, numRuns: 1 });
    await service.admin.import(debate);

    const accepted = new Set();
    const reached = new Set();
    const unexpected = [];
    const all = fc.sample(edits, { seed, numRuns: 800, unbiased: true });
    // Checked after every round, because a later edit can happen to mend an earlier fault.
    while (all.length > 0) {
      const round = all.splice(0, 40);
      await Promise.all(
        writers.map(async (writer) => {
          for (let mutation = round.pop(); mutation; mutation = round.pop()) {
            // The read fills the cache while others write.
            const [refusal] = await Promise.all([
              writer.refusal(mutation),
              round.length % 2 && writer.send(EVERYTHING),
            ]);
            if (!refusal) accepted.add(nameOf(mutation));
            else if (!/^(NOT_FOUND|CONFLICT|FORBIDDEN|BAD_USER_INPUT)/.test(refusal))
              unexpected.push([mutation, refusal]);
          }
        }),
      );
      await service.expectScoresRight();
      expect(await statesAmong(IMPOSSIBLE)).toEqual([]);
      for (const state of await statesAmong(REACHED)) reached.add(state);
      const truth = await uncached.admin.send(EVERYTHING);
      expect(truth.errors).toBeUndefined();
      for (const { admin } of [service, other]) expect(await admin.send(EVERYTHING)).toEqual(truth);
      service.passDays(130);
    }
    await Promise.all([other.stop(), uncached.stop()]);

    expect(unexpected).toEqual([]);
    expect(accepted).toEqual(new Set(EDITS.map(([, arbitrary]) => nameOf(fc.sample(arbitrary, 1)[0]))));
    expect(reached).toEqual(new Set(Object.keys(REACHED)));
  },
);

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
