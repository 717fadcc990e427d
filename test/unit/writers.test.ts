import { ArgdownApplication, DataPlugin, ModelPlugin, ParserPlugin } from '@argdown/core';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { scoreDebate } from '../../src/debate/scoring/score-debate.js';
import { onOneLine } from '../../src/formats/argdown/one-line.js';
import { decodeText } from '../../src/formats/decode.js';
import { readDocument } from '../../src/formats/document.js';
import { writeDebate } from '../../src/formats/writers.js';
import { argument, belief, debates, opposes, supports, tree } from '../support/debates.js';

const NOW = new Date('2026-06-01');
const SEEDED = { seed: 1, numRuns: 200 };

const write = (format, debate) =>
  [
    ...writeDebate(format, {
      ...debate,
      questions: [],
      people: [],
      concepts: [],
      scores: scoreDebate(debate, NOW),
      now: NOW,
    }),
  ].join('');
const readBack = (format, debate) => readDocument(decodeText(Buffer.from(write(format, debate))).text, NOW);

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
        stance: link.stance,
        fromId: wordingOf(link.fromId).id,
        toId: wordingOf(link.toId).id,
      })),
    };
  });

/** The same with authored arguments, premises and unconfirmed links. Any statement may bear on nothing. */
const withFlags = (plainDebates) =>
  fc
    .tuple(plainDebates, fc.array(fc.nat(11), { minLength: 60, maxLength: 60 }))
    .map(([{ statements, links }, dice]) => {
      const argumentIds = new Set(statements.filter(({ kind }) => kind === 'ARGUMENT').map(({ id }) => id));
      return {
        statements: statements.map((statement, n) =>
          argumentIds.has(statement.id) && dice[n] % 3 === 0 ? { ...statement, authored: true } : statement,
        ),
        links: links
          .map((link, n) => ({
            ...link,
            ...(argumentIds.has(link.toId) && dice[20 + n] < 5 && { stance: 'SUPPORTS', premise: true }),
            ...(dice[40 + n] < 3 && { unconfirmed: true }),
          }))
          .filter((_link, n) => dice[40 + n] !== 11),
      };
    });
