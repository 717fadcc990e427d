import { ArgdownApplication, DataPlugin, ModelPlugin, ParserPlugin } from '@argdown/core';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { scoreDebate } from '../../src/beliefs/core/score-debate.js';
import { decodeText } from '../../src/transfer/core/decode.js';
import { readDocument } from '../../src/transfer/core/document.js';
import { onOneLine } from '../../src/transfer/core/formats/argdown/one-line.js';
import { writeDebate } from '../../src/transfer/core/formats/writers.js';
import { argument, belief, debates, opposes, supports, tree } from '../support/debates.js';

const NOW = new Date('2026-06-01');
const SEEDED = { seed: 1, numRuns: 200 };

const write = (format, debate) =>
  [
    ...writeDebate(format, {
      ...debate,
      people: [],
      concepts: [],
      scores: scoreDebate(debate, NOW),
      now: NOW,
    }),
  ].join('');
const readBack = (format, debate) => readDocument(decodeText(Buffer.from(write(format, debate))), NOW);

const PIECES = [
  ...'"\'`\\[](){}<>#@_*=+-!.,:;|&%$/ \n\r\t\0\x1B\x7F\x85\u00A0\u200B\u2028\uFEFF\uFFFFaé1😀',
  ...[
    '-->',
    '<!--',
    '%%',
    '//',
    '/*',
    '===',
    ']:',
    '>:',
    '](',
    '} ',
    '.A.',
    ':smile:',
    '&amp;',
    '<b>',
    '\\N',
  ],
  ...[
    'end',
    'constructor',
    '__proto__',
    'Untitled 1',
    'html ',
    'direction TB',
    'https://example.org',
    '1.1. Pro: ',
  ],
];
const hostile = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 })
  .map((pieces) => pieces.join(''))
  .filter((text) => /\S/.test(text));
const wording = fc.record({
  id: hostile,
  text: hostile,
  title: fc.oneof(hostile, fc.constantFrom(undefined, 'Same', 'Same (2)', 'constructor')),
  source: hostile,
});

/** Debates with cycles, in which whatever a user can type is hostile. */
const hostileDebates = fc
  .tuple(
    debates('cycles', 5),
    fc.uniqueArray(wording, { minLength: 6, maxLength: 6, selector: ({ id }) => id }),
  )
  .map(([{ statements, links }, wordings]) => {
    const wordingOf = (id) => wordings[Number(id.slice(1))];
    return {
      statements: statements.map((statement) => {
        const { source, ...words } = wordingOf(statement.id);
        const evidence = statement.evidence?.map((item, n) => ({
          ...item,
          id: `e${n}`,
          title: source,
          url: 'https://example.org/a_(b)',
          publishedAt: new Date('2020-02-03'),
        }));
        return { ...statement, ...words, evidence };
      }),
      links: links.map((link) => ({
        ...link,
        fromId: wordingOf(link.fromId).id,
        toId: wordingOf(link.toId).id,
      })),
    };
  });

/** What must survive another tool's format, in an order that does not depend on the file's. */
function essence({ statements, links }, idOf = ({ id }) => id) {
  const ids = new Map(statements.map((statement) => [statement.id, idOf(statement)]));
  const kept = statements.map(({ id, key, createdAt, votes, evidence, ...fields }) => [
    ids.get(id),
    {
      fallacies: [],
      conditions: [],
      ...fields,
      evidence: (evidence ?? []).map(({ id, reviews, ...item }) => item),
    },
  ]);
  const linked = links.map(({ fromId, toId, stance }) =>
    JSON.stringify([ids.get(fromId), stance, ids.get(toId)]),
  );
  return { statements: new Map(kept), links: linked.sort() };
}

function parseWithLibrary(input: string) {
  const app = new ArgdownApplication();
  app.addPlugin(new ParserPlugin(), 'parse-input');
  app.addPlugin(new DataPlugin(), 'build-model');
  app.addPlugin(new ModelPlugin(), 'build-model');
  return app.run({ input, process: ['parse-input', 'build-model'], throwExceptions: true });
}

const SMALL = {
  statements: [
    belief('end', { title: 'Tea', text: 'Tea is "best" & <b>hot</b>.' }),
    argument('a', { text: '=1+1; C:\\New', coherence: 80 }),
  ],
  links: [opposes('a', 'end')],
};

describe('our reader gets the same graph back', () => {
  it.each([
    ['json', ({ id }) => id],
    ['aif', ({ key }) => key],
    ['argdown', ({ key }) => key.slice('id:'.length)],
  ])('from %s', async (format, idOf) => {
    await fc.assert(
      fc.asyncProperty(hostileDebates, async (debate) => {
        const document = await readBack(format, debate);
        expect(essence(document, idOf)).toEqual(essence(debate));
        expect(document.notes.join()).not.toMatch(/skipped|Unknown/);
      }),
      SEEDED,
    );
  });

  it.each(['json', 'aif', 'argdown'])('from a chain 2,000 deep in %s', async (format) => {
    expect((await readBack(format, tree(2001, 1))).links).toHaveLength(2000);
  });

  it('with votes, reviews and dates from json', async () => {
    const votes = [{ personId: 'p', direction: 'UP', castAt: NOW }];
    const evidence = [{ id: 'e', title: 'A source', reviews: [{ personId: 'p', review: 'VERIFIED' }] }];
    const statements = [belief('b'), argument('a', { createdAt: NOW, authorId: 'q', votes, evidence })];
    expect((await readBack('json', { statements, links: [supports('a', 'b')] })).statements).toEqual(
      statements,
    );
  });
});

