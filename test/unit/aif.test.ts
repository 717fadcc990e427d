import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readDocument } from '../../src/formats/document.js';
import { scoreFile } from '../support/scored-files.js';

const read = (file: unknown) => readDocument(JSON.stringify(file, null, 1), new Date('2026-06-01'));
const statement = (nodeID: unknown, text: unknown) => ({ nodeID, text, type: 'I' });

/** A file from paths such as "a RA1 b". A name in capitals is a node of that type. */
function fileOf(...paths: string[]) {
  const steps = paths.map((path) => path.split(' '));
  return {
    nodes: [...new Set(steps.flat())].map((id) => ({
      nodeID: id,
      text: id,
      type: /^[A-Z]+/.exec(id)?.[0] ?? 'I',
    })),
    edges: steps.flatMap((ids) => ids.slice(1).map((toID, index) => ({ fromID: ids[index], toID }))),
  };
}

/** The links as "from + to" and "from - to", and a premise as "from &+ to". */
async function graph(file: unknown) {
  const { links, notes } = await read(file);
  return {
    links: links.map(
      ({ fromId, toId, stance, premise }) =>
        `${fromId} ${premise ? '&' : ''}${stance === 'SUPPORTS' ? '+' : '-'} ${toId}`,
    ),
    notes,
  };
}

test('xAIF is read like AIF, with ids of either type as keys', async () => {
  const file = {
    nodes: [statement(1, 'Tea is best.'), statement('2', 'It stains.'), { nodeID: 3, type: 'CA' }],
    edges: [
      { fromID: 2, toID: '3' },
      { fromID: 3, toID: '1' },
    ],
  };
  for (const each of [file, { AIF: file, text: 'A transcript' }]) {
    expect(await read(each)).toMatchObject({
      format: 'aif',
      statements: [
        { key: '1', kind: 'BELIEF', text: 'Tea is best.' },
        { key: '2', kind: 'ARGUMENT', text: 'It stains.' },
      ],
      links: [{ fromId: '2', toId: '1', stance: 'OPPOSES' }],
      notes: [],
    });
  }
});

async function strengthsIn(name: string) {
  const content = readFileSync(new URL(`../fixtures/cases/${name}`, import.meta.url), 'utf8');
  const { statements, scores } = await scoreFile(content, name, new Date('2026-06-01'));
  return Object.fromEntries(statements.map(({ id, text }) => [text, scores.get(id).figures.strength]));
}

test('linked premises count as one argument', async () => {
  expect(await strengthsIn('linked-premises.json')).toEqual({
    'The gate will rust.': expect.closeTo(60),
    'The gate is iron.': 50,
    'The gate stands outside.': 50,
    'Iron rusts outside.': 50,
    'The gate is iron. The gate stands outside. Iron rusts outside. Therefore: The gate will rust.': 50,
  });
});

test('an undercut weakens one inference, and leaves its premise and its other uses alone', async () => {
  const strengths = await strengthsIn('undercut.json');
  expect(strengths['The lawn was watered.']).toBeLessThan(59);
  expect(strengths).toMatchObject({ 'The lawn is wet.': 50, 'The lawn is slippery.': expect.closeTo(60) });
});

test('a relation that another aims at is an argument, also if it is an undercut itself', async () => {
  const file = fileOf('a RA1 z', 'b RA1', 'c CA1 RA1', 'd CA2 CA1', 'a CA3 y', 'b CA3');
  expect(await graph(file)).toEqual({
    links: [
      'a &+ RA1',
      'b &+ RA1',
      'RA1 + z',
      'c &+ CA1',
      'CA1 - RA1',
      'd - CA1',
      'a &+ CA3',
      'b &+ CA3',
      'CA3 - y',
    ],
    notes: [
      'Relations with several premises, read as arguments: 2.',
      'Relations that another relation aims at, read as arguments: 1.',
    ],
  });
  expect((await read(file)).statements.slice(-3)).toMatchObject([
    { key: 'RA1', kind: 'ARGUMENT', text: 'a. b. Therefore: z.' },
    { key: 'CA1', kind: 'ARGUMENT', text: 'c. This undercuts the inference from: a.' },
    { key: 'CA3', kind: 'ARGUMENT', text: 'a. b. This counts against: y.' },
  ]);
});

test('relations that undercut each other make a cycle of arguments', async () => {
  const { links, notes } = await graph(fileOf('a CA1 CA2', 'b CA2 CA1'));
  expect(links).toEqual(['a &+ CA1', 'CA1 - CA2', 'b &+ CA2', 'CA2 - CA1']);
  expect(notes).toContain('Arguments that reach no belief, kept: 4.');
});

test('a skipped relation makes no argument, and takes along those aimed at it', async () => {
  expect(await graph(fileOf('a RA1 z', 'CA1 RA1', 'a RA2', 'z RA2', 'a CA2 RA2', 'z CA3 CA2'))).toEqual({
    links: ['a + z'],
    notes: [
      'Relations with no premise, skipped: 1.',
      'Relations with no conclusion, skipped: 1.',
      'Relations aimed at a skipped relation, skipped: 2.',
    ],
  });
});

