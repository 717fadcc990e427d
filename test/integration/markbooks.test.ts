import { writeXlsx } from 'hucre/xlsx';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { caseOf } from '../support/cases.js';
import { range } from '../support/debates.js';
import { useService } from '../support/service.js';

const service = useService();

const lines = (...rows) => `${rows.join('\n')}\n`;
const importing = (options = '') =>
  `mutation ($content: String!, $documentId: ID) { importDocument(content: $content, documentId: $documentId ${options}) {
    format created removed unchanged notes newPersonIds } }`;
const importAs = (client, content, options, documentId = 'marks') =>
  client.get(importing(options), { content, documentId });
const teach = (...rest) => importAs(service.verifier, ...rest);
const refusalOf = (content, options) =>
  service.verifier.refusal(importing(options), { content, documentId: 'marks' });
const counted = async () =>
  (
    await service.cypher(
      'MATCH (p)-[:HAS_EVENT]->(v)-[:OF]->(c) WHERE v.retractedAt IS NULL RETURN p.id + " " + c.id + " " + v.result AS row ORDER BY row',
    )
  ).map(({ row }) => row);
const conceptIds = async () =>
  (await service.anyone.get('{ concepts { nodes { id } } }')).nodes.map(({ id }) => id).sort();
const learners = async (given = 'first: 20') =>
  (await service.verifier.get(`{ learners(${given}) { nodes { id } } }`)).nodes.map(({ id }) => id);

test('a verifier imports topics and a markbook, whose topics match loosely or are made', async () => {
  await teach(lines('topic,requires', 'long_division,division'), '', 'topics');
  const dry = await teach(caseOf('markbook.csv'), 'dryRun: true');
  expect([await counted(), await conceptIds()]).toEqual([[], ['division', 'long_division']]);
  const report = await teach(caseOf('markbook.csv'));
  expect(report).toEqual(dry);
  expect(report).toMatchObject({ format: 'markbook', created: 4, newPersonIds: ['Pupil One', 'Pupil Two'] });
  expect(report.notes.join('\n')).toMatch(
    /New concepts.*\(Fractions\): 1\.\nNew people \(Pupil One, Pupil Two\): 2\./,
  );
  expect(await counted()).toEqual([
    'Pupil One Fractions PARTIAL',
    'Pupil One division DEMONSTRATED',
    'Pupil Two division FAILED',
    'Pupil Two long_division DEMONSTRATED',
  ]);
  expect(await refusalOf('[Tea]: It is best.')).toMatch(/^FORBIDDEN: Importing a debate needs/);
  expect(await refusalOf(lines('Pupil,Maps', 'verifier,pass'))).toMatch(
    /^FORBIDDEN: Line 2: Nobody may record/,
  );
});

test('a corrected mark replaces the old one, also when it is put back, unless replace is off', async () => {
  const marks = (mark) => lines('Pupil,Maps,Tides', `ann,${mark},pass`);
  await teach(marks('20%'));
  expect(await teach(marks('20%'))).toMatchObject({ created: 0, removed: 0, unchanged: 2, newPersonIds: [] });
  for (const [mark, result] of [
    ['90%', 'DEMONSTRATED'],
    ['20%', 'FAILED'],
    ['90%', 'DEMONSTRATED'],
    ['20%', 'FAILED'],
  ]) {
    expect(await teach(marks(mark))).toMatchObject({ created: 1, removed: 1, unchanged: 1 });
    expect(await counted()).toEqual([`ann Maps ${result}`, 'ann Tides DEMONSTRATED']);
  }
  const { verifications } = await service.verifier.get(
    '{ person(id: "ann") { verifications { nodes { id concept { id } retraction { reason by { id } } } } } }',
  );
  expect(verifications.nodes.flatMap(({ retraction }) => retraction ?? [])).toEqual(
    range(4).map(() => ({ reason: 'DATA_CORRECTION', by: { id: 'verifier' } })),
  );

  // What a person has retracted is not brought back by the file.
  const tides = verifications.nodes.find(({ concept }) => concept.id === 'Tides');
  await service.verifier.get(
    `mutation { retractVerification(id: "${tides.id}", reason: FRAUDULENT) { id } }`,
  );
  expect(await teach(marks('50%'), 'replace: false')).toMatchObject({ created: 1, removed: 0 });
  expect(await counted()).toEqual(['ann Maps FAILED', 'ann Maps PARTIAL']);
});