const premiseDebates = fc.oneof(withFlags(hostileDebates), withFlags(debates('cycles')));
const premise = (fromId, toId) => ({ ...supports(fromId, toId), premise: true });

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
  const linked = links.map(({ fromId, toId, stance, premise, unconfirmed }) =>
    JSON.stringify([ids.get(fromId), stance, ids.get(toId), { premise, unconfirmed }]),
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
  const FORMATS = [
    ['json', ({ id }) => id],
    ['aif', ({ key }) => key],
    ['argdown', ({ key }) => key.slice('id:'.length)],
  ];

  it.each(FORMATS.slice(1))('with premises and flags from %s, on a second trip too', async (format, idOf) => {
    const trip = async (debate) => {
      const { statements, links, notes } = await readBack(format, debate);
      expect(notes.join()).not.toMatch(/skipped|Unknown|moved/);
      const ids = new Map(statements.map((statement) => [statement.id, idOf(statement)]));
      return {
        statements: statements.map((statement) => ({ ...statement, id: ids.get(statement.id) })),
        links: links.map((link) => ({ ...link, fromId: ids.get(link.fromId), toId: ids.get(link.toId) })),
      };
    };
    await fc.assert(
      fc.asyncProperty(premiseDebates, async (debate) => {
        const once = await trip(debate);
        expect(essence(once)).toEqual(essence(debate));
        expect(essence(await trip(once))).toEqual(essence(debate));
      }),
      SEEDED,
    );
  });

  it.each(['aif', 'argdown'])(
    'with the ceiling of an argument whose author %s cannot name',
    async (format) => {
      const statements = [belief('b'), argument('a', { authorId: 'q' }), argument('c')];
      const document = await readBack(format, {
        statements,
        links: [supports('a', 'b'), supports('c', 'b')],
      });
      expect(document.statements.map(({ authored }) => authored)).toEqual([undefined, true, undefined]);
    },
  );

  it.each(FORMATS)('from %s', async (format, idOf) => {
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
            standing,
            strength,
            reasonRank,
            conclusionScore,
            ...inputs
          } = data;
          const visible = members.find(({ text }) => text).text.trim();
          expect(visible).toBe(onOneLine(exactText ?? visible));
          expect([standing, strength, reasonRank ?? conclusionScore]).toEqual(
            Array(3).fill(expect.any(Number)),
          );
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

  it('has the same links to the library where it has structures', () => {
    let structures = 0;
    fc.assert(
      fc.property(premiseDebates, (debate) => {
        const parsed = parseWithLibrary(write('argdown', debate));
        expect([parsed.lexerErrors, parsed.parserErrors]).toEqual([[], []]);
        const idOf = (node) => (node.argumentTitle ? parsed.arguments[node.argumentTitle] : node).data.id;
        const links = parsed.relations.map(({ from, to, relationType }) =>
          (relationType === 'support' ? supports : opposes)(idOf(from), idOf(to)),
        );
        for (const { data, pcs } of Object.values(parsed.arguments).filter(({ pcs }) => pcs.length > 0)) {
          const ids = pcs.map(({ title }) => parsed.statements[title].data.id);
          links.push(supports(data.id, ids.pop()), ...ids.map((id) => supports(id, data.id)));
          structures++;
        }
        const plain = ({ fromId, stance, toId }) => JSON.stringify([fromId, stance, toId]);
        expect(links.map(plain).sort()).toEqual(debate.links.map(plain).sort());
      }),
      SEEDED,
    );
    expect(structures).toBeGreaterThan(20);
  });

  it('has a structure where an argument only supports one conclusion, and data elsewhere', () => {
    const statements = [belief('b'), ...['a', 'c', 'p', 'x'].map((id) => argument(id))];
    const file = write('argdown', {
      statements: statements.map((statement) => ({ ...statement, title: statement.id })),
      links: [
        supports('a', 'b'),
        opposes('c', 'b'),
        premise('p', 'a'),
        premise('p', 'c'),
        opposes('x', 'a'),
        opposes('x', 'p'),
      ],
    });
    expect(file.replace(/:.*/g, '').split('\n\n')).toEqual([
      '[b]\n  - <c>',
      '<a>\n  <_ <x>',
      '(1) [p]\n----\n(2) [b]',
      '<c>\n  + [p] {premise',
      '[p]\n  - <x>',
      '<x>\n',
    ]);
  });

  it('has a structure for every other argument of a chain, from the bottom', () => {
    const chain = tree(4, 1);
    const links = [1, 2, 3].flatMap((n) => [supports(`s${n}`, `s${n - 1}`), premise('p', `s${n}`)]);
    const file = write('argdown', { statements: [...chain.statements, argument('p')], links });
    expect(file.match(/(?<=^\(2\) ).*/gm)).toEqual(['[Belief s0]', '[Argument s2]']);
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

describe('AIF', () => {
  const statements = [belief('b'), argument('a', { coherence: 80 }), argument('p'), argument('u')];
  const shapeOf = (links) => {
    const { nodes, edges } = JSON.parse(write('aif', { statements, links }));
    return { nodes, edges: edges.map(({ fromID, toID }) => `${fromID} ${toID}`) };
  };

  it('has an argument with premises as a scheme node, at which its other reasons aim', () => {
    expect(shapeOf([opposes('a', 'b'), premise('p', 'a'), opposes('u', 'a')])).toMatchObject({
      nodes: [
        { nodeID: 'b', type: 'I' },
        {
          nodeID: 'a',
          type: 'CA',
          reasongraph: { text: 'Argument a', coherence: 80, standing: expect.any(Number) },
        },
        { nodeID: 'p', type: 'I' },
        { nodeID: 'u', type: 'I' },
        { nodeID: '1', type: 'CA' },
      ],
      edges: ['u 1', '1 a', 'a b', 'p a'],
    });
  });

  it('flags the premise of an argument that takes both stances', () => {
    const { nodes } = shapeOf([opposes('a', 'b'), supports('a', 'u'), premise('p', 'a')]);
    expect(nodes[1].type).toBe('I');
    expect(nodes.slice(4)).toEqual([
      { nodeID: '1', text: 'Default Conflict', type: 'CA' },
      { nodeID: '2', text: 'Default Inference', type: 'RA' },
      { nodeID: '3', text: 'Default Inference', type: 'RA', reasongraph: { premise: true } },
    ]);
  });
});

const FLAGGED = {
  statements: [
    belief('b'),
    argument('a', { votes: [{ personId: 'p', direction: 'UP' }] }),
    argument('p'),
    belief('alone'),
  ],
  links: [{ ...supports('a', 'b'), unconfirmed: true }, premise('p', 'a')],
};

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

  it('keeps each released column in its place', () => {
    expect(Object.keys(rowsOf(SMALL)[0]).join()).toBe(
      'id,kind,title,text,stance,toId,toText,conclusionScore,reasonRank,strength,weightedScore,lifecycle,' +
        'prior,coherence,linkage,importance,upVotes,downVotes,fallacies,evidence,' +
        'standing,verdict,backers,premise,unconfirmed,evidenceSupport,resistance,networkPosition,expertConsensus',
    );
  });

  it('has the verdict, the flags of a link and the factors', () => {
    const { figures } = scoreDebate(FLAGGED, NOW).get('a');
    const names = ['standing', 'evidenceSupport', 'resistance', 'networkPosition', 'expertConsensus'];
    const scores = Object.fromEntries(names.map((name) => [name, `${figures[name]}`]));
    expect(rowsOf(FLAGGED)).toMatchObject([
      { id: 'b', verdict: 'CONTESTED', backers: '', premise: '', resistance: '' },
      { id: 'a', verdict: '', backers: '1', premise: 'false', unconfirmed: 'true', ...scores },
      { id: 'p', premise: 'true', unconfirmed: 'false' },
      { id: 'alone', standing: '50', verdict: '' },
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
      /n1 \[label="Tea\\nTea is \\"best\\" &amp; <b>hot<\/b>\.\\nWeakly Supported \(standing 27\)\\nconclusion score [\d.]+, strength [\d.]+".* conclusionScore="[\d.]+", strength="[\d.]+"/,
    );
    expect(file).toMatch(/n2 \[label="=1\+1; C:\\\\New\\nstanding \d+\\nReasonRank [\d.]+, strength [\d.]+"/);
    expect(file).toContain('n2 -> n1 [label="opposes"');
  });

  it('in Mermaid has escaped labels with scores', () => {
    const file = write('mermaid', SMALL);
    expect(file).toContain(
      'n1["Tea<br>Tea is #34;best#34; #38; #60;b#62;hot#60;#47;b#62;.<br>Weakly Supported #40;standing 27#41;<br>conclusion score ',
    );
    expect(file).toContain('n2 -.->|opposes| n1');
  });

  it.each([
    [
      'dot',
      ['n2 -> n1 [label="supports, unconfirmed"', 'n3 -> n2 [label="premise"', 'alone\\nNo reasons yet'],
    ],
    ['mermaid', ['n2 -->|supports, unconfirmed| n1', 'n3 -->|premise| n2', 'alone<br>No reasons yet']],
  ])('in %s marks premises, unconfirmed links and a belief with no reasons', (format, parts) => {
    for (const part of parts) expect(write(format, FLAGGED)).toContain(part);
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
