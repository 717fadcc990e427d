import { describe, expect, it } from 'vitest';
import { readArgdown } from '../../src/formats/argdown/read.js';
import { readDocument } from '../../src/formats/document.js';

const read = (...lines: string[]) => readArgdown(lines.join('\n'));

/** The links by title or text, as "from + to" and "from - to". A premise is "&+", and an unconfirmed link has a "?". */
function graph(...lines: string[]): { links: string[]; notes: string[] } {
  const draft = read(...lines);
  const names = new Map(draft.statements.map(({ id, key, fields }) => [id, key ?? fields.text]));
  const links = draft.links.map(
    ({ fromId, toId, stance, premise, unconfirmed }) =>
      `${names.get(fromId)} ${premise ? '&' : ''}${stance === 'SUPPORTS' ? '+' : '-'}${unconfirmed ? '?' : ''} ${names.get(toId)}`,
  );
  return { links, notes: draft.notes };
}

describe('a debate', () => {
  const LINES = [
    '===',
    'title: Trams',
    '===',
    '',
    '# Transport',
    '',
    '[Trams]: The town should',
    'build trams. {kind: belief, prior: 60}',
    '  + <Clean>: They are [clean](https://example.org/air). {coherence: 80, colour: red}',
    '    - Power stations are not.',
    '',
    'A loose remark.',
  ];

  it('becomes statements, links and notes', () => {
    expect(read(...LINES)).toEqual({
      statements: [
        {
          id: 's1',
          key: '[Trams]',
          line: 7,
          fields: { title: 'Trams', text: 'The town should build trams.', kind: 'BELIEF', prior: 60 },
        },
        {
          id: 's2',
          key: '<Clean>',
          line: 9,
          fields: {
            title: 'Clean',
            text: 'They are clean.',
            coherence: 80,
            evidence: [{ title: 'clean', url: 'https://example.org/air' }],
          },
        },
        { id: 's3', line: 10, fields: { text: 'Power stations are not.' } },
        { id: 's4', line: 12, fields: { text: 'A loose remark.' } },
      ],
      links: [
        { fromId: 's3', toId: 's2', stance: 'OPPOSES' },
        { fromId: 's2', toId: 's1', stance: 'SUPPORTS' },
      ],
      notes: [
        'Settings of the front matter, skipped (title): 1.',
        'Headings, skipped: 1.',
        'Data values that scoring does not use, skipped (colour): 1.',
      ],
    });
  });

  it.each<[string, (text: string) => string]>([
    ['a BOM', (text) => `\uFEFF${text}`],
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['CR', (text) => text.replaceAll('\n', '\r')],
    ['non-breaking spaces', (text) => text.replaceAll(' ', '\u00A0')],
    ['invisible line endings', (text) => text.replaceAll('\n', ' \u200B\n')],
    ['a last comment', (text) => `${text} // unfinished`],
    ['empty last lines', (text) => `${text}\n\n \n`],
  ])('reads the same with %s', (_name, save) => {
    expect(readArgdown(save(LINES.join('\n')))).toEqual(read(...LINES));
  });
});

describe('titles', () => {
  it.each([...Object.getOwnPropertyNames(Object.prototype), 'Untitled 1'])('may be %s', (title) => {
    expect(graph('plain', `  + [${title}]: a`, `  - <${title}>: b`)).toEqual({
      links: [`[${title}] + plain`, `<${title}> - plain`],
      notes: [],
    });
  });

  it('stand in for a missing text', () => {
    expect(read('[A]:', '  + <b\\_c>')).toMatchObject({
      statements: [{ fields: { title: 'A', text: 'A' } }, { fields: { title: 'b_c', text: 'b_c' } }],
      notes: ['Statements with no text, given their title: 2.'],
    });
  });

  it('gather everything written under them, and the last text and value win', () => {
    expect(read('[A]: first {prior: 1, kind: belief}', '', '[A]: second', '', '[A] {prior: 2}')).toEqual({
      statements: [
        { id: 's1', key: '[A]', line: 5, fields: { title: 'A', text: 'second', kind: 'BELIEF', prior: 2 } },
      ],
      links: [],
      notes: [
        'Data values replaced by a later one under the same title (prior): 1.',
        'Further texts under a title that has several, skipped: 1.',
      ],
    });
  });

  it('prefer a text marked as canonical', () => {
    expect(read('[A]: first {isCanonical: true}', '', '[A]: second').statements[0]?.fields.text).toBe(
      'first',
    );
  });

  it('give way to an explicit id as the key', () => {
    expect(graph('[A]: a {id: x}', '  + b {id: 7}').links).toEqual(['id:7 + id:x']);
  });

  it('are found in lists', () => {
    expect(graph('* [A]: a', '  + b', '* <C>: c', '  -> [A]').links).toEqual(['b + [A]', '<C> - [A]']);
  });
});