test('a row for each result replaces only when asked, and only within its document', async () => {
  await teach(lines('Pupil,Maps', 'bo,pass'), '', 'other');
  const sheet = (result) => lines('Pupil,Topic,Result,Date', `ann,maps,${result},2026-01-01`);
  await teach(sheet('fail'));
  expect(await teach(sheet('partial'))).toMatchObject({ created: 1, removed: 0 });
  expect(await teach(sheet('pass'), 'replace: true')).toMatchObject({ created: 1, removed: 2 });
  expect(await counted()).toEqual(['ann Maps DEMONSTRATED', 'bo Maps DEMONSTRATED']);
});

test('the report names new people who may be known ones, and topics that may be', async () => {
  await teach(
    lines('Pupil,Fractions', ...['Ann Lee', 'John Smith', 'Pupil 1', 'ben'].map((name) => `${name},pass`)),
    '',
    'first',
  );
  const { notes } = await teach(
    lines(
      'Pupil,Fractoins',
      ...['ann lee', 'Jhon Smith', '"Smith, John"', 'Pupil 2', 'cy'].map((name) => `${name},pass`),
    ),
  );
  expect(
    notes.filter((note) => note.includes('another spelling')).map((note) => /\((.*)\)/.exec(note)[1]),
  ).toEqual([
    'Fractoins and Fractions',
    'ann lee and Ann Lee, Jhon Smith and John Smith, Smith, John and John Smith',
  ]);
});

test('an error names every row with an unknown or ambiguous topic, and the nearest concept', async () => {
  await teach(caseOf('case-twins.csv'), '', 'topics');
  const file = lines(
    'Pupil,Topic,Result,Date',
    'ann,varnishng,pass,',
    'ann,SAWING,pass,',
    'bo,SANDING,pass,',
    'bo,sawing,pass,2999-01-01',
  );
  expect((await refusalOf(file)).split('\n')).toEqual([
    'NOT_FOUND: Line 2: There is no concept with the id "varnishng". The nearest is "varnishing".',
    expect.stringMatching(/^Line 4: The topic "SANDING" may be the concept "\w+" or "\w+"/),
    expect.stringMatching(/^Line 5: timestamp must not be in the future/),
  ]);
  expect(await counted()).toEqual([]);
});

test('a list of topics keeps a topic with no link, and takes no name away', async () => {
  await service.verifier.get(
    'mutation { createConcept(input: { id: "winding", name: "Winding wool" }) { id } }',
  );
  await teach(caseOf('placeholder-prerequisite.csv'));
  expect((await service.anyone.get('{ concepts { nodes { name } } }')).nodes.map(({ name }) => name)).toEqual(
    ['Winding wool', 'casting on', 'purling'],
  );
});

test('bytes are taken in Base64: a workbook, or text whose encoding is detected or given', async () => {
  const base64 = (bytes) => Buffer.from(bytes).toString('base64');
  const workbook = await writeXlsx({
    sheets: [
      {
        name: 'Marks',
        rows: [
          ['Pupil', 'Maps'],
          ['ann', 7],
        ],
      },
    ],
  });
  await teach(base64(workbook), 'base64: true, outOf: 20, passMark: 30, modality: WRITE_TEACHING');
  expect(
    await service.cypher('MATCH (v:Verification) RETURN v.modality AS modality, v.result AS result'),
  ).toEqual([{ modality: 'WRITE_TEACHING', result: 'DEMONSTRATED' }]);

  const russian = base64(iconv.encode(lines('Pupil;Дроби', 'Иван Петров;92%'), 'windows-1251'));
  expect(await teach(russian, 'base64: true', 'ru')).toMatchObject({
    newPersonIds: ['Иван Петров'],
    notes: expect.arrayContaining([expect.stringContaining('read as Windows-1251')]),
  });
  const greek = base64(iconv.encode(lines('Pupil;Maps', 'Ζωή;92%'), 'iso-8859-7'));
  expect((await teach(greek, 'base64: true, encoding: "iso-8859-7"', 'el')).newPersonIds).toEqual(['Ζωή']);

  expect(await refusalOf(base64('%PDF-1.7'), 'base64: true')).toMatch(/^BAD_USER_INPUT: The file is a PDF/);
  expect(await refusalOf('Pupil,Maps', 'base64: true')).toMatch(/^BAD_USER_INPUT: content must be Base64/);
  expect(await refusalOf('Pupil,Maps', 'encoding: "utf-8"')).toMatch(
    /^BAD_USER_INPUT: encoding applies only to bytes/,
  );
});

