import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { PublicError } from '../../src/common/errors.js';
import { readDraft } from '../../src/formats/detect.js';
import { readLearningFile } from '../../src/formats/learning/detect.js';

const SEEDS = new URL('../../seeds/debates/', import.meta.url);

const SAMPLES: [contents: string, text: string][] = [
  [
    'concepts',
    '{"concepts": [{"id": "a"}, {"id": 2}], "edges": [{"from": "a", "to": 2, "type": "related_to"}]}',
  ],
  [
    'concepts',
    'concepts:\n- &a {id: a}\n- *a\nbundles:\n  b:\n    required:\n    - {concept: a, minLevel: verified}',
  ],
  ['concepts', '{"dependencies": [{"topicId": "a", "prerequisiteId": "b", "strength": "soft"}]}'],
  ['concepts', 'from,to,strength\na,"b, c",0.5\nd,a,\n'],
  ['concepts', 'a\tb\nb\tc\n'],
  ['events', 'Term\nperson;concept;modality;result;date\nann;a;grill:recall;failed;31/5/24 9:00 PM\n'],
  ['events', '[{"personId": "ann", "conceptId": "a", "confidence": 1, "timestamp": "2024-05-31"}]'],
  ['events', '{"personId": "ann", "conceptId": "a", "confidence": 1}\n'.repeat(2)],
];

describe('a debate is left alone', () => {
  it.each([
    '{"concepts": [{"id": "a"}], "format": "reasongraph", "statements": []}',
    '{"concepts": [{"id": "a"}], "statements": [',
    '{"edges": [{"fromID": 1, "toID": 2}], "nodes": []}',
    '{"edges": [{"fromID": 1, "toID": 2}',
    '{"name": "tea", "dependencies": {"milk": "1"}}',
    '[Tea]: Hot, wet\n[Milk]: Cold, wet',
    'Tea,please\n  + Hot,wet\n  - Dear,bitter',
    'Tea is good, they say.\n\nCoffee is better, we say.',
    'Person, concept, result\n  + All three matter.',
    'concepts:\n  - are vague\n  + help us think',
    '===\ntitle: Tea\nconcepts:\n  - id: a\n===\n\n[A]: a',
    'Discussion Title: Tea,milk\n\n1. Tea,please\n1.1. Pro: Hot,wet',
    '',
  ])('%j', (text) => {
    expect(readLearningFile(text)).toBeUndefined();
    expect(readLearningFile(text, { prerequisiteColumn: 'FIRST' })).toBeUndefined();
  });

  it('if it is prose without full stops', () => {
    expect(readLearningFile('Tea is good, they say\nCoffee is better, we say')).toBeUndefined();
  });

  it.each(readdirSync(SEEDS))('%s', (name) => {
    expect(readLearningFile(readFileSync(new URL(name, SEEDS), 'utf8'))).toBeUndefined();
  });
});

it.each([
  [
    '\uFEFFid,kind,title,text,stance,toId\r\na,BELIEF,,Tea,,\r\n',
    'Line 1: This is the CSV export of a debate',
  ],
  ['name,age\nAnn,31\nBo,40\n', 'Line 1: This markbook has no column of marks on a topic.'],
  ['date,from,to,amount\n2024-01-01,Ann,Bo,3\n', 'is neither a markbook, an edge list nor events'],
  ['id,name\nknots,Knots\n', 'is neither a markbook, an edge list nor events'],
  ['```yaml\nconcepts:\n  - id: a\n```', 'Line 1: Remove the code fence'],
  ['from,to,stance\na,b,SUPPORTS\n', 'is neither a markbook, an edge list nor events'],
])('the foreign file %j is refused', (text, message) => {
  expect(() => readLearningFile(text, { prerequisiteColumn: 'FIRST' })).toThrow(message);
});

it.each(SAMPLES)('the reader of debates sends %s to import: %j', async (contents, text) => {
  await expect(readDraft(text)).rejects.toThrow(`${contents}, not a debate. Use "reasongraph import".`);
});

it('a damaged file is read or refused, and never crashes a reader', () => {
  const pieces = [
    ...'"\n\t,;:{}[]*&#-0 \\\uD800',
    'null',
    '__proto__',
    '<<: ',
    '? ',
    '!!set ',
    '!!binary ',
    '1e999',
  ];
  let seed = 5;
  const below = (bound: number): number => (seed = (seed * 48_271) % 2_147_483_647) % bound;
  for (let round = 0; round < 2000; round++) {
    let text = SAMPLES[round % SAMPLES.length]?.[1] ?? '';
    for (let edits = 1 + below(3); edits > 0; edits--) {
      const at = below(text.length + 1);
      const rest = below(10) === 0 ? '' : text.slice(at + below(4));
      text = `${text.slice(0, at)}${pieces[below(pieces.length)]}${rest}`;
    }
    try {
      readLearningFile(text, { prerequisiteColumn: 'FIRST' });
    } catch (error) {
      expect(error, JSON.stringify(text)).toBeInstanceOf(PublicError);
    }
  }
}, 30_000);
