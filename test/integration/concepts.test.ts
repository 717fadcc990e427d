import { describe, expect, test } from 'vitest';
import { pack, shown } from '../support/learning.js';
import { useService } from '../support/service.js';

const service = useService();
const edit = (mutation) => service.verifier.get(`mutation { ${mutation} }`);
const refusalOf = (mutation) => service.verifier.refusal(`mutation { ${mutation} }`);
const idsOf = ({ nodes }) => nodes.map(({ id }) => id).join(' ');
const countsOf = ({ created, updated, removed, unchanged }) => [created, updated, removed, unchanged];

test('concepts are created once, edited, linked and deleted', async () => {
  for (const id of ['a', 'a', 'b'])
    await edit(`createConcept(input: { id: "${id}", name: "N", description: "D" }) { id }`);
  expect(await refusalOf('createConcept(input: { id: "a", name: "Other" }) { id }')).toMatch(/^CONFLICT/);
  expect(await edit('updateConcept(id: "a", description: null) { name description }')).toEqual({
    name: 'N',
    description: null,
  });

  const link = (rest) =>
    edit(`linkConcepts(fromId: "a", toId: "b", ${rest}) { links { from { id } type inferenceStrength } }`);
  await link('type: PREREQUISITE_OF, inferenceStrength: 0.1');
  await link('type: PREREQUISITE_OF, inferenceStrength: 0.9');
  await link('type: PREREQUISITE_OF');
  expect((await link('type: COMPONENT_OF')).links).toEqual([
    { from: { id: 'a' }, type: 'COMPONENT_OF', inferenceStrength: 0.7 },
    { from: { id: 'a' }, type: 'PREREQUISITE_OF', inferenceStrength: 0.9 },
  ]);
  const unlink =
    'unlinkConcepts(fromId: "a", toId: "b", type: PREREQUISITE_OF) { prerequisites { totalCount } }';
  expect(await edit(unlink)).toEqual({ prerequisites: { totalCount: 0 } });
  expect(await refusalOf(unlink)).toBe('NOT_FOUND: There is no PREREQUISITE_OF link from "a" to "b".');
  await edit('deleteConcept(id: "a")');
  expect(await service.anyone.get('{ concepts { nodes { id links { type } } } }')).toEqual({
    nodes: [{ id: 'b', links: [] }],
  });
});

test('a concept that events or a bundle need cannot be deleted', async () => {
  await service.admin.import(
    pack(['a>b'], { bundles: { job: { required: [{ concept: 'b', minLevel: 'verified' }] } } }),
  );
  await service.verifier.record(shown('ann', 'a'));
  expect(await refusalOf('deleteConcept(id: "a")')).toMatch(/^CONFLICT.*it has 1 event/);
  expect(await refusalOf('deleteConcept(id: "b")')).toMatch(/^CONFLICT.*the bundle "job"/);
});

test('concepts of one name are paged without loss, and found by parts of words', async () => {
  const concepts = ['c', 'a', 'b'].map((id) => ({ id, name: 'Same', description: `Topic C++ ${id}${id}` }));
  await service.admin.import(pack([], { concepts }));
  const first = await service.anyone.get('{ concepts(first: 2) { nodes { id } pageInfo { endCursor } } }');
  const rest = await service.anyone.get(
    `{ concepts(after: "${first.pageInfo.endCursor}") { nodes { id } } }`,
  );
  expect([first, rest].map(idsOf)).toEqual(['a b', 'c']);
  expect(await service.anyone.get('{ concepts(search: " BB c++ sam") { totalCount nodes { id } } }')).toEqual(
    {
      totalCount: 1,
      nodes: [{ id: 'b' }],
    },
  );
});

test('statements are about concepts, by the API or by a file', async () => {
  await service.admin.import(pack(['x', 'y']), 'pack');
  await service.ann.believe('b', { conceptIds: ['y', 'x', 'y'] });
  const file = (conceptIds) => ({ statements: [{ id: 'filed', kind: 'BELIEF', text: 'Filed', conceptIds }] });
  await service.admin.import(file(['x']));
  await service.admin.import(file(['y']));
  expect(await service.anyone.get('{ beliefs(conceptId: "x") { nodes { concepts { id } } } }')).toEqual({
    nodes: [{ concepts: [{ id: 'y' }, { id: 'x' }] }],
  });
  const update = (ids) =>
    `mutation { updateStatement(id: "b", input: { conceptIds: ${ids} }) { concepts { id } } }`;
  expect(await service.ann.refusal(update('["z"]'))).toBe('NOT_FOUND: There is no concept with the id "z".');
  expect(await service.ann.get(update('null'))).toEqual({ concepts: [] });
  expect(idsOf(await service.anyone.get('{ beliefs(conceptId: "y") { nodes { id } } }'))).toBe('filed');
});

