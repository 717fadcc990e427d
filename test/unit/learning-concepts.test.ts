import { describe, expect, it } from 'vitest';
import { LIMITS } from '../../src/common/limits.js';
import { readLearningFile } from '../../src/formats/learning/detect.js';
import type { ReadingHints } from '../../src/formats/learning/learning-file.js';

function read(text: string, hints?: ReadingHints): unknown {
  const file = readLearningFile(text, hints);
  if (file?.kind !== 'concepts') return file;
  const [concepts, links, bundles] = [file.concepts, file.links, file.bundles].map((entries) =>
    entries.map(({ value, line }) => ({ ...value, line: line() })),
  );
  return { ...file, concepts, links, bundles };
}

function link(line: number, fromId: string, toId: string, inferenceStrength = 0.4, type = 'PREREQUISITE_OF') {
  return { fromId, toId, type, inferenceStrength, line };
}

const NOTHING = { kind: 'concepts', concepts: [], links: [], bundles: [], linksOnly: false, notes: [] };
const EDGE_LIST = { ...NOTHING, format: 'edge-list', linksOnly: true };

describe('a domain pack', () => {
  const pack = {
    ...NOTHING,
    format: 'domain-pack',
    concepts: [
      { id: 'knots', name: 'Knots', description: 'Bends and hitches', line: 3 },
      { id: '7', name: '7', line: 4 },
    ],
    links: [link(6, 'knots', '7', 0.7, 'COMPONENT_OF'), link(7, '7', 'knots', 0.5)],
    bundles: [
      {
        name: 'crew',
        required: [{ conceptId: 'knots', minLevel: 'VERIFIED', minConfidence: 0.6 }],
        line: 10,
      },
    ],
    notes: ['Links from a concept to itself skipped: 1.'],
  };

  it('is read from JSON', () => {
    const text = `\uFEFF{"id": "sailing", "format": "other",
      "concepts": [
        {"id": "knots", "name": "Knots", "description": "Bends and hitches", "colour": "red"},
        {"id": 7, "description": ""}],
      "edges": [
        {"from": "knots", "to": 7, "type": "Component_Of"},
        {"from": 7, "to": "knots", "type": "prerequisite", "inferenceStrength": 0.5},
        {"from": 7, "to": 7}],
      "bundles": {
        "crew": {"required": [{"concept": "knots", "minLevel": "verified", "minConfidence": 0.6}]}}}`;
    expect(read(text)).toStrictEqual(pack);
  });

  it('is read from YAML', () => {
    const text = [
      'id: sailing',
      'concepts:',
      '  - {id: &k knots, name: Knots, description: Bends and hitches}',
      '\u00A0\u00A0- id: 7',
      'relationships:',
      '  - {from: *k, to: 7, type: COMPONENT_OF}',
      '  - &back {from: 7, to: knots, inference_strength: 0.5}',
      '  - {<<: *back, to: 7}',
      'bundles:',
      '  crew:',
      '    required: [{concept: knots, min_level: Verified, min_confidence: 0.6}]',
    ];
    expect(read(text.join('\r\n'))).toStrictEqual(pack);
  });

  it('keeps YAML ids as they are written', () => {
    expect(read('concepts:\n- id: 1.10\n- id: 007\n- no\n')).toMatchObject({
      concepts: [{ id: '1.10' }, { id: '007' }, { id: 'no' }],
    });
  });

  it('bounds what aliases expand to', () => {
    const levels = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`);
    const text = ['a0: &a0 [x]', ...levels, 'concepts:', '- id: *a12'].join('\n');
    expect(() => read(text)).toThrow('its aliases repeat too much');
  });

  it.each([
    ['{"concepts": [\n{"id": "a"},\n{"id": "b', 'Line 3: The file is not valid JSON: it ends early'],
    ['{"concepts": [\n{"name": "A"}]}', 'Line 2: concepts[0].id must be text, but is missing.'],
    ['{"concepts": 3}', 'Line 1: concepts must be a list, but is 3.'],
    ['{"concepts": []}', 'The file holds no concepts and no links.'],
    [
      'concepts:\n- id: a\n- id: a\n  name: A',
      'Line 3: The concept "a" is there twice, and differs from line 2.',
    ],
    ['concepts:\n- id: a\n  name: A: B', 'Line 3: The file is not valid YAML'],
    [
      'concepts:\n- id: a\nconcepts:\n- id: b',
      'Line 3: The file is not valid YAML: the key "concepts" is there twice',
    ],
    ['concepts: &c\n- id: *c', 'Line 2: The file is not valid YAML: the alias *c has no anchor before it.'],
    ['edges:\n- from: a\n  to: b\n  type: likes', 'Line 4: edges[0].type must be one of PREREQUISITE_OF,'],
    [
      'edges:\n- {from: a, to: b, strength: 4}',
      'Line 2: edges[0].strength must be a number from 0 to 1, but is 4.',
    ],
    ['bundles:\n  b:\n    required: [{concept: a}]', 'Line 3: bundles.b.required[0].minLevel must be one of'],
  ])('%j is refused', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });
});

describe("Marble's files", () => {
  it('give topics', () => {
    expect(read('{"version": "v1", "topics": [\n{"id": "t1", "name": "Tides", "type": "X"}]}')).toStrictEqual(
      {
        ...NOTHING,
        format: 'marble-topics',
        concepts: [{ id: 't1', name: 'Tides', line: 2 }],
      },
    );
  });

  it('give dependencies', () => {
    const text = `{"dependencies": [
      {"topicId": "t2", "prerequisiteId": "t1", "strength": "hard"},
      {"topicId": "t3", "prerequisiteId": "t1", "strength": "soft"}]}`;
    expect(read(text)).toStrictEqual({
      ...EDGE_LIST,
      format: 'marble-dependencies',
      links: [link(2, 't1', 't2'), link(3, 't1', 't3', 0.2)],
    });
  });
});

describe('an edge list', () => {
  it.each([
    'prerequisite,concept\nknots,rigging',
    'Topic;Depends on\r\nrigging;knots\r\n',
    'Source\tTarget\t\t\nknots\trigging\t\t',
    'to, from\n"rigging", "knots"',
    'concept,prerequisite of\nknots,rigging',
  ])('takes its direction from the header of %j', (text) => {
    expect(read(text)).toStrictEqual({ ...EDGE_LIST, links: [link(2, 'knots', 'rigging')] });
  });

  it('reads types and strengths, and counts what it skips', () => {
    const text = 'Sailing\n\nfrom;to;type;strength;note\na;b;related to;0,3;x\n;;;;\nb;c;;\nb;c\nc;c\n';
    expect(read(text)).toStrictEqual({
      ...EDGE_LIST,
      links: [link(4, 'a', 'b', 0.3, 'RELATED_TO'), link(6, 'b', 'c')],
      notes: [
        'Lines of titles and comments skipped: 1.',
        'Columns ignored (note): 1.',
        'Repeated links skipped: 1.',
        'Links from a concept to itself skipped: 1.',
      ],
    });
  });

  it('needs to be told the direction if it has no header', () => {
    const text = 'rigging,"knots, simple"\nsailing,rigging\n';
    expect(() => read(text)).toThrow(
      'Line 1: No header says which column is the prerequisite. The first row is "rigging", "knots, simple". ' +
        'Give --prerequisite-column first|second, or the argument prerequisiteColumn.',
    );
    expect(read(text, { prerequisiteColumn: 'SECOND' })).toStrictEqual({
      ...EDGE_LIST,
      links: [link(1, 'knots, simple', 'rigging'), link(2, 'rigging', 'sailing')],
      notes: ['Cells that may list several concepts, kept as one (knots, simple): 1.'],
    });
  });

  it('skips a header that tells no direction', () => {
    expect(read('Concept A,Concept B\na,b', { prerequisiteColumn: 'FIRST' })).toStrictEqual({
      ...EDGE_LIST,
      links: [link(2, 'a', 'b')],
    });
  });

  it.each([
    ['from,to\na,b\nc\n', 'Line 3: concept must be text, but is missing.'],
    ['from,to\na,b\n\n"c,d\ne,f', 'Line 4: A quotation mark in this row is not closed.'],
    ['from,to\n"a,b\nc,d\n"e",f\n', 'Line 2: A quotation mark in this row is not closed.'],
    ['from,to,strength\na,b,0,5', 'Line 2: This row has 4 cells, but the header has 3.'],
    ['concept,prerequisites\nc,a; b', 'Line 2: "a; b" lists several prerequisites, but'],
  ])('%j is refused', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });

  it('is bounded', () => {
    const text = `from,to\n${'a,b\n'.repeat(LIMITS.importStatements + 1)}`;
    expect(() => read(text)).toThrow('over the limit importStatements');
  }, 30_000);
});