describe('text', () => {
  it.each([
    ['**Bold** and _italic_, *too*.', 'Bold and italic, too.'],
    ['snake\\_case \\[1\\] \\\\ 2\\*3', 'snake_case [1] \\ 2*3'],
    ['one /* aside */ two <!-- aside --> three // aside', 'one two three'],
    ['As @[B] and @<C> say #tag', 'As @[B] and @<C> say #tag'],
    ['p .->. q for N.A.T.O.', 'p → q for N.A.T.O.'],
    ['See https://example.org/a_b?c[]=1 for more // aside', 'See https://example.org/a_b?c[]=1 for more'],
  ])('%s', (written, text) => {
    expect(read(`[A]: ${written}`).statements).toEqual([
      { id: 's1', key: '[A]', line: 1, fields: { title: 'A', text } },
    ]);
  });

  it('keeps the links and data that follow a bare URL', () => {
    const { statements, notes } = read('[A]: http://example.org and [b](http://example.org/b) {linkage: 9}');
    expect(statements[0]?.fields).toEqual({
      title: 'A',
      text: 'http://example.org and b',
      linkage: 9,
      evidence: [{ title: 'b', url: 'http://example.org/b' }],
    });
    expect(notes).toEqual(['Bare URLs, kept as text though // starts a comment in Argdown: 1.']);
  });
});

describe('evidence', () => {
  it('is the data, then each linked web page once', () => {
    const { statements, notes } = read(
      '<A>: [One](https://example.org/1), [two](https://example.org/Two_(town))',
      '[three](https://example.org/3 "Hover") [again](https://example.org/3) [local](notes.md)',
      '{',
      'evidence:',
      '  - title: Survey',
      '    url: https://example.org/1',
      '    publishedAt: 2020-01-02',
      '}',
    );
    expect(statements[0]?.fields).toEqual({
      title: 'A',
      text: 'One, two three again local',
      evidence: [
        { title: 'Survey', url: 'https://example.org/1', publishedAt: new Date('2020-01-02T00:00Z') },
        { title: 'two', url: 'https://example.org/Two_(town)' },
        { title: 'three', url: 'https://example.org/3' },
      ],
    });
    expect(notes).toEqual(['Links with no http or https address, kept as text: 1.']);
  });

  it('is passed on as found when it is wrong', () => {
    const { fields } =
      read('<A>: [a](https://example.org) {evidence: lots, coherence: high}').statements[0] ?? {};
    expect(fields).toEqual({ title: 'A', text: 'a', evidence: 'lots', coherence: 'high' });
  });
});

describe('relations', () => {
  it.each(['loose', 'strict'])('point the way they are written, in %s mode', (mode) => {
    const relations = ['+ a', '<+ b', '- c', '<- d', '<_ e', '+> f', '-> g', '_> <H>: h', '>< i'];
    expect(
      graph(`===\nmodel: {mode: ${mode}}\n===\n`, '[X]: x', ...relations.map((line) => `  ${line}`)),
    ).toEqual({
      links: ['a + [X]', 'b + [X]', 'c - [X]', 'd - [X]', 'e - [X]'].concat([
        '[X] + f',
        '[X] - g',
        '[X] - <H>',
        '[X] - i',
        'i - [X]',
      ]),
      notes: [
        'Settings of the front matter, skipped (model): 1.',
        'Undercuts, read as opposition: 2.',
        'Contradictions, read as opposition both ways: 1.',
      ],
    });
  });
});

