import { describe, expect, test } from 'vitest';
import { schema } from '../../src/server/schema.js';
import { range } from '../support/debates.js';
import { pack, RECORD, shown } from '../support/learning.js';
import { START, useService } from '../support/service.js';
import { near, readVectors, trustOfVector } from '../support/vectors.js';

const service = useService();
const ofAnn = (fields) => service.ann.get(`{ currentPerson { ${fields} } }`);
const retract = (id, reason = 'FRAUDULENT') =>
  `mutation { retractVerification(id: "${id}", reason: ${reason}) { context retraction { reason by { id } } } }`;
const daysAgo = (days) => new Date(START.getTime() - days * 86_400_000).toISOString();

test.each(readVectors('trust').slice(-1))(
  '$name holds in Neo4j, whatever has been retracted',
  async (vector) => {
    const { events, expected } = trustOfVector(vector);
    await service.admin.import(pack(vector.concepts, { edges: vector.edges }));
    const recorded = events.flatMap((event, n) => [
      { ...event, personId: 'ann' },
      { ...event, personId: 'ann', id: `wrong${n}`, result: n % 2 ? 'FAILED' : 'DEMONSTRATED' },
    ]);
    await service.verifier.record(...recorded);
    await Promise.all(events.map((_, n) => service.verifier.get(retract(`wrong${n}`))));
    for (const model of ['CLASSIC', 'PROPORTIONAL']) {
      const given = `conceptIds: ${JSON.stringify(vector.concepts)}, at: "${vector.asOf}", model: ${model}, first: 200`;
      const { trusts } = await ofAnn(`trusts(${given}) { nodes { level confidence decayedConfidence } }`);
      expect(trusts.nodes).toEqual(near(expected[model]));
    }
  },
);

test('trust names its events and its way, at any instant, beside the claim of that time', async () => {
  await service.admin.import(pack(['a>b', 'b>c', 'd']));
  await service.verifier.record(shown('ann', 'a', { id: 'e', timestamp: daysAgo(30) }));
  await service.ann.get('mutation { assessSelf(conceptId: "c", confidence: 0.1) { level } }');
  await service.ann.get('mutation { assessSelf(conceptId: "c", confidence: 0.5) { level } }');
  const fields =
    '{ level decayedConfidence calibrationGap lastEventAt inferredVia { id } events { nodes { id } } }';
  expect(
    await ofAnn(
      `now: trust(conceptId: "c") ${fields} then: trust(conceptId: "c", at: "${daysAgo(31)}") ${fields}`,
    ),
  ).toEqual(
    near({
      now: {
        level: 'INFERRED',
        decayedConfidence: 0.032,
        calibrationGap: 0.468,
        lastEventAt: daysAgo(30),
        inferredVia: [{ id: 'a' }, { id: 'b' }],
        events: { nodes: [{ id: 'e' }] },
      },
      then: {
        level: 'UNTESTED',
        decayedConfidence: 0,
        calibrationGap: null,
        lastEventAt: null,
        inferredVia: [],
        events: { nodes: [] },
      },
    }),
  );
  const lists =
    await ofAnn(`all: trusts { nodes { concept { id } } } untested: trusts(level: UNTESTED) { nodes { concept { id } } }
    inferred: trusts(level: INFERRED, conceptIds: ["c", "a", "b"]) { nodes { concept { id } } } dueForReview(first: 2) { concept { id } }`);
  expect(
    Object.values(lists).map((list) => (list.nodes ?? list).map(({ concept }) => concept.id).join('')),
  ).toEqual(['abc', 'd', 'cb', 'ab']);
  expect(await ofAnn('calibration { predictions brierScore meanClaimGap }')).toEqual(
    near({ calibration: { predictions: 0, brierScore: null, meanClaimGap: 0.468 } }),
  );
});