test('a premise of a belief is plain support', async () => {
  const file = fileOf('a RA1 z');
  Object.assign(file.nodes[1], { reasongraph: { premise: true } });
  Object.assign(file.nodes[2], { reasongraph: { kind: 'BELIEF' } });
  expect(await graph(file)).toEqual({
    links: ['a + z'],
    notes: ['Premises of a belief, read as plain support: 1.'],
  });
});

test('whatever is skipped is counted', async () => {
  const { nodes, edges } = fileOf(
    ...['a RA1 b', 'a RA1', 'L1 YA1 a', 'YA1 RA1', 'a MA1 b', 'PA1', 'a a', 'a b'],
    ...['RA2 b', 'a RA3', 'a CA1 RA2', 'b CA2 b', 'alone'],
  );
  expect(
    await graph({ nodes: [...nodes, nodes[0]], edges: [...edges, { fromID: 'a', toID: 'gone' }, {}] }),
  ).toEqual({
    links: ['a + b'],
    notes: [
      'Dialogue nodes (L, YA, TA), skipped: 2.',
      'Rephrasings (MA), skipped: 1.',
      'Nodes of other types, skipped (PA): 1.',
      "Nodes that repeat another's id, skipped: 1.",
      'Repeated edges, skipped: 1.',
      'Edges from a node to itself, skipped: 1.',
      'Edges between statements with no relation, skipped: 1.',
      'Edges to or from a node that is not in the file, skipped: 2.',
      'Relations with no premise, skipped: 1.',
      'Relations with no conclusion, skipped: 1.',
      'Relations aimed at a skipped relation, skipped: 1.',
      'Statements with no links, kept as beliefs: 1.',
      'Links from a statement to itself, skipped: 1.',
    ],
  });
});

test.each([
  ['<span class="x">Caf&eacute;</span> &amp; <b>tea</b><br/>It&#146;s &#x2014;', 'Café & tea\nIt’s —'],
  ['&lt;b&gt; is a tag', '<b> is a tag'],
  ['x <a and b> 1 for <name> &constructor;', 'x <a and b> 1 for <name> &constructor;'],
  ['the <title> tag, and <script> too', 'the <title> tag, and <script> too'],
  ['<section>a &le; b</section>&#9999999;', 'a ≤ b\n\uFFFD'],
  [' a\u00A0b\u200B ', 'a b'],
  ['half \uD83D', 'half \uFFFD'],
  [1984, '1984'],
  ['<p></p>', '(no text)'],
  [null, '(no text)'],
])('the text %j is read as %j', async (written, text) => {
  expect((await read({ nodes: [statement(1, written)] })).statements).toMatchObject([{ text }]);
});

const names = (prefix: string) => Array.from({ length: 1001 }, (_, n) => prefix + n);

test('links and texts grow with the file, however much its relations share', async () => {
  const wide = fileOf(...names('p').map((p) => `${p} RA0`), ...names('c').map((c) => `RA0 ${c}`));
  expect((await read(wide)).links).toHaveLength(2002);

  const shared = fileOf(...names('RA').flatMap((scheme) => [`a ${scheme} c`, `b ${scheme}`]));
  for (const file of [wide, shared]) {
    for (const node of file.nodes) node.text = '😀 '.repeat(file === wide ? 300 : 20_000);
    const made = (await read(file)).statements.filter(({ key }) => key.startsWith('RA'));
    expect(made).toHaveLength(file === wide ? 1 : 1001);
    expect(made.filter(({ text }) => text.length > 3100 || !text.isWellFormed())).toEqual([]);
  }
});

test.each([
  ['Line 2: This AIF file has no nodes, so it holds no statements.', { nodes: [], edges: [] }],
  ['Line 2: This AIF file has no nodes of type I', fileOf('L1 TA1')],
  ['Line 2: AIF must be an object', { AIF: 7 }],
  ['Line 8: nodes[1].nodeID must be text or a number.', { nodes: [statement(1, 'a'), {}] }],
  [
    'Line 8: statements[0].prior must be a number',
    { nodes: [{ ...statement(1, 'a'), reasongraph: { prior: -1 } }] },
  ],
  [
    'Line 12: "premise" describes a link of support, so it belongs on an RA node.',
    { nodes: [statement(1, 'a'), { nodeID: 2, type: 'CA', reasongraph: { premise: true } }] },
  ],
  [
    'Line 13: statements[1].coherence must be a number',
    { nodes: [statement(1, 'a'), { nodeID: 2, type: 'RA', reasongraph: { text: 'b', coherence: -1 } }] },
  ],
])('a file is refused with "%s"', async (message, file) => {
  await expect(read(file)).rejects.toThrow(message);
});

test('what a web page does not show is not part of a text', async () => {
  const html = '<style>p {}</style><!-- x --><span hidden>Tea</span><o:p></o:p><script src="a">b()</script>';
  const open = '<!-- <script>'.repeat(3000);
  const { statements } = await read({ nodes: [statement(1, html), statement(2, open)] });
  expect(statements.map(({ text }) => text)).toEqual(['Tea', open]);
});
