import { describe, expect, test } from 'vitest';
import { storeOneOfEverything } from '../support/rich-graph.js';
import { useService } from '../support/service.js';

const service = useService();
const merging = (duplicateId, intoId) =>
  `mutation { mergeStatements(duplicateId: "${duplicateId}", intoId: "${intoId}") { id } }`;
const links = async () =>
  (
    await service.cypher(
      'MATCH (a:Statement)-[r]->(b:Statement) RETURN a.id + " " + type(r) + " " + b.id AS link ORDER BY link',
    )
  ).map(({ link }) => link);

test('a copy cannot get onto a parent by writing, linking or rewording', async () => {
  await service.ann.believe('b');
  await service.ann.argue('a', 'SUPPORTS', 'b', { text: 'It is cheap.' });
  await service.ann.argue('elsewhere', 'SUPPORTS', 'a', { text: 'It is cheap.' });
  await service.ann.argue('sibling', 'SUPPORTS', 'b');
  for (const mutation of [
    'createArgument(input: { toId: "b", stance: OPPOSES, text: "it is  CHEAP" })',
    'linkStatements(fromId: "elsewhere", toId: "b", stance: SUPPORTS)',
    'updateStatement(id: "sibling", input: { text: "It is cheap!" })',
  ])
    expect(await service.ann.refusal(`mutation { ${mutation} { id } }`)).toMatch(
      /^CONFLICT: The statement "a" already says this/,
    );
  const race = await Promise.all(
    [service.ann, service.bob].map((client) =>
      client.refusal(
        'mutation { createArgument(input: { toId: "b", stance: OPPOSES, text: "Same" }) { id } }',
      ),
    ),
  );
  expect(race.filter(Boolean)).toHaveLength(1);
});

describe('merging', () => {
  test('moves all to the survivor, which wins conflicts, and the old ids go on naming it', async () => {
    for (const id of ['b', 'other']) await service.ann.believe(id);
    await service.ann.argue('keep', 'SUPPORTS', 'b', { evidence: [{ title: 'First' }] });
    await service.ann.argue('twin', 'OPPOSES', 'b', { evidence: [{ title: 'Second' }] });
    await service.ann.argue('triplet', 'SUPPORTS', 'twin');
    await service.ann.argue('reply', 'OPPOSES', 'triplet');
    await service.ann.link('twin', 'SUPPORTS', 'other');
    await service.ann.link('keep', 'SUPPORTS', 'twin');
    await service.bob.vote('keep', 'UP');
    await service.bob.vote('twin', 'DOWN');
    await service.moderator.vote('triplet', 'UP');
    for (const [duplicateId, intoId] of [
      ['triplet', 'twin'],
      ['twin', 'keep'],
      ['twin', 'keep'],
    ])
      await service.moderator.get(merging(duplicateId, intoId));

    expect(await links()).toEqual(['keep SUPPORTS b', 'keep SUPPORTS other', 'reply OPPOSES keep']);
    expect(
      await service.anyone.get(
        '{ argument(id: "triplet") { id votes { up down } evidence { nodes { title } } } }',
      ),
    ).toEqual({
      id: 'keep',
      votes: { up: 2, down: 0 },
      evidence: { nodes: [{ title: 'First' }, { title: 'Second' }] },
    });
    expect(await service.bob.vote('twin', 'DOWN')).toEqual({ votes: { up: 1, down: 1, mine: 'DOWN' } });
    expect(await service.moderator.refusal(merging('keep', 'b'))).toMatch(/^BAD_USER_INPUT/);
    expect(
      await service.ann.refusal('mutation { createBelief(input: { id: "twin", text: "New" }) { id } }'),
    ).toMatch(/^CONFLICT/);
    await service.expectScoresRight();
  });

  test('outlasts importing the file again', async () => {
    const file =
      '[B]: Tea is best.\n  + <One>: It calms.\n  + <Two>: It soothes. See [this](https://example.org).\n    - Not me.\n';
    await service.admin.import(file);
    const idOf = async (title) =>
      (await service.cypher('MATCH (s {title: $title}) RETURN s.id AS id', { title }))[0].id;
    const [one, two] = [await idOf('One'), await idOf('Two')];
    await service.moderator.get(merging(two, one));
    const merged = await links();
    expect(await service.admin.import(file)).toMatchObject({
      created: 0,
      updated: 0,
      removed: 0,
      unchanged: 3,
    });
    await service.admin.import(file.replace('It calms', 'It calms a lot'));
    expect(await links()).toEqual(merged);
    expect(await service.anyone.get(`{ argument(id: "${two}") { evidence { totalCount } } }`)).toEqual({
      evidence: { totalCount: 1 },
    });
  });
});

test.each(['cy', 'example-reader-1'])(
  'erasing %s leaves no trace of them, and every statement',
  async (id) => {
    await storeOneOfEverything(service);
    const counts = () => service.admin.send('{ statements { totalCount } debateChanges { totalCount } }');
    const before = await counts();
    expect((await service.snapshot()).join()).toContain(`"${id}"`);
    await service.admin.get(`mutation { erasePerson(id: "${id}") }`);
    expect((await service.snapshot()).join()).not.toContain(`"${id}"`);
    expect(await service.cypher('MATCH (v:Verification) WHERE NOT (v)<-[:HAS_EVENT]-() RETURN v')).toEqual(
      [],
    );
    expect(await counts()).toEqual(before);
    await service.expectScoresRight();
  },
);