describe('the log', () => {
  test('takes all of a batch or none, and a repeat once', async () => {
    await service.admin.import(pack(['a']));
    const good = shown('ann', 'a', { id: 'e' });
    const refusalWith = (bad) => service.verifier.refusal(RECORD, { inputs: [good, bad] });
    expect(await refusalWith(shown('ann', 'nope'))).toBe(
      'NOT_FOUND: inputs[1]: There is no concept with the id "nope".',
    );
    expect(await refusalWith(shown('ann', 'a', { timestamp: daysAgo(-1) }))).toMatch(
      /^BAD_USER_INPUT.*future/,
    );
    expect(await refusalWith({ ...good, result: 'FAILED' })).toMatch(/^CONFLICT/);
    expect(await service.anyone.get('{ people(ids: ["ann"]) { id } }')).toEqual([null]);
    await Promise.all(range(5).map(() => service.verifier.record(good, good)));
    expect(await ofAnn('verifications { totalCount }')).toEqual({ verifications: { totalCount: 1 } });
  });

  test('lists events of one instant by arrival, on pages', async () => {
    await service.admin.import(pack(['a']));
    await service.verifier.record(...['m', 'z', 'a'].map((id) => shown('ann', 'a', { id })));
    await service.verifier.record(shown('ann', 'a', { id: 'old', timestamp: daysAgo(1) }));
    const page = '{ nodes { id } pageInfo { endCursor } }';
    const { verifications: first } = await ofAnn(`verifications(first: 2) ${page}`);
    const { verifications: rest } = await ofAnn(
      `verifications(after: "${first.pageInfo.endCursor}") ${page}`,
    );
    expect([...first.nodes, ...rest.nodes].map(({ id }) => id)).toEqual(['a', 'z', 'm', 'old']);
  });

  test('keeps a retraction, and consent erasure removes the text for good', async () => {
    await service.admin.import(pack(['a']));
    const event = shown('ann', 'a', { id: 'e', context: 'A secret', source: 'Another secret' });
    await service.verifier.record(event);
    const retraction = { reason: 'FRAUDULENT', by: { id: 'verifier' } };
    expect(await service.verifier.get(retract('e'))).toEqual({ context: 'A secret', retraction });
    expect(await service.verifier.refusal(retract('e', 'DUPLICATE'))).toMatch(/^CONFLICT/);
    expect(await service.verifier.get(retract('e', 'CONSENT_ERASURE'))).toEqual({
      context: null,
      retraction,
    });
    await service.verifier.record(event);
    expect((await service.snapshot()).join()).not.toContain('secret');
  });

  test('is closed to the person themselves, even an admin', async () => {
    await service.admin.import(pack(['a']));
    await service.verifier.record(shown('admin', 'a', { id: 'e' }));
    expect(await service.admin.refusal(RECORD, { inputs: [shown('admin', 'a')] })).toMatch(/^FORBIDDEN/);
    expect(await service.admin.refusal(retract('e'))).toMatch(/^FORBIDDEN/);
  });
});

test('readiness gives a reason for each gate', async () => {
  await service.admin.import(pack(['a>b', 'b>c']));
  await service.verifier.get(`mutation { saveConceptBundle(name: "job", required: [
    { conceptId: "b", minLevel: VERIFIED }, { conceptId: "a", minLevel: INFERRED, minConfidence: 0.8 }]) { name } }`);
  await service.verifier.record(shown('ann', 'a'));
  const reasons = async () =>
    (await ofAnn('readiness(bundle: "job") { gates { passed reason } }')).readiness.gates;
  expect(await reasons()).toEqual([
    { passed: false, reason: 'It is inferred, and must be at least verified.' },
    { passed: true, reason: 'It is verified, and its decayed confidence of 0.8 reaches the required 0.8.' },
  ]);
  service.passDays(33);
  expect((await reasons())[1].reason).toContain('0.4 is below the required 0.8');
  expect(await ofAnn('readiness(conceptId: "c") { ready }')).toEqual({ readiness: { ready: true } });
  expect(await service.ann.refusal('{ currentPerson { readiness { ready } } }')).toMatch(/^BAD_USER_INPUT/);
});

