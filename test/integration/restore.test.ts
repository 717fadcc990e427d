import { beforeEach, describe, expect, test } from 'vitest';
import { writeDebate } from '../../src/formats/writers.js';
import { readForExport } from '../../src/import-export/service/export.js';
import { storeOneOfEverything } from '../support/rich-graph.js';
import { useService } from '../support/service.js';

const service = useService();

const everything = async () =>
  [...writeDebate('json', await readForExport(service.operator(), 'json'))].join('');
const restoring = (client, id) => client.refusal(`mutation { restoreStatement(id: "${id}") { id } }`);
const targetsOf = async (id) =>
  (await service.admin.get(`{ statement(id: "${id}") { bearsOn { nodes { id } } } }`)).bearsOn.nodes
    .map((node) => node.id)
    .sort();
const opinionsOf = async (client, id) =>
  (await client.get(`{ person(id: "${id}") { opinions { nodes { summary argument { id } } } } }`)).opinions
    .nodes;

test('deleting and restoring any statement leaves the export as it was', async () => {
  await storeOneOfEverything(service);
  const before = await everything();
  const histories = () => service.anyone.get('{ belief(id: "car-free") { history { totalCount } } }');
  const history = await histories();
  await service.moderator.remove('car-free');
  expect(await everything()).not.toContain('"id":"walkers-return","kind"');
  await service.moderator.restore('car-free');
  expect([await everything(), await histories()]).toEqual([before, history]);

  for (const id of [
    'own',
    'reply',
    'cleaner-air',
    'permits',
    'walkers-return',
    'queue-postgres',
    'silent-failures',
  ]) {
    await service.moderator.remove(id);
    expect(await everything(), id).not.toBe(before);
    await service.expectScoresRight();
    await service.moderator.restore(id);
    expect(await everything(), id).toBe(before);
  }
  await service.expectScoresRight();
  expect(await service.anyone.get('{ argument(id: "reply") { receipt { hash } } }')).toEqual({
    receipt: { hash: expect.any(String) },
  });
  expect(await service.anyone.get('{ statement(id: "no-vacancies") { id } }')).toEqual({
    id: 'walkers-return',
  });
});

