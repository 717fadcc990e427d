import { expect, test } from 'vitest';
import { readDocument } from '../../src/formats/document.js';
import { jsonPieces } from '../../src/formats/json-pieces.js';
import { asFile } from '../support/client.js';
import { argument, belief, opposes, supports } from '../support/debates.js';
import { asScoredJson, scoreFile } from '../support/scored-files.js';

const NOW = new Date('2026-06-01');
const errorOf = (text) =>
  scoreFile(text, 'file', NOW).then(String, (error) => `${error.code}: ${error.message}`);
const withArgument = (fields) =>
  asFile({ statements: [belief('b'), argument('a', fields)], links: [supports('a', 'b')] });

test.each([
  ['', 'The file is empty.'],
  [
    '{\n"format": "reasongraph",\n"statements": [{"id": "a',
    'Line 3: The file is not valid JSON: it ends early, and may be cut short.',
  ],
  [
    '{\n"format": "reasongraph",\n}',
    'Line 3: The file is not valid JSON: a name in double quotes is expected here, and a last item takes no comma.',
  ],
  [
    asFile({ version: 2, statements: [] }),
    'Line 3: version is 2, and this Reasongraph reads up to 1: upgrade it.',
  ],
  [asFile({}), 'Line 1: statements must be a list, but is missing.'],
  [
    asFile({ statements: [{ id: 'a', kind: 'CLAIM' }] }),
    'Line 7: statements[0].kind must be one of BELIEF, ARGUMENT, but is "CLAIM".',
  ],
  [
    asFile({ statements: [{ id: 'a', kind: 'BELIEF' }] }),
    'Line 5: statements[0].text must be text, but is missing.',
  ],
  [
    asFile({ statements: [belief('b'), belief('b')] }),
    'Line 11: statements[1].id must be unique, but "b" is there twice.',
  ],
  [
    withArgument({ coherence: '80' }),
    'Line 14: statements[1].coherence must be a number from 0 to 100, but is "80".',
  ],
  [withArgument({ createdAt: '2030-01-01' }), 'Line 14: statements[1].createdAt must not be in the future.'],
  [
    withArgument({ createdAt: '2024-01-01T10:00:00' }),
    'Line 14: statements[1].createdAt must be a date such as 2024-05-31 or 2024-05-31T09:00:00Z, but is "2024-01-01T10:00:00".',
  ],
  [
    withArgument({ votes: ['UP', 'DOWN'].map((direction) => ({ personId: 'p', direction })) }),
    'Line 14: statements[1].votes must name each person once at most.',
  ],
  [
    asFile({ statements: [belief('b')], links: [supports('x', 'b')] }),
    'Line 13: links[0].fromId must name a statement of this file, but is "x".',
  ],
  [
    asFile({ statements: [belief('b')], links: [supports('b', 'x')] }),
    'Line 14: toId must name a statement, but "b" bears on "x" and there is none with that id.',
  ],
  [
    asFile({ statements: [argument('a'), argument('p')], links: [{ ...opposes('p', 'a'), premise: true }] }),
    'Line 21: links[0].premise is allowed only with the stance SUPPORTS.',
  ],
  [
    asFile({ statements: [belief('b'), argument('p')], links: [{ ...supports('p', 'b'), premise: true }] }),
    'Line 21: links[0].premise is allowed only on a link to an argument, but this one leads to a belief.',
  ],
  [
    withArgument({ toId: 'b', stance: 'SUPPORTS', premise: true }),
    'Line 16: statements[1].premise is allowed only on a link to an argument, but this one leads to a belief.',
  ],
  [
    withArgument({ toId: 'b', stance: 'OPPOSES', premise: true }),
    'Line 16: statements[1].premise is allowed only with the stance SUPPORTS.',
  ],
  [
    withArgument({ unconfirmed: true }),
    'Line 10: statements[1] must have toId and stance, since premise and unconfirmed describe a link.',
  ],
  [withArgument({ authored: 'yes' }), 'Line 14: statements[1].authored must be true or false, but is "yes".'],
])('error %# gets its line and cause', async (text, message) => {
  expect(await errorOf(text)).toBe(`BAD_USER_INPUT: ${message}`);
});

