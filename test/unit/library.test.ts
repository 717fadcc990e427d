import { expect, test } from 'vitest';
import * as library from '../../src/library/index.js';
import { readThreeMind } from '../../src/text-analysis/service/three-mind.js';
import { argument, belief, premise, supports } from '../support/debates.js';
import { useModel } from '../support/model.js';

const { explainBelief, readConcepts, readDebate, readEvents, replayTrust, scoreDebate, writeDebate } =
  library;
const model = useModel();
const SMALL = { statements: [belief('b'), argument('a')], links: [supports('a', 'b')] };

test('a debate is read from bytes, scored, explained, written and read again', async () => {
  const debate = await readDebate(Buffer.from('\uFEFF[Tea]: Tea is best.\n  + It calms.\n', 'utf16le'));
  const [{ id }] = debate.statements;
  expect(scoreDebate(debate).get(id)).toMatchObject({
    kind: 'BELIEF',
    standing: expect.closeTo(55.56, 2),
    conclusionScore: 50,
    strength: 60,
  });
  expect(scoreDebate(debate, { model: 'DF_QUAD' }).get(id).strength).toBe(75);
  expect(explainBelief(debate, id).attribution).toMatchObject([{ stance: 'SUPPORTS', points: 10 }]);
  expect(explainBelief(debate, id).verdict).toMatchObject({
    level: 'CONTESTED',
    shares: [{ points: expect.closeTo(5.56, 2) }],
    cruxes: [{ ifFalse: 50 }],
  });
  expect((await readDebate(writeDebate(debate, 'json'))).links).toEqual(debate.links);
});

test.each(['argdown', 'aif', 'dot', 'mermaid', 'csv'])(
  '%s cannot mark a held statement, and so leaves it out',
  (format) => {
    const held = { ...argument('h'), text: 'Withheld', held: true };
    const debate = { statements: [...SMALL.statements, held], links: [...SMALL.links, supports('h', 'b')] };
    const now = new Date();
    expect(writeDebate(debate, format, { now })).toBe(writeDebate(SMALL, format, { now }));
    expect(writeDebate(debate, 'json')).toContain('Withheld');
  },
);

test('trust is replayed from files', () => {
  const { links } = readConcepts('prerequisite,concept\nsums,means\n');
  const { verifications } = readEvents(
    'person,concept,modality,result,timestamp\nann,sums,sandbox:execution,demonstrated,2026-01-01\n',
  );
  const trust = replayTrust(verifications, links, { at: new Date('2026-02-03') });
  expect(Object.fromEntries(trust)).toMatchObject({
    sums: { level: 'VERIFIED', confidence: 0.7, decayedConfidence: 0.35 },
    means: { level: 'INFERRED' },
  });
});

test("three minds by one's own embeddings are the service's", async () => {
  const text = 'The bridge is 412 metres long. I was so glad to see you.';
  const embed = (sentences) => model.embedder.embed(sentences);
  expect((await library.scoreThreeMind(text, embed)).factual).toBeCloseTo(
    (await readThreeMind(model.embedder, { text })).factual,
    4,
  );
});

test.each([
  [() => scoreDebate({ ...SMALL, links: [supports('a', 'gone')] }), 'links[0].toId must name a statement'],
  [
    () => scoreDebate({ ...SMALL, statements: [belief('b'), belief('b')] }),
    'statements[1].id must be unique',
  ],
  [
    () => scoreDebate({ ...SMALL, links: [premise('a', 'b')] }),
    'links[0].premise is allowed only on a link to an argument',
  ],
  [() => scoreDebate(SMALL, { model: 'best' }), 'model must be one of'],
  [() => explainBelief(SMALL, 'a'), 'belief'],
  [() => writeDebate(SMALL, 'pdf'), 'format must be one of'],
  [() => readDebate('{'), 'Line 1'],
  [() => readEvents('prerequisite,concept\nsums,means\n'), 'not a file of events'],
  [() => replayTrust([{ personId: 'ann' }, { personId: 'bob' }], []), "one person's"],
  [() => library.scoreThreeMind('The bridge is 412 metres long.', async () => [[1]]), '384 numbers'],
  [() => library.verifyReceipts([], { publicKeys: ['short'] }), '64 hex digits'],
])('misuse %# names its cause', async (use, cause) => {
  const error = await Promise.resolve()
    .then(use)
    .catch((thrown) => thrown);
  expect([error instanceof library.ReasongraphError, error.message]).toEqual([
    true,
    expect.stringContaining(cause),
  ]);
});
