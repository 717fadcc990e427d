import { expect, test } from 'vitest';
import { readDocument } from '../../src/transfer/core/document.js';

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

async function graph(file: unknown) {
  const { links, notes } = await read(file);
  return {
    links: links.map((link) => `${link.fromId} ${link.stance === 'SUPPORTS' ? '+' : '-'} ${link.toId}`),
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

test('an undercut is aimed at the premises, also of another undercut', async () => {
  expect(await graph(fileOf('a RA1 z', 'b RA1', 'c CA1 RA1', 'd CA2 CA1'))).toEqual({
    links: ['a + z', 'b + z', 'c - a', 'c - b', 'd - c'],
    notes: [
      'Relations with several premises, read as one link from each: 1.',
      'Relations aimed at another relation, moved to its premises: 2.',
    ],
  });
});

test('relations that undercut each other make a cycle of beliefs', async () => {
  const file = fileOf('a CA1 CA2', 'b CA2 CA1');
  expect((await graph(file)).links).toEqual(['a - b', 'b - a']);
  expect((await read(file)).statements.map(({ kind }) => kind)).toEqual(['BELIEF', 'BELIEF']);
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
      'Relations aimed at a relation with no premise, skipped: 1.',
      'Statements with no links, kept as beliefs: 1.',
      'Links from a statement to itself, skipped: 1.',
    ],
  });
});

test.each([
  ['<span class="x">Caf&eacute;</span> &amp; <b>tea</b><br/>It&#146;s &#x2014;', 'Café & tea\nIt’s —'],
  ['&lt;b&gt; is a tag', '<b> is a tag'],
  ['x <a and b> 1 for <name> &constructor; &#9999999;', 'x <a and b> 1 for <name> &constructor; &#9999999;'],
  [' a\u00A0b\u200B ', 'a b'],
  ['half \uD83D', 'half \uFFFD'],
  [1984, '1984'],
  ['<p></p>', '(no text)'],
  [null, '(no text)'],
])('the text %j is read as %j', async (written, text) => {
  expect((await read({ nodes: [statement(1, written)] })).statements).toMatchObject([{ text }]);
});

const names = (prefix: string) => Array.from({ length: 1001 }, (_, n) => prefix + n);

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
    'over 1,000,000 links',
    fileOf(...names('p').map((p) => `${p} RA1`), ...names('c').map((c) => `RA1 ${c}`)),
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