test('whatever is skipped or reshaped is counted', async () => {
  const { links, notes } = await readDocument(
    asFile({
      statements: [
        belief('b', { coherence: 5 }),
        argument('a', { coherance: 80, strength: 3 }),
        argument('c', { text: 'Argument a' }),
      ],
      links: [supports('a', 'b'), supports('a', 'b'), opposes('a', 'b'), supports('a', 'a')],
    }),
    NOW,
  );
  expect(links).toEqual([supports('a', 'b')]);
  expect(notes).toEqual([
    'Repeated links, skipped: 1.',
    'Links that contradict an earlier one between the same statements, skipped: 1.',
    'Links from a statement to itself, skipped: 1.',
    'Entries under "coherence" on beliefs, which carry none, skipped: 1.',
    'Unknown field "coherance", ignored: 1.',
    'Scores in the file, ignored because they are computed: 1.',
    "Statements that repeat another's text, kept: 1.",
    'Arguments that reach no belief, kept: 1.',
  ]);
});

test('authored, premise and unconfirmed are read, also beside toId, and written back', async () => {
  const flags = { premise: true, unconfirmed: true };
  const file = asFile({
    statements: [
      belief('b'),
      argument('a', { authored: true }),
      argument('p'),
      argument('q', { toId: 'a', stance: 'SUPPORTS', ...flags }),
    ],
    links: [
      { ...supports('a', 'b'), unconfirmed: true },
      { ...supports('p', 'a'), premise: true },
    ],
  });
  for (const text of [file, JSON.stringify(asScoredJson(await scoreFile(file, 'file', NOW)))]) {
    const { statements, links } = await readDocument(text, NOW);
    expect(statements).toEqual([
      belief('b'),
      argument('a', { authored: true }),
      argument('p'),
      argument('q'),
    ]);
    expect(links).toEqual([
      { ...supports('a', 'b'), unconfirmed: true },
      { ...supports('p', 'a'), premise: true },
      { ...supports('q', 'a'), ...flags },
    ]);
  }
});

test('a premise outlasts a repeat of its link, before it or after it', async () => {
  const [plain, premise] = [supports('p', 'a'), { ...supports('p', 'a'), premise: true }];
  for (const links of [
    [plain, premise],
    [premise, plain],
  ]) {
    const file = asFile({ statements: [argument('a'), argument('p')], links });
    expect((await readDocument(file, NOW)).links).toEqual([premise]);
  }
});

test("non-breaking spaces between tokens are spaces, and inside a string are the user's text", async () => {
  const text = asFile({ statements: [belief('b', { text: 'a~"b\\' })] })
    .replaceAll(' ', '\u00A0')
    .replace('~', '\u00A0');
  expect((await readDocument(text, NOW)).statements[0].text).toBe('a\u00A0"b\\');
});

test('scored output reads back to itself', async () => {
  const scored = async (text) => JSON.stringify(asScoredJson(await scoreFile(text, 'file', NOW)));
  const once = await scored(
    withArgument({ coherence: 90, evidence: [{ title: 'A study', publishedAt: '2025-01-01' }] }),
  );
  expect(JSON.parse(once).statements[1]).toMatchObject({
    coherence: 90,
    lifecycle: 'ACTIVE',
    health: { integrity: 90 },
  });
  expect(await scored(once)).toBe(once);
});

test('indented pieces add up to what JSON.stringify gives', () => {
  const file = {
    format: 'f',
    statements: [{ text: 'a\nb', factors: { list: [1, {}] } }, {}],
    links: [],
    people: undefined,
  };
  expect([...jsonPieces(file, { isIndented: true })].join('')).toBe(
    `${JSON.stringify(file, undefined, 2)}\n`,
  );
});
