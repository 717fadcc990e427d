import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { repairScores } from '../../src/debate/upkeep/verify.js';
import { argument, belief, range, supports } from '../support/debates.js';
import { useModel } from '../support/model.js';
import { startInstance, useService } from '../support/service.js';

const service = useService();

async function finding(client, field, text, rest = '') {
  const hits = await client.get(
    `query ($text: String!) { ${field}(text: $text ${rest}) { statement { id } } }`,
    { text },
  );
  return hits.map(({ statement }) => statement.id);
}

/** A debate `small` with one statement of the text, and a debate with many that match better and are held or not. */
function crowded(text, better, held) {
  const crowd = range(60).map((n) => argument(`crowd${n}`, { text: better, held }));
  return {
    statements: [belief('small'), belief('large'), argument('wanted', { text }), ...crowd],
    links: [supports('wanted', 'small'), ...crowd.map(({ id }) => supports(id, 'large'))],
  };
}

describe('searching, with no model', () => {
  const search = (...given) => finding(service.moderator, 'searchStatements', ...given);

  test('ranks by the words, and takes anything that is typed as words', async () => {
    const texts = {
      slash: 'A pro/con list helps.',
      plus: 'C++ is quick.',
      half: 'Half of us walk.',
      and: 'Salt and pepper.',
      dash: 'Covid-19 closed the schools.',
      school: 'One school closed its library.',
      kanji: '東京の学校',
    };
    await service.admin.import({
      statements: Object.entries(texts).map(([id, text]) => belief(id, { text })),
    });
    const typed = ['pro/con', 'C++', '"half', 'AND', 'covid-', 'libr', '東京'];
    expect(await Promise.all(typed.map((text) => search(text)))).toEqual([
      ['slash'],
      ['plus'],
      ['half'],
      ['and'],
      ['dash'],
      ['school'],
      ['kanji'],
    ]);
    expect(await search('closed schools')).toEqual(['dash', 'school']);
    const long = [
      range(240)
        .map((n) => `w${n}`)
        .join(' ')
        .slice(0, 1_000),
      'x'.repeat(1_000),
      range(100)
        .map((n) => `${String.fromCodePoint(0x9000 + n).repeat(8)}!`)
        .join(' '),
    ];
    for (const text of ['', ' ', '*', '\\', '(', 'title:* OR', '+-&|!^~?:[]{}', '\uD800', '\0', ...long])
      expect(await search(text)).toEqual([]);
  });

  test.each([
    ["L'université doit fermer", ['université', 'universite', 'l’université', "d'universités"]],
    ['Lʼhôpital et l’eau', ['hopital', 'eau']],
    ['İstanbul trafiği ılık', ['İstanbul', 'istanbul', 'ISTANBUL', 'TRAFİĞİ', 'ILIK', 'ilik']],
    ['ΟΔΟΣ κλειστή', ['ΟΔΟΣ', 'οδος', 'οδός', 'ΚΛΕΙΣΤΗ']],
    ['Η οδός', ['ΟΔΟΣ', 'οδοσ']],
    ['Cafe\u0301teria', ['Caféteria', 'Cafe\u0301teria', 'cafeteria', 'café']],
    ['The café should open earlier.', ['cafe', 'CAFÉ', 'cafes', 'cafe\u0301']],
    ['A naive plan', ['naïve']],
    ['Die Straße', ['strasse', 'STRAẞE', 'Straße']],
    ['Die Strasse', ['Straße']],
    ['Łódź, København, œuvre, Đà Nẵng', ['lodz', 'kobenhavn', 'oeuvre', 'nang']],
    [`Zal${'\u0301\u0e48'.repeat(15)}go`, ['zalgo']],
    ['Ёлка', ['елка']],
    ['ﬁnal ＴＡＸ on Fahr\u00adräder', ['final', 'tax', 'fahrrader']],
    ['مُحَمَّد שָׁלוֹם', ['محمد', 'שלום']],
    ['See example.org on max_speed', ['org', 'speed', 'example.org', 'max_speed']],
    ['東京の中心部は自家用車を禁止すべきだ', ['禁止中心', '中心', '東京都心', '車']],
    ['市中心应该禁止私家车', ['禁止中心']],
    ['コンピューターゲームとﾊﾞｽ', ['ゲーム', 'コンピューターゲーム', 'バス']],
    ['학교는 늦게 시작해야 한다', ['학교', '학교'.normalize('NFD')]],
    ['โรงเรียนควรเริ่มสายกว่านี้', ['เริ่ม', 'โรงเรียน']],
  ])('finds "%s" however its words are typed', async (text, typed) => {
    await service.admin.import({
      statements: [
        belief('text', { text }),
        belief('title', { title: text, text: 'Something' }),
        belief('other', { text: "Qu'il pleuve, c'est sûr. 天気" }),
      ],
    });
    for (const words of typed)
      expect([words, (await search(words)).sort()]).toEqual([words, ['text', 'title']]);
  });

  test('keeps different words apart, and ranks the typed accent first', async () => {
    const texts = { bob: "Bob's bus", work: 'काम', gas: 'ガス', cote: 'La cote', coast: 'La côte' };
    await service.admin.import({
      statements: Object.entries(texts).map(([id, text]) => belief(id, { text })),
    });
    for (const text of ["Ann's", 'कम', 'カス']) expect(await search(text)).toEqual([]);
    expect(await search('côte')).toEqual(['coast', 'cote']);
  });

  test('a rare word counts for more than a common one', async () => {
    const texts = {
      common: 'The cost of the road.',
      rare: 'Housing is dear in every town here.',
      more: 'The end of the line.',
      most: 'The best of the rest.',
    };
    await service.admin.import({
      statements: Object.entries(texts).map(([id, text]) => belief(id, { text })),
    });
    expect((await search('the housing'))[0]).toBe('rare');
  });

  test('takes the most words that can be typed, each in its costliest form', async () => {
    await service.ann.believe('b', { text: 'é99z' });
    expect(
      await search(
        range(100)
          .map((n) => `é${n}z!`)
          .join(' '),
      ),
    ).toEqual(['b']);
  });

  test('follows an edit, an import and a repair, and stores nothing more for plain words', async () => {
    const found = async () => {
      const words = ['cafe', 'creme', 'ecole'];
      const hits = await Promise.all(words.map((word) => search(word)));
      return words.filter((_, index) => hits[index].length > 0);
    };
    await service.admin.import({ statements: [belief('b', { title: 'Café', text: 'Crème' })] });
    expect(await found()).toEqual(['cafe', 'creme']);
    await service.admin.import({ statements: [belief('b', { title: 'Café', text: "L'école" })] });
    expect(await found()).toEqual(['cafe', 'ecole']);
    await service.admin.get('mutation { updateStatement(id: "b", input: { title: "Crème" }) { id } }');
    expect(await found()).toEqual(['creme', 'ecole']);
    await service.editByHand('MATCH (s:Statement) SET s.text = "Tea", s.title = "Plain, well-known words."');
    await repairScores(service.operator());
    expect(await found()).toEqual([]);
    expect(await service.cypher('MATCH (s:Statement) RETURN s.foldedWords AS words')).toEqual([
      { words: null },
    ]);
  });

  test('loses no hit to another debate, and never shows what is held', async () => {
    await service.admin.import(crowded('Among other things there is tea.', 'Tea, tea.', false));
    expect(await search('tea', 'within: "small", first: 1')).toEqual(['wanted']);
    await service.admin.import(crowded('Among other things there is tea.', 'Tea, tea.', true));
    expect(await search('tea', 'first: 1')).toEqual(['wanted']);
  });

  test('what needs the model says so, and the rest of the page survives', async () => {
    await service.ann.believe('b');
    const { data, errors } = await service.anyone.send(
      '{ similarStatements(text: "Tea") { score } belief(id: "b") { id threeMind { wise } } }',
    );
    expect(data).toEqual({ similarStatements: null, belief: { id: 'b', threeMind: null } });
    expect(errors.map(({ extensions }) => extensions.code)).toEqual(['UNAVAILABLE', 'UNAVAILABLE']);
    expect(errors[0].message).toContain('REASONGRAPH_MODEL');
  });
});