describe('a learning path', () => {
  const pathTo = async (goal) =>
    (await ofAnn(`learningPath(${goal}) { circular concepts { id } }`)).learningPath.map(
      ({ circular, concepts }) => concepts.map(({ id }) => id).join('') + (circular ? '!' : ''),
    );

  test('keeps a cycle together, and stops at what is verified', async () => {
    await service.admin.import(pack(['a>b', 'b>c', 'c>d', 'd>c', 'd>e', 'f']));
    await service.ann.believe('belief', { conceptIds: ['e', 'f'] });
    expect(await pathTo('conceptId: "e"')).toEqual(['a', 'b', 'cd!', 'e']);
    await service.verifier.record(shown('ann', 'b'));
    expect(await pathTo('beliefId: "belief"')).toEqual(['cd!', 'e', 'f']);
    expect(await pathTo('conceptId: "b"')).toEqual([]);
  });

  test('visits the nodes of a graph with 2^40 paths', async () => {
    const edges = range(40).flatMap((n) =>
      ['ll', 'lr', 'rl', 'rr'].map(([from, to]) => `${from}${n}>${to}${n + 1}`),
    );
    await service.admin.import(pack(edges));
    expect(await pathTo('conceptId: "l40"')).toHaveLength(81);
  });
});

test("a teacher's grid takes as many round trips for 30 people by 20 concepts as for 2 by 2", async () => {
  const [people, concepts] = [range(30).map((n) => `p${n}`), range(20).map((n) => `c${n}`)];
  await service.admin.import(pack(range(19).map((n) => `c${n}>c${n + 1}`)));
  await service.verifier.record(...people.flatMap((id) => concepts.map((conceptId) => shown(id, conceptId))));
  const tripsFor = async (ids, conceptIds) => {
    service.queries.length = 0;
    const grid = await service.verifier.get(
      `query ($ids: [ID!]!, $conceptIds: [ID!]) { people(ids: $ids) { trusts(conceptIds: $conceptIds) {
        nodes { level calibrationGap concept { name } events { nodes { result } } } } } }`,
      { ids, conceptIds },
    );
    expect(grid.flatMap(({ trusts }) => trusts.nodes)).toHaveLength(ids.length * conceptIds.length);
    return service.queries.toSorted();
  };
  expect(await tripsFor(people, concepts)).toEqual(await tripsFor(people.slice(0, 2), concepts.slice(0, 2)));
  expect(service.queries.length).toBeLessThanOrEqual(7);
});

test('all of a person but id and name is private', async () => {
  await service.admin.import(pack(['a']));
  await service.ann.believe('b');
  const selections = {
    trust: '(conceptId: "a") { level }',
    trusts: '{ totalCount }',
    dueForReview: '{ level }',
    verifications: '{ totalCount }',
    learningPath: '(conceptId: "a") { circular }',
    readiness: '(conceptId: "a") { ready }',
    readyToLearn: '(conceptIds: []) { id }',
    calibration: '{ predictions }',
    expertise: '(statementId: "b")',
    sharesExpertise: '',
  };
  const fields = Object.keys(selections);
  // `opinions` is private even from verifiers, and is tried with the restoring of statements.
  expect(
    Object.keys(schema.getType('Person').getFields())
      .filter((name) => name !== 'opinions')
      .sort(),
  ).toEqual([...fields, 'id', 'name'].sort());
  const query = `{ belief(id: "b") { author { ${Object.entries(selections).flat().join(' ')} } } }`;
  for (const stranger of [service.anyone, service.as('eve', 'contributor', 'moderator', 'agent', 'issuer')]) {
    const { data, errors } = await stranger.send(query);
    expect(Object.values(data.belief.author)).toEqual(fields.map(() => null));
    expect(errors.map(({ extensions }) => extensions.code)).toEqual(fields.map(() => 'FORBIDDEN'));
  }
  for (const allowed of [service.as('ann'), service.verifier, service.admin])
    expect(await allowed.refusal(query)).toBeUndefined();
});
