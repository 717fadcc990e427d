import { describe, expect, it } from 'vitest';
import { readDocument } from '../../src/formats/document.js';

const read = (...lines: string[]) => readDocument(lines.join('\n'), new Date('2026-06-01'));
const older = (...lines: string[]) => read('Discussion Title: Tea?', '', ...lines);
const newer = (...lines: string[]) => read('Discussion Name:', 'Tea?', '', ...lines);
const claim = (heading: string, ...text: string[]) => {
  const indent = '  '.repeat(heading.split('.').length - 2);
  return [heading, ...text, ''].map((line) => line && indent + line).join('\n');
};

/** The beliefs by text, the links as "from + to" and "from - to", and the notes but for the title's. */
async function graph(reading: ReturnType<typeof read>) {
  const { statements, links, notes } = await reading;
  const texts = new Map(statements.map(({ id, text }) => [id, text]));
  return {
    beliefs: statements.filter(({ kind }) => kind === 'BELIEF').map(({ text }) => text),
    links: links.map(
      ({ fromId, toId, stance }) =>
        `${texts.get(fromId)} ${stance === 'SUPPORTS' ? '+' : '-'} ${texts.get(toId)}`,
    ),
    notes: notes.filter((note) => !note.startsWith('Lines of the title')),
  };
}

describe('the older layout', () => {
  it('has links as evidence, escapes, and no keys', async () => {
    const { format, statements, notes } = await older(
      '1. Tea is best.',
      '1.1. Pro: It [calms \\(some\\)](https://example.org/Tea_\\(drink\\)) us \\[sic\\], [I hear](http://my aunt).',
    );
    expect({ format, statements, notes }).toEqual({
      format: 'kialo',
      statements: [
        { id: 'line 3', kind: 'BELIEF', text: 'Tea is best.' },
        {
          id: 'line 4',
          kind: 'ARGUMENT',
          text: 'It calms (some) us [sic], I hear.',
          evidence: [
            { title: 'calms (some)', url: 'https://example.org/Tea_(drink)' },
            { title: 'I hear — my aunt' },
          ],
        },
      ],
      notes: ['Lines of the title, skipped: 1.', 'Sources with no usable address, kept by title: 1.'],
    });
  });

  it("tells further theses from a claim's own list", async () => {
    const lines = ['1. Resolved: t', '1.1. Pro: a', '1. one', '2. two', '2. u', '2.1. Con: b', '3. v'];
    expect(await graph(older(...lines))).toEqual({
      beliefs: ['Resolved: t', 'u', 'v'],
      links: ['a\n1. one\n2. two + Resolved: t', 'b - u'],
      notes: ["Numbered lines, kept as part of a claim's text (line 5, line 6): 2."],
    });
  });

  it('has unlabelled theses beneath a question', async () => {
    expect(await graph(older('1. Which?', '1.1. t', '1.1.1. Pro: a', '1.2. u'))).toMatchObject({
      beliefs: ['t', 'u'],
      links: ['a + t'],
    });
  });

  it('keeps as text a numbered line that does not fit its place', async () => {
    const { links } = await graph(
      older('1. t', '1.1. Pro: a', '3.1. Pro: quoted', '1.2. Con: b', '1.3. million'),
    );
    expect(links).toEqual(['a\n3.1. Pro: quoted + t', 'b\n1.3. million - t']);
  });

  it('goes on after a claim that lists sources of its own', async () => {
    const { links } = await graph(older('1. t', '1.1. Pro: a', 'Sources:', '[1] A book', '1.2. Con: b'));
    expect(links).toEqual(['a\nSources:\n[1] A book + t', 'b - t']);
  });

  it('may have gaps and repeats in its numbers after an edit by hand', async () => {
    expect(await graph(older('1. t', '1.2. Pro: a', '1.2. Con: b', '1.2.4. Con: c'))).toEqual({
      beliefs: ['t'],
      links: ['a + t', 'b - t', 'c - b'],
      notes: ['Claims that repeat a number, kept (1.2): 1.'],
    });
  });
});

