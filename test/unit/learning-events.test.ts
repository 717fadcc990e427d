import { describe, expect, it } from 'vitest';
import { readLearningFile } from '../../src/formats/learning/detect.js';
import type { ReadingHints } from '../../src/formats/learning/learning-file.js';

function read(text: string, hints?: ReadingHints) {
  const file = readLearningFile(text, hints);
  if (file?.kind !== 'events') throw new Error('These are not events.');
  const [verifications = [], claims = []] = [file.verifications, file.claims].map((entries) =>
    entries.map(({ value, line }) => ({ ...value, line: line() })),
  );
  return { ...file, verifications, claims };
}

function dates(written: string[], hints?: ReadingHints): unknown[] {
  const text = `person;concept;confidence;date\n${written.map((date) => `ann;knots;1;${date}\n`).join('')}`;
  return read(text, hints).claims.map(({ timestamp }) => timestamp?.toISOString());
}

const HEADER = 'personId,conceptId,modality,result\n';
const EVENTS = { kind: 'events', format: 'events', verifications: [], claims: [], notes: [] };
const RECALL = { personId: 'ann', conceptId: 'knots', modality: 'GRILL_RECALL', result: 'PARTIAL' };

describe('events', () => {
  const first = JSON.stringify({
    ...RECALL,
    id: 1,
    modality: 'grill:recall',
    timestamp: '2024-05-31T09:00Z',
  });
  const second = '{"person_id": 12, "concept_id": "knots", "self_reported_confidence": 0.8}';

  it.each([
    ['a list', `[${first},\n${second}]`],
    ['an object', `{"events": [${first},\n${second}]}`],
    ['JSON Lines', `\uFEFF${first}\r\n${second}\r\n\r\n`],
  ])('are read from %s', (_name, text) => {
    expect(read(text)).toStrictEqual({
      ...EVENTS,
      verifications: [{ ...RECALL, id: '1', timestamp: new Date('2024-05-31T09:00Z'), line: 1 }],
      claims: [{ personId: '12', conceptId: 'knots', confidence: 0.8, line: 2 }],
    });
  });

  it('are read as a spreadsheet saves them', () => {
    const text = [
      '\uFEFFsep=;',
      'Spring term, class 4;;;;;;;;;',
      ';;;;;;;;;',
      'TYPE;Person ID;concept_id;Modality;Result;Context;Self-reported confidence;Room;;',
      'Verification;ann\u00A0;knots;Grill:Recall;Partial;"Slow;\r\n- but ""sure""";;B2;;',
      ';;;;;;;;;',
      'Claim;bo;knots;;;;0,57;;;',
      ';bo;knots;;;;57\u00A0%;;;',
    ];
    const claim = { personId: 'bo', conceptId: 'knots', confidence: 0.57 };
    expect(read(text.join('\r\n'))).toStrictEqual({
      ...EVENTS,
      verifications: [{ ...RECALL, context: 'Slow;\n- but "sure"', line: 5 }],
      claims: [
        { ...claim, line: 8 },
        { ...claim, line: 9 },
      ],
      notes: [
        'Lines of titles and comments skipped: 1.',
        'Columns ignored (Room): 1.',
        'Repeated events kept: 1.',
      ],
    });
  });

  it('keep empty cells, stray quotes and a separate time in TSV', () => {
    const text =
      'id\tperson\tconcept\tmodality\tresult\tsource\tcontext\tdate\ttime\n' +
      '\t"ann"\tknots\tGRILL_RECALL\tpartial\t\ta 5" rope\t2024-05-31\t9:30\n';
    expect(read(text)).toStrictEqual({
      ...EVENTS,
      verifications: [{ ...RECALL, context: 'a 5" rope', timestamp: new Date('2024-05-31T09:30Z'), line: 2 }],
      notes: ['Times without a zone read as UTC: 1.'],
    });
  });

  it.each([
    [`${HEADER}a,k,quiz,failed`, /^Line 2: modality must be one of GRILL_RECALL, .*, but is "quiz"\.$/],
    [`${HEADER}a,k,grill recall,ok`, 'Line 2: result: "ok" is not a mark.'],
    [
      `${HEADER}a,k,grill recall,failed\na,k,gri`,
      'Line 3: This row has 3 of 4 cells. The file may be cut short.',
    ],
    ['person,concept,confidence\na,k,', 'Line 2: selfReportedConfidence must be a number'],
    [HEADER, 'The file holds no events.'],
    [
      'person,concept,confidence,Confidence\n',
      'Line 1: The header has the column selfReportedConfidence twice.',
    ],
    [
      'person,concept,confidence\na,k,80',
      'Line 2: selfReportedConfidence must be a number from 0 to 1, but is 80.',
    ],
    [
      `id,${HEADER}1,a,k,grill recall,failed\n1,b,k,grill recall,failed`,
      'Line 3: The id "1" belongs to another',
    ],
    [`${first}\n\n${second.slice(0, 30)}`, 'Line 3: This line is not valid JSON: it ends early'],
    [`[${first},\n3]`, 'Line 2: [1] must be an object, but is 3.'],
  ])('%j is refused', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });
});

