import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { PublicError } from '../../src/common/errors.js';
import { decodeText } from '../../src/formats/decode.js';
import { asFile } from '../support/client.js';
import { argument, belief, supports } from '../support/debates.js';
import { scoreFile } from '../support/scored-files.js';
import { growthOf } from '../support/work.js';

const NOW = new Date('2026-06-01');
const TEXT = 'The café’s tea is hot';

const SAMPLES = Object.entries({
  'older Kialo': `Discussion Title: Tea\n\n1. ${TEXT}\n1.1. Pro: It [steams](https://example.org/a_\\(b\\))\n1.2. Con: No\n1.2.1. Con: -> See 1.1.\n`,
  'newer Kialo': `Discussion Name:\nTea\n\n1. Thesis:\n${TEXT}\n\n  1.1. Pro:\n  It steams [1]\n\nSources:\n[1] https://example.org\n"A quotation"\n`,
  AIF: `${JSON.stringify(
    {
      nodes: [
        { nodeID: 1, type: 'I', text: TEXT },
        { nodeID: 2, type: 'I', text: 'It <b>steams</b>' },
        { nodeID: 3, type: 'RA' },
      ],
      edges: [
        { fromID: 2, toID: 3 },
        { fromID: 3, toID: 1 },
      ],
    },
    null,
    2,
  )}\n`,
  Argdown: `[Tea]: ${TEXT}\n  + <Steam>: It [steams](https://example.org) {coherence: 80}\n`,
  'Argdown with premises': `[Tea]: ${TEXT}\n\n<Steam>: Hot things steam\n  + [Cup] {premise: true}\n\n(1) It steams\n(2) [Rule] {unconfirmed: true}\n----\n  <_ It is dry ice\n(3) [Tea]\n`,
  'AIF with an undercut': `${JSON.stringify(
    {
      nodes: [
        { nodeID: 1, type: 'I', text: TEXT },
        { nodeID: 2, type: 'I', text: 'It steams' },
        { nodeID: 3, type: 'RA' },
        { nodeID: 4, type: 'I', text: 'It is dry ice' },
        { nodeID: 5, type: 'CA', reasongraph: { unconfirmed: true } },
      ],
      edges: [
        [2, 3],
        [3, 1],
        [4, 5],
        [5, 3],
      ].map(([fromID, toID]) => ({ fromID, toID })),
    },
    null,
    2,
  )}\n`,
  JSON: `${asFile({ statements: [belief('b', { text: TEXT }), argument('a')], links: [supports('a', 'b')] })}\n`,
});

async function read(text: string) {
  const { format, statements, links, notes } = await scoreFile(text, 'file', NOW);
  return { format, statements, links, notes };
}

/** Reads the text, and lets only an error that is meant for the user pass. */
const outcomeOf = (text: string) =>
  read(text).then(
    () => 'read',
    (error: unknown) => (error instanceof PublicError ? 'refused' : error),
  );

describe.each(SAMPLES)('%s', (name, sample) => {
  const savedAs = (encoding: string) => (text: string) =>
    decodeText(iconv.encode(text, encoding, { addBOM: true })).text;

  it.each<[string, (text: string) => string]>([
    ['a BOM in a string', (text) => `\uFEFF${text}`],
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['no final newline', (text) => text.trimEnd()],
    // In the strings of our own JSON, which is lossless, they are the user's text.
    ['non-breaking spaces', (text) => text.replace(name === 'JSON' ? /(?<=^ *|:) /gm : / /g, '\u00A0')],
    ['UTF-8 and a BOM', savedAs('utf-8')],
    ['UTF-16LE', savedAs('utf-16le')],
    ['UTF-16BE', savedAs('utf-16be')],
    ['Windows-1252', savedAs('windows-1252')],
  ])('reads the same with %s', async (_way, save) => {
    const saved = await read(save(sample));
    expect(saved).toEqual(await read(sample));
    expect(saved.statements[0]?.text).toBe(TEXT);
  });

  it('is read or refused wherever it is cut', async () => {
    const cuts = Array.from(sample, (_, length) => outcomeOf(sample.slice(0, length)));
    expect(new Set(await Promise.all(cuts))).toEqual(new Set(['read', 'refused']));
  });

  it('is read or refused whatever is spliced in', async () => {
    const piece = fc.oneof(
      fc.constantFrom(
        ...'\n "\\[](){}<>:,.1',
        'null',
        '\uD800',
        '-> See 1.',
        '\n1.1. Con:',
        '\nSources:\n[1]',
      ),
      fc
        .tuple(fc.nat(sample.length), fc.nat(40))
        .map(([start, length]) => sample.slice(start, start + length)),
    );
    const splices = fc.array(fc.tuple(fc.nat(sample.length), fc.nat(8), piece), {
      minLength: 1,
      maxLength: 4,
    });
    await fc.assert(
      fc.asyncProperty(splices, async (edits) => {
        const text = edits.reduce(
          (old, [at, cut, added]) => old.slice(0, at) + added + old.slice(at + cut),
          sample,
        );
        expect(await outcomeOf(text)).toBeOneOf(['read', 'refused']);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe.each(['[', '[a](', '\\[', '[1', ' ', '1.', '<a ', '<a b=', '&#', '\nA:\n[1]\n', '\n1. a'])(
  'a very long run of %j',
  (piece) => {
    it.each<[string, (run: string) => string]>([
      ['Kialo', (run) => `Discussion Title: T\n\n1. ${run}`],
      ['AIF', (run) => JSON.stringify({ nodes: [{ nodeID: 1, type: 'I', text: run }] })],
    ])('is read in %s, with linear work', async (_name, fileWith) => {
      const readRun = (length: number) => read(fileWith(`x${piece.repeat(length)}x`));
      expect(await growthOf(readRun)).toBeLessThan(2.2);
      expect((await readRun(100_000)).statements[0]?.text).toMatch(/^x/);
    });
  },
);

it.each([
  ['\uFEFF \n', 'The file is empty.'],
  ['{"name": "tea"}', 'Line 1: This JSON is not a debate in a known format.'],
  ['{"nodes": [{"id": 1}], "links": []}', 'Line 1: This JSON is not a debate in a known format.'],
  ['[\n {"text": "a]: b"}\n]', 'Line 1: This is a JSON list, not a debate.'],
  ['["a", "b"]', 'Line 1: This is a JSON list, not a debate.'],
  ['[]', 'Line 1: This is a JSON list, not a debate.'],
  ['{"format":"reasongraph-backup","version":1}\n{}\n', 'Line 1: This is a backup, not a debate.'],
  ['1. Boil water.\n2. Add tea.', 'Line 1: This does not look like a debate.'],
])('the foreign file %j is refused with the cause', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});
