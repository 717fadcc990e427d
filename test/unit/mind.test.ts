import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../src/common/package-path.js';
import { analysisOf } from '../../src/text-analysis/core/analysis.js';
import { bake, byStrand, correctionsOf, gapsOf, scoresOf } from '../../src/text-analysis/core/lenses.js';
import { proseOf } from '../../src/text-analysis/core/prose.js';
import { bakeExamples } from '../../src/text-analysis/service/batch.js';
import { parseExamples, shippedLenses } from '../../src/text-analysis/service/lens-files.js';
import { LineGaps, readThreeMind } from '../../src/text-analysis/service/three-mind.js';
import { useModel } from '../support/model.js';
import { near, readVectors } from '../support/vectors.js';
import { growthOf } from '../support/work.js';

const numbered = (...rows) => proseOf(rows.join('\n')).map(({ number, text }) => `${number} ${text}`);

describe('prose', () => {
  test('only prose is scored, without its markup', () => {
    expect(
      numbered(
        '---',
        'title: Front matter is not prose at all',
        '---',
        '# A heading that is long enough to count',
        'An underlined heading, also long enough',
        '===',
        '````md',
        '```',
        'Fenced code that reads like a sentence.',
        '````',
        '',
        '    Indented code that reads like a sentence.',
        '',
        '<!-- A comment that reads like a sentence,',
        'and goes on for a second long line. -->',
        '| Part | Job |',
        '| ---------------- | ---------------- |',
        '| The pump | moves the water uphill |',
        '',
        '> Too short. **See** [the _whole_ manual](manual.md) for `snake_case`.',
        '- A list item with no full stop',
        '    - and one that is nested in it',
      ),
    ).toEqual([
      '18 The pump; moves the water uphill',
      '20 See the whole manual for snake_case.',
      '21 A list item with no full stop',
      '22 and one that is nested in it',
    ]);
  });

  test('a wrapped paragraph splits into sentences, each numbered where it starts', () => {
    expect(
      numbered(
        '\tDr. J. Okafor measured 3.5 litres, e.g. in the\r',
        'U.S. plant. "Is that really all of it?" she asked. Nobody in',
        'the room could answer her.',
        'so they all went home for the night',
      ),
    ).toEqual([
      '1 Dr. J. Okafor measured 3.5 litres, e.g. in the U.S. plant.',
      '2 "Is that really all of it?" she asked.',
      '2 Nobody in the room could answer her.',
      '4 so they all went home for the night',
    ]);
  });

  test('a text with no prose is taken whole, and an empty one is refused', () => {
    expect(numbered('', '# Hello', 'I miss you.')).toEqual(['2 # Hello I miss you.']);
    expect(() => proseOf(' \n\u200B')).toThrow('There is no text to score.');
  });

  test.each(['.', '. ', ' ', '[', '![a](', '<a', '`', '*', '> ', '- ', '|', 'a\n', '-', '\t'])(
    'a long run of %j takes linear work',
    async (piece) => {
      const readRun = (length) => proseOf(`${piece.repeat(length)}x`);
      expect(await growthOf(readRun)).toBeLessThan(2.2);
      expect(readRun(100_000)).toHaveLength(1);
    },
  );
});

describe('a reading', () => {
  const read = (...pairs) =>
    analysisOf(pairs.map(([factual, felt], index) => ({ number: index + 1, text: '', factual, felt })));

  test('finds convergences and tensions at their thresholds, the most marked first', () => {
    const reading = read([0.5, 0.5], [1, 0.6], [0.7, 0.4], [0, 0.9], [0.6, 0.31], [0.49, 0]);
    expect(reading.convergences.map(({ number }) => number)).toEqual([2, 1]);
    expect(reading.tensions).toMatchObject([
      { number: 4, leans: 'FELT', nudge: 'What evidence supports this?' },
      { number: 3, leans: 'FACTUAL', nudge: 'What does this mean to someone?' },
    ]);
  });

  test('wise is the lesser of the two means', () => {
    expect(read([1, 0], [0, 0.6])).toMatchObject({ factual: 5, felt: 3, wise: 3 });
  });

  test.each([
    [0.51, 0.15, true],
    [0.51, 0.35, true],
    [0.5, 0.2, false],
    [0.9, 0.14, false],
    [0.9, 0.36, false],
  ])('the black flag at %d and %d is %s', (factual, felt, raised) => {
    expect(read([factual, felt]).blackFlag).toBe(raised);
  });
});

test('examples that do not separate are refused', () => {
  const mixed = [Float32Array.of(1, 0), Float32Array.of(0, 1)];
  expect(() => bake(byStrand(() => ({ positive: mixed, negative: mixed })))).toThrow(/separate too little/);
});