describe('dates', () => {
  it.each([
    ['2024-05-31', '2024-05-31T00:00:00.000Z'],
    ['2024-05-31 09:05', '2024-05-31T09:05:00.000Z'],
    ['2024-05-31T09:05:01.25+02:00', '2024-05-31T07:05:01.250Z'],
    ['2024/5/3 09:05:00 -0330', '2024-05-03T12:35:00.000Z'],
    ['31.05.2024 21:05', '2024-05-31T21:05:00.000Z'],
    ['5/31/24 12:05 AM', '2024-05-31T00:05:00.000Z'],
    ['5-31-2024, 12:05:09 p.m.', '2024-05-31T12:05:09.000Z'],
    ['4/4/2024', '2024-04-04T00:00:00.000Z'],
    ['3-May-24', '2024-05-03T00:00:00.000Z'],
    ['September 3rd, 2024 at 9 PM', '2024-09-03T21:00:00.000Z'],
    ['Fri, 31 May 2024 09:00:00 GMT', '2024-05-31T09:00:00.000Z'],
    ['1717146000000', '2024-05-31T09:00:00.000Z'],
  ])('%s is %s', (written, instant) => {
    expect(dates([written])).toEqual([instant]);
  });

  it('take their order from another date, or from the option', () => {
    expect(dates(['01/02/2024', '13/02/2024'])[0]).toBe('2024-02-01T00:00:00.000Z');
    expect(dates(['01/02/2024', '02/13/2024'])[0]).toBe('2024-01-02T00:00:00.000Z');
    expect(dates(['01/02/2024'], { dateOrder: 'MONTH_FIRST' })).toEqual(['2024-01-02T00:00:00.000Z']);
    expect(() => dates(['13/02/2024'], { dateOrder: 'MONTH_FIRST' })).toThrow(
      'Line 2: timestamp "13/02/2024" is day-first, but the date order given is month-first.',
    );
  });

  it.each([
    [
      ['2024-01-13', '01/02/2024'],
      /^Line 3: .*"01\/02\/2024".*--date-order day-first\|month-first.*dateOrder/,
    ],
    [['13/02/2024', '02/13/2024'], 'is month-first, but "13/02/2024" on line 2 is day-first.'],
    [['2023-02-29'], 'does not exist'],
    [['31/04/2024'], 'does not exist'],
    [['2024-05-31 13:00 PM'], 'does not exist'],
    [['24-05-03'], 'must be a date such as'],
    [['45443'], 'must be a date such as'],
    [['2024-05-31 09:00 CST'], 'has the zone CST, which is unknown or names several'],
  ])('%j are refused', (written, message) => {
    expect(() => dates(written)).toThrow(message);
  });
});