describe('the newer layout', () => {
  it("keeps a claim's blank lines, and its lines that look like claims", async () => {
    const text = ['1.2. Con:', '', '1.2. Con: so they say', '2. Second', '1.5.'];
    const { links } = await graph(
      newer(claim('1. Thesis:', 't'), claim('1.1. Pro:', ...text), claim('1.2. Con:', 'b')),
    );
    expect(links).toEqual([`${text.join('\n')} + t`, 'b - t']);
  });

  it('makes a question, whose options are its theses', async () => {
    const claims = [claim('1. Question:', 'Which?'), claim('1.1. Thesis:', 't'), claim('1.2. Thesis:', 'u')];
    expect(await graph(newer(...claims, claim('1.2.1. Con:', 'a')))).toEqual({
      beliefs: ['t', 'u'],
      links: ['a - u'],
      notes: [],
    });
    const { questions, statements } = await newer(...claims);
    expect(questions).toMatchObject([{ text: 'Which?', optionIds: statements.map(({ id }) => id) }]);
  });

  it('resolves citations, whatever the sources quote', async () => {
    const { statements, notes } = await newer(
      claim('1. Thesis:', 't'),
      claim('1.1. Pro:', 'Warm [1], cheap [7 [2]] and old [3] [4] [9].'),
      'Sources:',
      '[1] https://example.org/warm',
      '"It says:',
      '',
      '1.2. Con:',
      '[2] a footnote"',
      '[2] http://Grandmother',
      '[3] https://example.org/warm',
      '[4] javascript:alert(1)',
      '[5] https://example.org/unused',
    );
    expect(statements.slice(1)).toEqual([
      {
        id: 'line 7',
        kind: 'ARGUMENT',
        text: 'Warm, cheap [7] and old [9].',
        evidence: [
          { title: '"It says: 1.2. Con:', url: 'https://example.org/warm' },
          { title: 'Grandmother' },
          { title: 'javascript:alert(1)' },
        ],
      },
    ]);
    expect(notes.slice(1)).toEqual([
      'Sources with no usable address, kept by title: 2.',
      'Sources that a claim cites again, skipped: 1.',
      'Citations with no entry under Sources, kept as text ([9]): 1.',
      'Sources that no claim cites, skipped: 1.',
    ]);
  });

  it('reshapes what our fields would refuse', async () => {
    const { statements } = await newer(
      claim('1. Thesis:', 'x'.repeat(50_001)),
      claim('1.1. Pro:'),
      claim('1.2. Pro:', 'half \uD83D [1] [2]'),
      'Sources:',
      `[1] https://example.org/${'a'.repeat(2000)}`,
      '[2] https://example.org',
      '😀'.repeat(2001),
    );
    expect(statements).toMatchObject([
      { text: `${'x'.repeat(49_999)}…` },
      { text: '(no text)' },
      {
        text: 'half \uFFFD',
        evidence: [{ title: `example.org/${'a'.repeat(1987)}…` }, { title: `${'😀'.repeat(1999)}…` }],
      },
    ]);
  });

  it.each([
    ['Diskussionsname:', 'These', 'Pro', 'Contra', 'Siehe', 'Quellen:'],
    ['Nombre del debate:', 'Tesis', 'Pro', 'Contra', 'Véase', 'Fuentes:'],
    ['Nom du débat\u00A0:', 'Thèse\u00A0', 'Pour\u00A0', 'Contre\u00A0', 'Voir', 'Sources\u00A0:'],
    ['Diskussionens namn:', 'Thesis', 'Pro', 'Con', 'Se', 'Källor:'],
  ])('reads under the header %s', async (header, thesis, pro, con, see, sources) => {
    const claims = [
      claim(`1. ${thesis}:`, 't'),
      claim(`1.1. ${pro}:`, 'a [1]'),
      claim(`1.2. ${con}:`, 'b'),
      claim(`1.2.1. ${con}:`, `-> ${see} 1.1.`),
    ];
    const { links } = await graph(read(header, 'Tea?', '', ...claims, sources, '[1] https://example.org'));
    expect(links).toEqual(['a + t', 'b - t', 'a - b']);
  });
});