describe('a premise-conclusion structure', () => {
  const STRUCTURE = ['<A>: a', '', '(1) [P]: p', '----', '(2) [C]: c', ''];
  const IMPLIED = ['[P] &+ <A>', '<A> + [C]'];

  it('leads from the premises through the argument to the last conclusion', () => {
    expect(graph('<A>: a', '', '(1) p', '(2) q', '-- modus ponens --', '(3) r', '----', '(4) s')).toEqual({
      links: ['p &+ <A>', 'q &+ <A>', 'r &+ <A>', '<A> + s'],
      notes: ['Rules and data of inferences, skipped: 1.', 'Intermediate conclusions, read as premises: 1.'],
    });
  });

  it('is named after its conclusion if no argument comes before it', () => {
    expect(graph('(1) p', '----', '(2) c')).toEqual({
      links: ['p &+ Argument for: c', 'Argument for: c + c'],
      notes: ['Untitled arguments, named after their conclusion: 1.'],
    });
  });

  it('takes the undercuts of its inference, and no later ones', () => {
    const lines = ['<A>: a', '', '(1) p', '----', '  <_ u', '(2) c', '  <_ v', '', '[B]: b', '  <_ w'];
    expect(graph(...lines).links).toEqual(['p &+ <A>', '<A> + c', 'u - <A>', 'v - <A>', 'w - [B]']);
  });

  it('bears on others through its conclusion', () => {
    expect(graph('[B]: b', '  - <A>', '', ...STRUCTURE)).toEqual({
      links: [...IMPLIED, '[C] - [B]'],
      notes: ['Relations moved from an argument to its conclusion: 1.'],
    });
  });

  it('is not counted again where relations restate it', () => {
    expect(graph(...STRUCTURE, '<A>', '  + [P]', '  +> [C]')).toEqual({
      links: IMPLIED,
      notes: ['Relations that a premise-conclusion structure already gives, skipped: 2.'],
    });
  });

  it('counts an attack on it and on its premise as one', () => {
    expect(graph(...STRUCTURE, '[B]: b', '  -> <A>', '  -> [P]')).toEqual({
      links: [...IMPLIED, '[B] - [P]'],
      notes: ['Attacks on an argument by a statement that attacks its premise, skipped: 1.'],
    });
  });

  it('takes flags from its own lines, and from relations that restate it', () => {
    const flagged = ['[P] &+? <A>', '<A> +? [C]'];
    const data = '{unconfirmed: true}';
    expect(graph('<A>: a', '', `(1) [P] ${data}`, '----', `(2) [C] ${data}`).links).toEqual(flagged);
    expect(graph(...STRUCTURE, '<A>', `  + [P] ${data}`, `  +> [C] ${data}`).links).toEqual(flagged);
  });

  it('stays an argument in a cycle that bears on nothing else', async () => {
    const { statements } = await readDocument([...STRUCTURE, '[P]', '  + [C]'].join('\n'), new Date());
    expect(statements.map(({ key, kind }) => `${key} ${kind}`)).toEqual([
      '<A> ARGUMENT',
      '[P] BELIEF',
      '[C] BELIEF',
    ]);
  });

  it('has plain supporters if its data makes it a belief', async () => {
    const { links, notes } = await readDocument(
      STRUCTURE.with(0, '<A>: a {kind: belief}').join('\n'),
      new Date(),
    );
    expect(links[0]).toEqual({ fromId: 's2', toId: 's1', stance: 'SUPPORTS' });
    expect(notes).toEqual(['Premises of a belief, read as plain support: 1.']);
  });
});

describe('the flags of a link', () => {
  it('are data on its line, and no part of the statement', () => {
    const lines = [
      '[B]: b',
      '  - <A>: a {unconfirmed: true}',
      '    + [P]: p {premise: true}',
      '  + [P] {premise: false}',
    ];
    expect(graph(...lines)).toEqual({ links: ['[P] &+ <A>', '<A> -? [B]', '[P] + [B]'], notes: [] });
    expect(read(...lines).statements[2]?.fields).toEqual({ title: 'P', text: 'p' });
  });
});

describe('size', () => {
  it('reads more paragraphs than a function call takes arguments', () => {
    expect(readArgdown(`[A]: a\n\n${'b\n\n'.repeat(150_000)}`).statements).toHaveLength(150_001);
  });

  it('reads relations nested 100 deep', () => {
    const chain = Array.from({ length: 100 }, (_, depth) => `${' '.repeat(depth + 1)}+ reason`);
    expect(read('[A]: a', ...chain).links).toHaveLength(100);
  });
});

it.each([
  ['<A>: a\n  + [P] {premise: P1}', '"premise" that is neither true nor false'],
  ['<A>: a\n  - [P] {premise: true}', '"premise" on an attack'],
  ['<A>: a\n\n[P]: p {premise: true}', '"premise" on a line that makes no link'],
  ['<A>: a\n{unconfirmed: true}', '"unconfirmed" on a line that makes no link'],
  ['[B]: b\n  + c\n  + [P] {premise: true}', 'Premises of a belief, read as plain support'],
  ['(1) p {premise: false}\n----\n(2) c', '"premise" denied on a numbered premise'],
  ['(1) p\n----\n(2) c {premise: true}', '"premise" on the last conclusion'],
  ['[B]: b\n  + c {authored: 2020}', 'Data values that scoring does not use, skipped (authored)'],
])('data that only has the name of a flag changes nothing, and gets a note: %j', (text, note) => {
  const [{ statements, links, notes }, plain] = [read(text), read(text.replace(/\{.*\}/, ''))];
  expect([statements.map(({ fields }) => fields), links]).toEqual([
    plain.statements.map(({ fields }) => fields),
    plain.links,
  ]);
  expect(notes).toContainEqual(expect.stringContaining(note));
});