test('learners are those whose results count, by name, and are found whatever their accents', async () => {
  await service.ann.believe('b');
  await teach(lines('Pupil,Crème brûlée', 'Zoë O’Neil,pass', 'bo (2),pass', 'Émile,pass', 'Typo,pass'));
  await teach(lines('Pupil,Crème brûlée', 'Zoë O’Neil,pass', 'bo (2),pass', 'Émile,pass'));
  expect(await learners()).toEqual(['bo (2)', 'Émile', 'Zoë O’Neil']);
  const { endCursor } = (await service.verifier.get('{ learners(first: 2) { pageInfo { endCursor } } }'))
    .pageInfo;
  expect(await learners(`after: "${endCursor}"`)).toEqual(['Zoë O’Neil']);
  for (const [search, expected] of [
    ["o'neil ZOE", ['Zoë O’Neil']],
    ['émi', ['Émile']],
    ['(2', ['bo (2)']],
    ['.*', []],
  ])
    expect(await learners(`search: "${search}"`), search).toEqual(expected);
  expect((await service.anyone.get('{ concepts(search: "creme") { totalCount } }')).totalCount).toBe(1);
});

test('what to learn next is what has not been shown, and needs nothing that has not', async () => {
  await teach(lines('topic,requires', 'b,a', 'c,b', 'd,c', 'free,None'), '', 'topics');
  await teach(lines('Pupil,b,c', 'ahead,90%,90%', 'halfway,90%,50%', 'behind,10%,'));
  const { nodes } = await service.verifier.get(
    '{ learners { nodes { id readyToLearn(conceptIds: ["b", "c", "d", "free"]) { id } } } }',
  );
  expect(nodes.map(({ id, readyToLearn }) => [id, ...readyToLearn.map((concept) => concept.id)])).toEqual([
    ['ahead', 'd', 'free'],
    ['behind', 'b', 'free'],
    ['halfway', 'c', 'free'],
  ]);
  const fromC = await service.verifier.get(
    '{ learners { nodes { readyToLearn(conceptIds: ["c"]) { id } } } }',
  );
  expect(fromC.nodes.map(({ readyToLearn }) => readyToLearn.length)).toEqual([0, 0, 1]);
});

test('a grid of 30 pupils by 40 topics, with what each is to learn next, takes the round trips of 2 by 2', async () => {
  async function queriesFor(pupils, size) {
    await service.empty();
    const topics = range(size).map((n) => `t${n}`);
    await teach(
      lines('topic,requires', ...topics.slice(1).map((topic, n) => `${topic},t${n}`)),
      '',
      'topics',
    );
    await teach(
      lines(
        `Pupil,${topics}`,
        ...range(pupils).map((n) => `p${n},${topics.map((_, at) => (at <= n ? '90%' : '10%'))}`),
      ),
    );
    service.queries.length = 0;
    const { nodes } = await service.verifier.get(
      `query ($topics: [ID!]!) { learners(first: 30) { nodes { id name
        trusts(conceptIds: $topics, first: 40, model: PROPORTIONAL) { nodes { concept { id name } level confidence } }
        readyToLearn(conceptIds: $topics) { id }
        learningPath(conceptId: "${topics.at(-1)}") { concepts { id } }
      } } }`,
      { topics },
    );
    expect(nodes.map(({ trusts }) => trusts.nodes.length)).toEqual(range(pupils).map(() => size));
    expect(nodes[0].readyToLearn).toEqual([{ id: 't1' }]);
    return service.queries.toSorted();
  }
  expect(await queriesFor(30, 40)).toEqual(await queriesFor(2, 2));
});

test('an accent in a file is found without it', async () => {
  await service.admin.import(caseOf('search-accents.argdown'));
  expect(await service.anyone.get('{ searchStatements(text: "cafe") { score } }')).toHaveLength(1);
});

test('a sheet that has grown under a new name is corrected there, and its old copy brings nothing back', async () => {
  const first = lines('Pupil,Date,Maps', 'ann,2024-03-01,20%');
  const grown = `${first}ben,2024-03-08,90%\n`;
  await teach(first, '', 'week 1');
  expect((await teach(grown, '', 'week 2')).notes.join()).toContain('now corrected in this one (week 1)');
  expect(await teach(grown.replace('20%', '80%'), '', 'week 2')).toMatchObject({ created: 1, removed: 1 });
  expect((await teach(first, '', 'week 1')).notes.join()).toContain('retracted, and stay so');
  expect(await counted()).toEqual(['ann Maps DEMONSTRATED', 'ben Maps DEMONSTRATED']);
});
