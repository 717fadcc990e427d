import { expect, test } from 'vitest';
import { loadSeeds } from '../../src/app/seeds.js';
import { pack, shown } from '../support/learning.js';
import { START, useService } from '../support/service.js';

const service = useService();
const share = (client, on) => client.get(`mutation { shareExpertise(share: ${on}) { sharesExpertise } }`);
const retract = (id) =>
  service.verifier.get(`mutation { retractVerification(id: "${id}", reason: FRAUDULENT) { id } }`);
const consensusOf = async (id) =>
  (await service.anyone.get(`{ argument(id: "${id}") { factors { expertConsensus } } }`)).factors
    .expertConsensus;
const conclusionOf = async (id) =>
  (await service.anyone.get(`{ belief(id: "${id}") { conclusionScore } }`)).conclusionScore;

/** Bob has shown one of the belief's two concepts at 0.8, and so has an expertise of 0.4. */
async function setUp() {
  await service.admin.import(pack(['x', 'y', 'own']), 'pack');
  await service.ann.believe('b', { conceptIds: ['x', 'y'] });
  await service.ann.argue('a', 'SUPPORTS', 'b');
  await service.moderator.vote('a', 'DOWN');
  await service.verifier.record(shown('bob', 'x', { id: 'e' }), shown('bob', 'own'));
}
const WITH_EXPERT = expect.closeTo((100 * 1.8) / 2.8, 9);

test("an expert's vote weighs more, and a retraction flows through to the conclusion score", async () => {
  await setUp();
  await service.bob.vote('a', 'UP');
  const plain = await conclusionOf('b');
  expect(await consensusOf('a')).toBe(50);
  await share(service.bob, true);
  expect(await consensusOf('a')).toEqual(WITH_EXPERT);
  expect(await conclusionOf('b')).toBeGreaterThan(plain);
  await share(service.bob, false);
  expect(await conclusionOf('b')).toBe(plain);
  await share(service.bob, true);
  await retract('e');
  expect(await conclusionOf('b')).toBe(plain);
  await service.expectScoresRight();
});

test('a stamp is of its own time: neither decay nor a later event moves it, and a backdated event does', async () => {
  await setUp();
  await share(service.bob, true);
  await service.bob.vote('a', 'UP');
  service.passDays(30);
  await service.verifier.record(shown('bob', 'y'));
  expect(await consensusOf('a')).toEqual(WITH_EXPERT);
  expect(await service.bob.get('{ currentPerson { expertise(statementId: "a") } }')).toEqual({
    expertise: expect.closeTo(0.6, 9),
  });
  await service.verifier.record(shown('bob', 'y', { timestamp: START.toISOString() }));
  expect(await consensusOf('a')).toBeCloseTo((100 * 2.6) / 3.6, 9);
  await service.expectScoresRight();
});

test("an author's expertise is on the nearest belief's concepts, not on those that they choose", async () => {
  await setUp();
  await share(service.bob, true);
  await service.bob.argue('deep', 'OPPOSES', 'a', { conceptIds: ['own'] });
  await service.ann.believe('inner');
  await service.ann.link('inner', 'SUPPORTS', 'b');
  await service.bob.argue('beneath-inner', 'SUPPORTS', 'inner', { conceptIds: ['own'] });
  expect([await consensusOf('deep'), await consensusOf('beneath-inner')]).toEqual([70, 50]);
  await service.expectScoresRight();
});

test.each(['unlinkStatements(fromId: "carried", toId: "mine") { id }', 'deleteStatement(id: "mine")'])(
  'a stamp cannot be carried to another debate by %s',
  async (mutation) => {
    await setUp();
    await share(service.bob, true);
    await service.bob.believe('mine', { conceptIds: ['own'] });
    await service.bob.argue('carried', 'SUPPORTS', 'mine');
    expect(await consensusOf('carried')).toBe(90);
    await service.bob.link('carried', 'SUPPORTS', 'b');
    await service.bob.get(`mutation { ${mutation} }`);
    expect(await consensusOf('carried')).toBe(70);
  },
);

test('the example data has an expert, whose retracted event moves a belief', async () => {
  await loadSeeds(service.graph);
  const before = await conclusionOf('car-free');
  await retract('example-event-1');
  expect(await conclusionOf('car-free')).not.toBe(before);
  await service.expectScoresRight();
});