describe('Argdown', () => {
  it('is the same graph to the library', () => {
    fc.assert(
      fc.property(hostileDebates, (debate) => {
        const parsed = parseWithLibrary(write('argdown', debate));
        expect([parsed.lexerErrors, parsed.parserErrors]).toEqual([[], []]);
        const nodes = [...Object.values(parsed.statements), ...Object.values(parsed.arguments)];
        const statements = nodes.map(({ title, members, data }) => {
          const {
            kind,
            exactText,
            exactTitle = title,
            strength,
            reasonRank,
            conclusionScore,
            ...inputs
          } = data;
          const visible = members.find(({ text }) => text).text.trim();
          expect(visible).toBe(onOneLine(exactText ?? visible));
          expect([strength, reasonRank ?? conclusionScore]).toEqual([expect.any(Number), expect.any(Number)]);
          const evidence = inputs.evidence?.map((item) => ({
            ...item,
            publishedAt: new Date(item.publishedAt),
          }));
          const words = { text: exactText ?? visible, title: exactTitle ?? undefined };
          return { ...inputs, ...words, kind: kind.toUpperCase(), evidence };
        });
        const links = parsed.relations.map(({ from, to, relationType }) =>
          (relationType === 'support' ? supports : opposes)(from.data.id, to.data.id),
        );
        expect(essence({ statements, links })).toEqual(essence(debate));
      }),
      SEEDED,
    );
  });

  it('takes an edited text over the exact one that it replaces', async () => {
    const file = write('argdown', {
      statements: [belief('b', { title: 'T', text: 'Two\nlines' })],
      links: [],
    });
    const { statements } = await readDocument(file.replace('Two lines', 'One line'), NOW);
    expect(statements).toMatchObject([{ text: 'One line' }]);
  });
});

describe('CSV', () => {
  const rowsOf = (debate) => parse(write('csv', debate), { columns: true, bom: true });

  it('has a row for each link and for each statement with none, and both scores', () => {
    const debate = {
      statements: [...SMALL.statements, belief('b')],
      links: [...SMALL.links, supports('a', 'b')],
    };
    const [top, reason] = ['end', 'a'].map((id) => scoreDebate(debate, NOW).get(id).figures);
    expect(rowsOf(debate)).toMatchObject([
      {
        id: 'end',
        kind: 'BELIEF',
        toId: '',
        conclusionScore: `${top.conclusionScore}`,
        strength: `${top.strength}`,
      },
      { id: 'a', text: "'=1+1; C:\\New", stance: 'OPPOSES', toId: 'end', reasonRank: `${reason.reasonRank}` },
      { id: 'a', stance: 'SUPPORTS', toId: 'b', toText: 'Belief b', coherence: '80' },
      { id: 'b' },
    ]);
  });

  it('keeps every text, and has no cell that starts a formula', () => {
    fc.assert(
      fc.property(hostileDebates, (debate) => {
        const rows = rowsOf(debate);
        expect(rows.flatMap(Object.values).filter((cell) => /^[=+\-@\t\r]/.test(cell))).toEqual([]);
        const defused = debate.statements.map(({ text }) => text.replace(/^[=+\-@\t\r]/, "'$&"));
        expect(new Set(rows.map(({ text }) => text))).toEqual(new Set(defused));
      }),
      SEEDED,
    );
  });
});

describe('a diagram', () => {
  it('in DOT has escaped labels with scores', () => {
    const file = write('dot', SMALL);
    expect(file).toMatch(
      /n1 \[label="Tea\\nTea is \\"best\\" &amp; <b>hot<\/b>\.\\nscore [\d.]+, strength [\d.]+"/,
    );
    expect(file).toContain('n2 [label="=1+1; C:\\\\New\\nReasonRank ');
    expect(file).toContain('n2 -> n1 [label="opposes"');
  });

  it('in Mermaid has escaped labels with scores', () => {
    const file = write('mermaid', SMALL);
    expect(file).toContain('n1["Tea<br>Tea is #34;best#34; #38; #60;b#62;hot#60;#47;b#62;.<br>score ');
    expect(file).toContain('n2 -.->|opposes| n1');
  });

  it.each([
    ['dot', /^ {2}n\d+ \[label="(?:[^"\\\p{Cc}]|\\["\\n])*"(?:, \w+="[\w#.,-]+")+\];$/gmu],
    ['mermaid', /^ {2}n\d+[[(]"(?:(?!direction )[^"`<>#&%*_:$\\\p{Cc}]|#\d+;|<br>)*"[\])]:::\w+$/gmu],
  ])('in %s keeps each text inside its label', (format, node) => {
    fc.assert(
      fc.property(hostileDebates, (debate) => {
        expect(write(format, debate).match(node)).toHaveLength(debate.statements.length);
      }),
      SEEDED,
    );
  });
});