describe('importing', () => {
  const importing = (content, rest = '') =>
    service.admin.send(
      `mutation ($content: String!) { importDocument(content: $content, documentId: "f" ${rest}) { created updated removed unchanged notes } }`,
      { content },
    );

  test('an edited pack loses what it dropped, unless that is in use', async () => {
    const first = pack(['a>b', 'b>c', 'c>d']);
    expect(countsOf(await service.admin.import(first, 'pack'))).toEqual([7, 0, 0, 0]);
    expect(countsOf(await service.admin.import(first, 'pack'))).toEqual([0, 0, 0, 7]);
    await service.verifier.record(shown('ann', 'c'));
    const before = await service.snapshot();
    const second = pack(['a>b', 'e']).replace('"A"', '"Renamed"');
    const dryRun = await service.admin.import(second, 'pack', true);
    expect(await service.snapshot()).toEqual(before);
    expect(await service.admin.import(second, 'pack')).toEqual(dryRun);
    expect(countsOf(dryRun)).toEqual([1, 1, 3, 2]);
    expect(idsOf(await service.anyone.get('{ concepts { nodes { id } } }'))).toBe('b c e a');
  });

  test('what two files have stays until both have dropped it', async () => {
    const bundles = { job: { required: [] } };
    for (const documentId of ['first', 'second'])
      await service.admin.import(pack(['a>b', 'c'], { bundles }), documentId);
    expect(countsOf(await service.admin.import(pack(['z']), 'first'))).toEqual([1, 0, 0, 0]);
    expect(countsOf(await service.admin.import(pack(['z']), 'second'))).toEqual([0, 0, 5, 1]);
  });

  test('a date is found under another header, and an edited comment makes no second event', async () => {
    await service.admin.import(pack(['a']), 'pack');
    const sheet = (comment) =>
      `Student,Concept,Modality,Result,Test date,Context\nann,a,grill:recall,failed,2024-01-15,${comment}`;
    await service.admin.import(sheet('quizz'), 'first');
    expect((await service.admin.import(sheet('quiz'), 'second')).notes).toContainEqual(
      expect.stringContaining('only in context'),
    );
    expect(await service.ann.get('{ currentPerson { verifications { nodes { timestamp } } } }')).toEqual({
      verifications: { nodes: [{ timestamp: '2024-01-15T00:00:00.000Z' }] },
    });
  });

  test('links may come before their concepts, and need to be told their direction', async () => {
    expect((await importing('b,a\nc,b\n')).errors[0].message).toContain('prerequisiteColumn');
    await importing('b,a\nc,b\n', 'prerequisiteColumn: SECOND');
    await service.admin.import(pack(['a']), 'names');
    expect(
      await service.anyone.get(
        '{ concept(id: "b") { prerequisites { nodes { name } } dependents { nodes { name } } } }',
      ),
    ).toEqual({
      prerequisites: { nodes: [{ name: 'A' }] },
      dependents: { nodes: [{ name: 'c' }] },
    });
  });

  const HEADER = 'type;personId;conceptId;modality;result;timestamp;selfReportedConfidence\n';
  const ROW = 'verification;ann;a;grill:recall;demonstrated;2026-05-01;\n';

  test('events are added once, from whichever file, and a retracted one does not come back', async () => {
    await service.admin.import(pack(['a']), 'pack');
    const file = `${HEADER}${ROW}${ROW}claim;ann;a;;;2026-05-02;0,9\n`;
    expect(countsOf(await service.admin.import(file, 'may'))).toEqual([3, 0, 0, 0]);
    const { verifications } = await service.ann.get('{ currentPerson { verifications { nodes { id } } } }');
    await edit(`retractVerification(id: "${verifications.nodes[0].id}", reason: DUPLICATE) { id }`);
    const before = await service.snapshot();
    expect(countsOf(await service.admin.import(file, 'june'))).toEqual([0, 0, 0, 3]);
    expect(await service.snapshot()).toEqual(before);
    expect(
      (await service.admin.import(HEADER + ROW.replace('demonstrated', 'failed'), 'may')).notes,
    ).toContainEqual(
      expect.stringContaining(`until they are retracted (${verifications.nodes[1].id} of ann on a)`),
    );
  });

  test.each([
    [
      'verification;ann;nope;grill:recall;failed;2026-05-01;',
      'Line 3: There is no concept with the id "nope".',
    ],
    ['claim;ann;nope;;;2026-05-01;1', 'Line 3: There is no concept with the id "nope".'],
    ['verification;ann;a;grill:recall;failed;2031-05-01;', 'Line 3: timestamp must not be in the future'],
    ['verification;admin;a;grill:recall;failed;2026-05-01;', 'Line 3: Nobody may record'],
    ['verification;ann;a;grill:recall;failed;03/04/2026;', 'Line 3: '],
  ])('the row %s is named, and nothing is stored', async (row, message) => {
    await service.admin.import(pack(['a']), 'pack');
    const before = await service.snapshot();
    expect((await importing(HEADER + ROW + row)).errors[0].message).toContain(message);
    expect(await service.snapshot()).toEqual(before);
  });
});