test('lines asked for together are embedded together, and only the longest unused is forgotten', async () => {
  const calls = [];
  const embed = async (texts) => (calls.push(texts), texts.map(() => new Float32Array(384)));
  const gaps = new LineGaps({ embed }, shippedLenses(), 2);
  await Promise.all(['a', 'a', 'b'].map((text) => gaps.of(text)));
  for (const text of ['a', 'c', 'a', 'b']) await gaps.of(text);
  expect(calls).toEqual([['a', 'b'], ['c'], ['b']]);
});

test.each([
  [{ text: ' ' }, 'text must not be blank.'],
  [{ text: 'a'.repeat(100_001) }, 'text is over the limit scanCharacters, which is 100,000.'],
  [{ text: 'a', felt: -1 }, 'felt must be a number above 0, but is -1.'],
])('bad input is refused before the model is needed: %#', async (input, message) => {
  await expect(readThreeMind({}, input)).rejects.toThrow(message);
});

describe('on the model', () => {
  const { embedder } = useModel();
  const embeddings = new Map();
  const remembering = {
    async embed(texts) {
      for (const text of texts)
        embeddings.set(text, embeddings.get(text) ?? (await embedder.embed([text]))[0]);
      return texts.map((text) => embeddings.get(text));
    },
  };
  const bakeFolder = (folder) => {
    const read = (name) => parseExamples(readFileSync(packagePath(`${folder}/${name}.txt`), 'utf8'));
    return bakeExamples(
      remembering,
      byStrand((strand) => ({ positive: read(`${strand}-pos`), negative: read(`${strand}-neg`) })),
    );
  };
  const read = (...sentences) => readThreeMind(embedder, { text: sentences.join(' ') });

  test('the reference examples give the reference figures', async () => {
    const vectors = readVectors('three-mind');
    const lenses = await bakeFolder('test/fixtures/lenses');
    expect(
      byStrand((strand) => ({ ...lenses[strand], correction: correctionsOf(lenses)[strand] })),
    ).toMatchObject(near(vectors.bake, 4));
    for (const { text, ...expected } of vectors.lines) {
      const [embedding] = await embedder.embed([text]);
      const scores = scoresOf(gapsOf(embedding, lenses), lenses);
      expect({ embedding: [...embedding.slice(0, 4)], ...scores }).toEqual(near(expected, 4));
    }
  });

  test('the shipped lenses are baked from the shipped examples', async () => {
    expect(await bakeFolder('lenses')).toEqual(near(shippedLenses(), 5));
  });

  test('a text is cut after 256 tokens, however long it is', async () => {
    const texts = [253, 254, 5_000_000].map((count) => 'cat '.repeat(count));
    const [shorter, full, huge] = await embedder.embed(texts);
    expect(huge).toEqual(full);
    expect(shorter).not.toEqual(full);
  });

  const SPECIFICATION = [
    'Each frame begins with a two-byte identifier and ends with a CRC-16.',
    'The receiver must acknowledge a frame within 200 milliseconds.',
    'After three failed attempts the sender resets the link.',
    'Timestamps are encoded as seconds since 1970 in network byte order.',
    'The sensor draws 12 milliamps at 3.3 volts.',
    'Unknown message types are discarded and counted.',
  ];
  const LETTER = [
    'I have started this letter four times because I am afraid of getting it wrong.',
    'The house is so quiet without you that I leave the radio on all night.',
    'I was too proud to say sorry, and I regret it every day.',
    'I love you, and I always did.',
    'Come home if you can bear to.',
  ];

  test('a specification is factual and not felt', async () => {
    const { factual, felt } = await read(...SPECIFICATION);
    expect(factual).toBeGreaterThanOrEqual(6);
    expect(felt).toBeLessThan(2);
  });

  test('a letter is felt and not factual', async () => {
    const { factual, felt } = await read(...LETTER);
    expect(felt).toBeGreaterThanOrEqual(6);
    expect(factual).toBeLessThan(2);
  });

  test('filler is neither', async () => {
    const { factual, felt } = await read(
      'In this fast-paced world, there is a lot to think about.',
      'We strive to empower people to be their best selves.',
      'All things considered, it is worth keeping an open mind.',
      'We value your feedback and appreciate your patience.',
      'Stay tuned for more exciting updates coming soon.',
    );
    expect(Math.max(factual, felt)).toBeLessThan(2);
  });

  test('much fact with a little feeling raises the black flag', async () => {
    expect(await read(...SPECIFICATION, ...LETTER.slice(2, 4))).toMatchObject({ blackFlag: true });
  });

  test('a given correction replaces the baked one', async () => {
    expect(await readThreeMind(embedder, { text: LETTER[3], factual: null, felt: 0.01 })).toMatchObject({
      felt: 0,
    });
  });
});