describe('in a small debate', () => {
  beforeEach(async () => {
    await service.ann.believe('b');
    await service.ann.argue('a', 'SUPPORTS', 'b', { evidence: [{ id: 'e', title: 'A study' }] });
  });

  test('whoever deleted it or a moderator restores it, for 30 days', async () => {
    await service.ann.remove('a');
    expect(await restoring(service.bob, 'a')).toMatch(/^FORBIDDEN/);
    service.passDays(30);
    await service.graph.keepHouse();
    await service.ann.restore('a');
    expect(await restoring(service.ann, 'a')).toMatch(
      /^NOT_FOUND: No statement with the id "a" was deleted in the last 30 days/,
    );

    await service.moderator.remove('a');
    expect(await restoring(service.ann, 'a')).toMatch(/^FORBIDDEN/);
    service.passDays(30.01);
    expect(await restoring(service.moderator, 'a')).toMatch(/^NOT_FOUND/);
    await service.graph.keepHouse();
    expect(await service.cypher('MATCH (n:Deleted|Deletion) RETURN n')).toEqual([]);
    const { nodes } = await service.anyone.get('{ debateChanges(within: "b") { nodes { kind } } }');
    expect(nodes.map(({ kind }) => kind)).toEqual(['DELETED', 'RESTORED', 'DELETED', 'CREATED', 'CREATED']);
  });

  test('a target that is gone, or an id that is taken again, is a conflict', async () => {
    await service.ann.argue('reply', 'OPPOSES', 'a');
    await service.ann.remove('a');
    expect(await restoring(service.ann, 'reply')).toMatch(/^CONFLICT: .* it went with "a"/);
    await service.ann.remove('b');
    expect(await restoring(service.ann, 'a')).toMatch(/^CONFLICT: .* what it bore on is gone/);
    // Another belief with that id is not its target.
    await service.ann.believe('b', { text: 'Something else' });
    expect(await restoring(service.ann, 'a')).toMatch(/^CONFLICT: .* what it bore on is gone/);
    expect(await restoring(service.ann, 'b')).toMatch(/^CONFLICT: .* the id "b" has been taken again/);
  });

  test.each([
    ['reply', { id: 'reply' }],
    ['e', { evidence: [{ id: 'e', title: 'Another' }] }],
  ])('so is the id of what went with it: %s', async (id, input) => {
    await service.ann.argue('reply', 'OPPOSES', 'a');
    await service.ann.remove('a');
    await service.bob.argue('new', 'OPPOSES', 'b', input);
    expect(await restoring(service.ann, 'a')).toContain(`the id "${id}" has been taken again`);
  });

  test('a link comes back once both its ends have, in any order, and follows a merge', async () => {
    await service.ann.believe('c');
    await service.ann.believe('twin');
    await service.ann.link('a', 'OPPOSES', 'c');
    for (const id of ['b', 'c']) await service.ann.remove(id);
    await service.ann.restore('b');
    await service.ann.restore('c');
    expect(await targetsOf('a')).toEqual(['b', 'c']);

    await service.ann.remove('a');
    await service.moderator.get('mutation { mergeStatements(duplicateId: "b", intoId: "twin") { id } }');
    await service.ann.restore('a');
    expect(await targetsOf('a')).toEqual(['c', 'twin']);
    await service.expectScoresRight();
  });

  test('restoring is no way around the rules on copies and premises', async () => {
    await service.ann.argue('p', 'SUPPORTS', 'a', { premise: true });
    await service.ann.remove('p');
    await service.bob.vote('a', 'UP');
    expect(await restoring(service.ann, 'p')).toMatch(/^FORBIDDEN: .*premises/);

    await service.ann.argue('first', 'OPPOSES', 'b', { text: 'No' });
    await service.ann.remove('first');
    await service.ann.argue('second', 'OPPOSES', 'b', { text: 'No!' });
    expect(await restoring(service.ann, 'first')).toMatch(
      /^CONFLICT: The statement "second" already says this/,
    );
  });

  test('a hold after a restore hides the entry of the delete too', async () => {
    await service.ann.remove('a');
    await service.ann.restore('a');
    await service.moderator.hold('a');
    expect(
      JSON.stringify(await service.anyone.get('{ debateChanges { nodes { statementId before } } }')),
    ).not.toMatch(/"a"|Argument a/);
  });

  test.each(['erasePerson(id: "bob")', 'discardOpinions(personId: "bob")'])(
    'what bob gave does not come back after %s',
    async (field) => {
      await service.bob.argue('reply', 'OPPOSES', 'a');
      await service.bob.vote('a', 'UP');
      await service.bob.get(
        'mutation { rateArgument(id: "a", linkage: 1) { id } reviewEvidence(id: "e", review: DISPUTED, quality: 1) { id } }',
      );
      await service.moderator.remove('a');
      await service.admin.get(`mutation { ${field} }`);
      expect((await service.snapshot()).join().includes('"bob"')).toBe(field.startsWith('discard'));
      await service.moderator.restore('a');
      expect(
        await service.anyone.get(
          '{ argument(id: "a") { linkage votes { up } evidence { nodes { disputed quality } } reasons { totalCount } } }',
        ),
      ).toEqual({
        linkage: 50,
        votes: { up: 0 },
        evidence: { nodes: [{ disputed: 0, quality: 50 }] },
        reasons: { totalCount: 1 },
      });
      await service.expectScoresRight();
    },
  );

  test('expertise that was withdrawn or shared meanwhile counts as it would have', async () => {
    const share = (value) => service.bob.get(`mutation { shareExpertise(share: ${value}) { id } }`);
    await service.verifier.get('mutation { createConcept(input: { id: "c", name: "C" }) { id } }');
    await service.verifier.record({
      personId: 'bob',
      conceptId: 'c',
      modality: 'GRILL_RECALL',
      result: 'DEMONSTRATED',
    });
    await service.ann.get('mutation { updateStatement(id: "b", input: { conceptIds: ["c"] }) { id } }');
    await service.bob.vote('a', 'UP');
    await service.bob.argue('reply', 'OPPOSES', 'a');
    const plain = await everything();
    await share(true);
    const expert = await everything();
    expect(expert).toMatch(/"authorExpertise":0\.\d/);
    for (const [value, expected] of [
      [false, plain],
      [true, expert],
    ]) {
      await service.moderator.remove('a');
      await share(value);
      await service.moderator.restore('a');
      expect(await everything()).toBe(expected);
    }
  });

  test("a person's opinions are listed to them and to admins, and discarding them undoes their effect", async () => {
    await service.ann.argue('hidden', 'OPPOSES', 'b');
    const scores = () => service.anyone.get('{ belief(id: "b") { standing strength conclusionScore } }');
    await service.bob.vote('hidden', 'DOWN');
    await service.moderator.hold('hidden');
    const before = await scores();
    await service.bob.vote('a', 'UP');
    await service.bob.get(
      'mutation { rateArgument(id: "a", linkage: 90, coherence: 80) { id } reviewEvidence(id: "e", review: VERIFIED, quality: 70) { id } }',
    );
    const own = await opinionsOf(service.bob, 'bob');
    expect(own.map(({ summary }) => summary)).toEqual([
      'Voted up.',
      'Rated its coherence at 80.',
      'Rated its linkage at 90.',
      'Verified the source “A study”.',
      'Rated the quality of the source “A study” at 70.',
    ]);
    const all = await opinionsOf(service.admin, 'bob');
    expect(all).toEqual([...own, { summary: 'Voted down.', argument: { id: 'hidden' } }]);
    const paged = [];
    for (let after = null; paged.length < all.length;) {
      const { opinions } = await service.admin.get(
        'query ($after: String) { person(id: "bob") { opinions(first: 1, after: $after) { totalCount edges { cursor node { summary argument { id } } } } } }',
        { after },
      );
      expect(opinions.totalCount).toBe(6);
      after = opinions.edges[0].cursor;
      paged.push(opinions.edges[0].node);
    }
    expect(paged).toEqual(all);
    for (const [client, code] of [
      [service.anyone, /^UNAUTHENTICATED/],
      [service.ann, /^FORBIDDEN/],
      [service.moderator, /^FORBIDDEN/],
    ])
      expect(await client.refusal('{ person(id: "bob") { opinions { totalCount } } }')).toMatch(code);

    expect(await scores()).not.toEqual(before);
    expect(await service.admin.get('mutation { discardOpinions(personId: "bob") }')).toBe(6);
    expect([await scores(), await opinionsOf(service.admin, 'bob')]).toEqual([before, []]);
    expect(await service.admin.refusal('mutation { discardOpinions(personId: "nobody") }')).toMatch(
      /^NOT_FOUND/,
    );
    await service.expectScoresRight();
  });
});
