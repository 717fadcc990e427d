import { describe, expect, it } from 'vitest';
import { readConcepts } from '../../src/library/index.js';
import { caseOf } from '../support/cases.js';

const lines = (...rows) => `${rows.join('\n')}\n`;
const FIRST = { prerequisiteColumn: 'FIRST' };

function read(content, options) {
  const { concepts, links, notes } = readConcepts(content, options);
  const names = new Map(concepts.map(({ id, name }) => [id, name]));
  const nameOf = (id) => names.get(id) ?? id;
  return {
    concepts: [...new Set([...names.keys(), ...links.flatMap(({ fromId, toId }) => [fromId, toId])])]
      .map(nameOf)
      .sort(),
    links: links.map(({ fromId, toId }) => `${nameOf(fromId)}>${nameOf(toId)}`),
    notes: notes.join('\n'),
  };
}

describe('pairs that are labelled', () => {
  const pairs = caseOf('zero-label.csv');

  it.each([
    pairs,
    `prerequisite,concept,label\n${pairs}`,
    `concept A,concept B,is_prerequisite\n${pairs}`,
    `source,target,prerequisite\n${pairs}`,
    pairs.replaceAll(',1', ',1.0e+00').replaceAll(',0', ',0.0e+00'),
    pairs.replaceAll(',1', ',true').replaceAll(',0', ',FALSE'),
  ])('are links only where the label says so: %j', (content) => {
    expect(read(content, FIRST)).toMatchObject({
      links: ['whisking>meringue'],
      notes: expect.stringContaining('skipped as no link: 2.'),
    });
    expect(readConcepts(content, FIRST).links[0].inferenceStrength).toBe(0.4);
  });

  it('are told from strengths, and from a column that means something else', () => {
    expect(
      readConcepts('a,b,0\nb,c,0.5\n', FIRST).links.map(({ inferenceStrength }) => inferenceStrength),
    ).toEqual([0, 0.5]);
    expect(read(`prerequisite,concept,optional\n${pairs}`)).toMatchObject({
      links: { length: 3 },
      notes: expect.stringContaining('call its column "label"'),
    });
  });
});

describe('a cell of prerequisites', () => {
  it('is split where the file names each part', () => {
    expect(read(caseOf('several-in-a-cell.csv'))).toMatchObject({
      concepts: { length: 5 },
      links: ['chopping>soup', 'stock>soup', 'boiling>stock', 'grip>chopping'],
    });
    const file = lines(
      'topic,requires',
      'a,',
      'b,',
      'Supply and demand,',
      'x,a; B',
      'y,"a, b, and Supply and demand"',
    );
    expect(read(file).links).toEqual(['a>x', 'b>x', 'a>y', 'b>y', 'Supply and demand>y']);
    expect(read(lines('topic,unlocks', 'a,b and c', 'b,', 'c,')).links).toEqual(['a>b', 'a>c']);
    expect(read(lines('topic,Prerequisite 1,Prerequisite 2', 'x,a,b', 'y,a,')).links).toEqual([
      'a>x',
      'b>x',
      'a>y',
    ]);
  });

  it.each([
    ['a part is named nowhere else', ['Supply,', 'Prices,Supply and demand']],
    ['the whole is a topic', ['Supply,', 'demand,', 'Supply and demand,', 'Prices,Supply and demand']],
  ])('stays one if %s', (_, rows) => {
    expect(read(lines('topic,requires', ...rows))).toMatchObject({
      links: ['Supply and demand>Prices'],
      notes: expect.stringContaining('kept as one (Supply and demand)'),
    });
  });

  it('is refused if it offers alternatives, unless that is a topic', () => {
    const file = lines('topic,requires', 'soup,boiling or steaming', 'stew,soup', 'pie,"soup, or stew"');
    expect(() => read(file)).toThrow(/^Line 2: "boiling or steaming" offers alternatives.*\nLine 4: /);
    expect(read(lines('topic,requires', 'Fight or flight,', 'Stress,Fight or flight')).links).toHaveLength(1);
  });

  it.each(['None', 'N/A', '-', 'none.', ''])('may say that there is none, by %j', (none) => {
    const { concepts, links } = read(caseOf('placeholder-prerequisite.csv').replaceAll('None', none));
    expect([concepts, links]).toEqual([['casting on', 'purling', 'winding'], ['casting on>purling']]);
    expect(read(lines('topic,requires', 'None,types', 'Optional,None')).links).toEqual([
      'types>None',
      'None>Optional',
    ]);
  });

  it('may give an id or a name', () => {
    const expected = {
      concepts: ['digging', 'sowing', 'thinning'],
      links: ['digging>sowing', 'sowing>thinning'],
    };
    const file = caseOf('id-and-name.csv');
    for (const content of [
      file,
      file.replace('thinning,2', 'thinning,sowing'),
      file.replace('id,name', 'Topic ID,Topic'),
    ])
      expect(read(content)).toMatchObject(expected);
    // Numbers that nothing refers to only count the rows.
    expect(readConcepts(lines('id,topic,requires', '1,sowing,digging')).links).toMatchObject([
      { fromId: 'digging', toId: 'sowing' },
    ]);
    expect(read(`${file}4,picking,"1, 3"\n`).links.slice(2)).toEqual(['digging>picking', 'thinning>picking']);
    expect(() => read(`${file}4,picking,9\n`)).toThrow('Line 5: "9" is the id of no row.');
  });
});

it('a note names concepts that differ only in case', () => {
  expect(read(caseOf('case-twins.csv'))).toMatchObject({
    concepts: { length: 4 },
    notes: expect.stringContaining('(Sanding and sanding)'),
  });
});

it('a note names the members of a cycle', () => {
  const [, names] = /in a cycle, kept \((.*)\)/.exec(
    read(`${caseOf('cycle-unnamed.csv')}spelling,essays\n`).notes,
  );
  expect(names.split(', ').sort()).toEqual(['reading', 'spelling', 'writing']);
});

it('a last row of totals is no concept, but a topic may be called Total', () => {
  const list = lines('topic,requires,strength', 'sums,counting,０．５');
  expect(read(`${list}Total,,0.5\n`)).toEqual({
    concepts: ['counting', 'sums'],
    links: ['counting>sums'],
    notes: 'Rows of totals skipped: 1.',
  });
  expect(read(`${list}Total,sums,\n`).links).toEqual(['counting>sums', 'sums>Total']);
});

it.each(['#,Topic,Requires', 'Ref,Topic,Requires', 'Lesson,Topic,Requires', 'code,title,prerequisites'])(
  'under %j, the numbers are ids',
  (header) => {
    expect(read(lines(header, '1,digging,#N/A', '2,sowing,1')).links).toEqual(['digging>sowing']);
    expect(() => read(lines(header, '1,digging,', '2,sowing,1', '3,thinning,1 2'))).toThrow(
      'Line 4: "1 2" is the id of no row',
    );
  },
);