describe('with the model', () => {
  const model = useModel();
  const [CLAIM, PARAPHRASE] = [
    'Cars should be banned from the town centre.',
    'We should ban cars in the centre of town.',
  ];

  const backlogOf = async ({ url }) =>
    Number(/^reasongraph_embedding_backlog (\d+)/m.exec(await (await fetch(`${url}/metrics`)).text())[1]);

  async function startIndexing() {
    const instance = await startInstance({ clock: service.clock, embedder: model.embedder });
    onTestFinished(instance.stop);
    instance.indexer.start((error) => instance.logs.push(error));
    const settled = () =>
      vi.waitFor(async () => expect([await backlogOf(instance), instance.logs]).toEqual([0, []]), 100_000);
    return {
      ...instance,
      similar: async (...given) => (
        await settled(),
        finding(instance.moderator, 'similarStatements', ...given)
      ),
    };
  }

  test("embeddings catch up after a start, follow another instance's edits, and make no revision", async () => {
    await service.ann.believe('claim', { text: CLAIM });
    await service.ann.believe('other', { text: 'Tea is better than coffee.' });
    await expect.poll(() => service.indexer.backlogSize()).toBe(2);
    const revision = () => service.cypher('MATCH (space:Space) RETURN space.revision');
    const before = await revision();
    const { similar } = await startIndexing();
    expect(await similar(PARAPHRASE)).toEqual(['claim']);
    expect(await revision()).toEqual(before);

    await service.ann.get(
      `mutation { updateStatement(id: "other", input: { text: "${PARAPHRASE}" }) { id } }`,
    );
    expect(await similar(PARAPHRASE)).toEqual(['other', 'claim']);
    await service.ann.get('mutation { deleteStatement(id: "claim") }');
    expect(await similar(PARAPHRASE)).toEqual(['other']);
    expect(await service.cypher('MATCH (e:Embedding) RETURN e.id AS id')).toEqual([{ id: 'other' }]);
  });

  test('a similar statement is not lost to another debate, or to what is held', async () => {
    await service.admin.import(crowded(CLAIM, PARAPHRASE, false));
    const { similar } = await startIndexing();
    expect(await similar(PARAPHRASE, 'within: "small"')).toEqual(['wanted']);
    await service.admin.import(crowded(CLAIM, PARAPHRASE, true));
    expect(await similar(PARAPHRASE)).toEqual(['wanted']);
  });

  test('a statement has three minds', async () => {
    await service.ann.believe('b', { text: 'The pump moves 40 litres a minute at a head of 12 metres.' });
    const { anyone } = await startIndexing();
    const { threeMind } = await anyone.get('{ belief(id: "b") { threeMind { factual felt } } }');
    expect([threeMind.factual > 6, threeMind.felt < 2]).toEqual([true, true]);
  });
});
