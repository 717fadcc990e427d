import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { withDocument } from '../../src/cli/documents.js';
import { withoutHtml } from '../../src/formats/aif/html.js';
import { readDebate } from '../../src/library/index.js';
import { caseOf } from '../support/cases.js';

const textsOf = ({ statements }) => statements.map(({ text }) => text);

describe('an include', () => {
  /** Writes the files, and reads the first as the command line does. */
  function readAmong(files) {
    const folder = mkdtempSync(join(tmpdir(), 'reasongraph-includes-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const paths = Object.entries(files).map(([name, text]) => {
      const path = join(folder, 'debate', name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
      return path;
    });
    return withDocument(paths[0], undefined, (text) => readDebate(text));
  }
  const main = caseOf('include.argdown');

  it('takes a file from beside the one that names it, once', async () => {
    const debate = await readAmong({
      'main.argdown': `${main}@include(parts/a.argdown)\n/*\n@include(unused.argdown)\n*/`,
      'objections.argdown': '[Bus]\r\n  - It costs money.\r\n@include(main.argdown)',
      'parts/a.argdown': '@include(b.argdown)\n@include(../objections.argdown)',
      'parts/b.argdown': '[Bus]\n  - It is loud.',
    });
    expect([textsOf(debate).slice(2), debate.links.length]).toEqual([['It costs money.', 'It is loud.'], 3]);
  });

  it.each([
    [{}, /main\.argdown: Line 4: It cannot include .*objections\.argdown: There is no such file/],
    [{ 'objections.argdown': '[Bus]\n  - No {coherence: 900}' }, /objections\.argdown: Line 2: /],
    [
      { 'objections.argdown': '@include(../secret.txt)', '../secret.txt': 'A secret' },
      /Line 1: In .*objections\.argdown: .*Only a file in the same folder/,
    ],
  ])('names the file and the line of a fault', (files, message) =>
    expect(readAmong({ 'main.argdown': main, ...files })).rejects.toThrow(message),
  );

  it('is refused anywhere but on the command line', () =>
    expect(readDebate(main)).rejects.toThrow(/^Line 4: @include works only on the command line/));
});

describe('a Markdown page', () => {
  it('gives its blocks of Argdown, and nothing else', async () => {
    expect(await readDebate(caseOf('markdown.md'))).toMatchObject({
      statements: { length: 3 },
      links: { length: 2 },
    });
    const more = [
      'Name, topic, result',
      '````md\n```argdown\n[Quoted]: Not this.\n```\n````',
      '- In a list:\n  ~~~argdown-map\n  ===\n  title: More\n  ===\n\n  [Nets]\n    - We have no goals.\n  ~~~',
    ];
    const debate = await readDebate([caseOf('markdown.md'), ...more].join('\n\n').replaceAll('\n', '\r\n'));
    expect([textsOf(debate).slice(3), debate.links.length]).toEqual([['We have no goals.'], 3]);
  });

  it("has its errors by the page's lines", async () => {
    await expect(
      readDebate(caseOf('markdown.md').replace('short.', 'short. {coherence: 900}')),
    ).rejects.toThrow(/^Line 8: /);
    await expect(readDebate(caseOf('markdown.md').slice(0, -8))).rejects.toThrow(
      /^Line 5: This block of Argdown is never closed/,
    );
  });

  it('gets a note if its "-" bullets call themselves pros', async () => {
    expect((await readDebate(caseOf('pro-bullets.md'))).notes).toEqual([
      expect.stringMatching(/"-" means an objection.*"Pro:".*: 2\.$/),
    ]);
  });
});

it('tags leave the text only if the front matter asks', async () => {
  const file = caseOf('tags-in-text.argdown');
  expect(await readDebate(file)).toMatchObject({
    statements: [{ text: 'Plant trees on the square.' }, { text: 'They give shade.' }],
    notes: [],
  });
  expect(textsOf(await readDebate(file.replace('true', 'false')))[0]).toBe('Plant trees on the square. #pro');
});

it.each([
  [caseOf('kialo-unknown-language.txt'), 'Line 4: The claim 1. has the unknown label "論題"'],
  [
    'Tytuł: Ogród\n\n1. Szkoła powinna mieć ogród.\n1.1. Za: Uczy.\n',
    'Line 4: The claim 1.1. has the unknown label "Za"',
  ],
])('a Kialo export in an unknown language is refused by its label', (file, message) =>
  expect(readDebate(file)).rejects.toThrow(message),
);

it.each([
  ['x &le; y &amp; &alpha; &#146;', 'x ≤ y & α ’'],
  ['<section class="a">One</section><ARTICLE>Two<br/>Three</ARTICLE>', 'One\nTwo\nThree'],
  ['a<b and <time datetime="1">c</time>', 'a<b and c'],
  ['<style>p > a {}</style>Seen<!-- <b> -->', 'Seen'],
  [
    'AT&T says a <b and c> d, <name> &nonsense; <script> e <3',
    'AT&T says a <b and c> d, <name> &nonsense; <script> e <3',
  ],
])('the HTML of an AIF text goes: %s', (html, text) => expect(withoutHtml(html)).toBe(text));