describe('a linked claim', () => {
  it('may point ahead, through other links, and have replies of its own', async () => {
    const lines = ['1. t', '1.1. Pro: a', '1.1.1. Con: -> See 1.2.1.', '1.1.1.1. Pro: c', '1.2. Pro: b'];
    expect(await graph(older(...lines, '1.2.1. Pro: -> See 1.3.', '1.3. Con: d'))).toEqual({
      beliefs: ['t'],
      links: ['a + t', 'd - a', 'c + d', 'b + t', 'd + b', 'd - t'],
      notes: ['Linked claims, read as one statement with several links: 2.'],
    });
  });

  it('that leads nowhere is kept only for its replies', async () => {
    const circle = ['1.3. Pro: -> See 1.4.', '1.4. Pro: -> See 1.3.'];
    const lines = ['1. t', '1.1. Pro: -> See 9.', '1.2. Con: -> See 8.', '1.2.1. Pro: a', ...circle];
    expect(await graph(older(...lines))).toEqual({
      beliefs: ['t'],
      links: ['-> See 8. - t', 'a + -> See 8.'],
      notes: [
        'Links to a claim that is not in the file, skipped (line 4, line 7, line 8): 3.',
        'Links to a missing claim, kept as text for their replies: 1.',
      ],
    });
  });

  it('from another discussion brings its text', async () => {
    expect(await graph(older('1. t', '1.1. Con: -> See discussion #12: a'))).toMatchObject({
      links: ['a - t'],
      notes: ['Claims from other discussions, kept with their text: 1.'],
    });
  });
});

it.each([
  [[], 'Line 1: This Kialo export has no claims'],
  [['1. t', '1.1. Pro:'], 'Line 4: The file ends before the text of its last claim'],
  [['1. t', '1.1. Pr'], 'Line 4: The file ends before the text of its last claim'],
  [['1. t', '1.1. Pro: a', '1.1.1'], 'Line 5: The file ends before the text of its last claim'],
  [
    ['1. t', '1.1.1. Pro: a'],
    'Line 4: The claim 1.1.1. belongs beneath 1.1., which does not come before it.',
  ],
  [['1. t', '1.1. Proti: a'], 'Line 4: The claim 1.1. has the unknown label "Proti".'],
])('%j is refused', async (lines, message) => {
  await expect(older(...lines)).rejects.toThrow(message);
});

it('reads a chain of 100,000 links', async () => {
  const chain = Array.from({ length: 100_000 }, (_, n) => `1.${n + 1}. Pro: -> See 1.${n + 2}.`);
  const { links } = await graph(older('1. t', chain.join('\n'), '1.100001. Pro: a'));
  expect(links).toEqual(['a + t']);
});

it('reads a heading typed without its last dot or its space', async () => {
  const links = ['a + t', 'b - t', 'c\n1.5 million + b'];
  const lines = ['1. t', '1.1 Pro: a', '1.2.Con: b', '1.2.1 Pro: c', '1.5 million'];
  expect(await graph(older(...lines))).toMatchObject({ links, notes: [] });
  const claims = [claim('1.1 Pro:', 'a'), claim('1.2.Con:', 'b'), claim('1.2.1 Pro:', 'c', '1.5 million')];
  expect(await graph(newer(claim('1. Thesis:', 't'), ...claims))).toMatchObject({ links, notes: [] });
});

it('refuses a second discussion in one file, but not a claim that names one', async () => {
  await expect(older('1. t', '1.1. Pro: a', 'Discussion Title: Coffee?', '', '1. u')).rejects.toThrow(
    'Line 5: A second Kialo discussion begins here.',
  );
  const first = ['1. Thesis:', 't [1]', 'Sources:', '[1] https://example.org'];
  await expect(newer(...first, 'Discussion Name:', 'Coffee?', '', '1. Thesis:', 'u')).rejects.toThrow(
    'Line 8: A second Kialo discussion begins here.',
  );
  const { links } = await graph(older('1. t', '1.1. Pro: a', 'Discussion Title: Coffee?', '1.2. Con: b'));
  expect(links).toHaveLength(2);
});
