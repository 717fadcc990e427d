import { zipSync } from 'fflate';
import { writeXlsx } from 'hucre/xlsx';
import { describe, expect, it } from 'vitest';
import { readConcepts, readEvents, ReasongraphError } from '../../src/library/index.js';
import { caseOf, errorOf } from '../support/cases.js';

const lines = (...rows) => `${rows.join('\n')}\n`;
const SIGNS = { DEMONSTRATED: '+', PARTIAL: '~', FAILED: '-' };
/** Each result as "pupil +topic", with ~ for partial and - for failed. */
const resultsOf = (content, options) =>
  readEvents(content, options).verifications.map(
    ({ personId, conceptId, result }) => `${personId} ${SIGNS[result]}${conceptId}`,
  );
const notesOf = (content, options) => readEvents(content, options).notes.join('\n');
const datesOf = (content, options) =>
  readEvents(content, options).verifications.map(({ timestamp }) => timestamp?.toISOString().slice(0, 16));
const refusalOf = (content, options) => errorOf(() => readEvents(content, options)).message;

describe('a mark', () => {
  const resultOf = (mark, options) =>
    resultsOf(lines('Pupil;Maps;Other', `ann;${mark};pass`), options).slice(0, -1)[0]?.[4];

  it.each([
    [
      '+',
      [
        '70%',
        '100 %',
        '7/10',
        '3,5 / 5',
        '14 out of 20',
        'Pass',
        'PASSED',
        'P',
        'yes',
        '✓',
        'Complete',
        'demonstrated',
      ],
    ],
    ['~', ['69.9%', '35%', '3.5/10', 'Partial', 'working towards']],
    ['-', ['34,9%', '0%', '0/10', 'Fail', 'F', 'no', '✗', 'Not yet', 'incomplete']],
    [undefined, ['', '-', '—', 'abs', 'Absent', 'EX', 'excused', 'n/a', '#N/A']],
  ])('is %s: %j', (sign, marks) =>
    expect(marks.map((mark) => resultOf(mark))).toEqual(marks.map(() => sign)),
  );

  it('goes by the pass mark, the maximum and the modality that are given', () => {
    expect(['50%', '25%', '24%'].map((mark) => resultOf(mark, { passMark: 50 }))).toEqual(['+', '~', '-']);
    expect(['14', '7', '6', '9/10'].map((mark) => resultOf(mark, { outOf: 20 }))).toEqual([
      '+',
      '~',
      '-',
      '+',
    ]);
    const modalityOf = (options) => readEvents(caseOf('markbook.csv'), options).verifications[0].modality;
    expect([modalityOf(), modalityOf({ modality: 'write:teaching' })]).toEqual([
      'GRILL_RECALL',
      'WRITE_TEACHING',
    ]);
    expect(refusalOf(caseOf('markbook.csv'), { passMark: 0.7 })).toBe(
      'passMark must be a percentage above 1, such as 70.',
    );
  });

  it.each([
    ['7', 'has no maximum.*--out-of'],
    ['11/10', 'is above its maximum of 10'],
    ['B+', 'is a letter grade'],
    ['09-Oct', 'is a date'],
    ['10/09/2024', 'is a date'],
    ['9/0', 'is out of 0'],
  ])('%s is refused with its cause', (mark, cause) => {
    expect(refusalOf(lines('Pupil,Maps,Other', `ann,${mark},pass`))).toMatch(
      new RegExp(`^Line 2: Maps: ".*" ${cause}`),
    );
  });

  it('that is wrong is named with all the others, up to 20', () => {
    const sheet = (count) =>
      lines('Pupil,Maps', 'ann,90%', ...Array.from({ length: count }, (_, n) => `p${n},good`));
    expect(refusalOf(sheet(3)).match(/^Line \d+/gm)).toEqual(['Line 3', 'Line 4', 'Line 5']);
    expect(refusalOf(sheet(500)).split('\n').slice(19)).toEqual([
      expect.stringMatching(/^Line 22/),
      'There are more.',
    ]);
  });
});

describe('a markbook', () => {
  it('may stand under a title, with blanks and absences', () => {
    const file = caseOf('markbook.csv');
    expect(resultsOf(file)).toEqual([
      'Pupil One +Division',
      'Pupil One ~Fractions',
      'Pupil Two -Division',
      'Pupil Two +Long division',
    ]);
    expect(notesOf(file)).toMatch(/Blanks skipped: 1\.\nAbsences skipped \(abs\): 1\./);
  });

  it("may be Canvas's", () => {
    const file = caseOf('gradebook.csv');
    expect(resultsOf(file)).toEqual(['One, Pupil +maps', 'One, Pupil -rivers', 'Two, Pupil +maps']);
    expect(notesOf(file)).toMatch(
      /\(ID, SIS User ID, SIS Login ID, Section\)[^]*Totals skipped \(Current Score\)[^]*\(EX\)/,
    );
    const more = lines(
      'Student,ID,SIS User ID,Section,Essay (7),Survey (8),Quizzes Current Score,Quizzes Unposted Final Score,Final Grade',
      ',,,,Manual Posting,,,,',
      '    Points Possible,,,,10,0,(read only),(read only),(read only)',
      '"Lee, Max",1,a,7A,11,0,90,90,A',
      '"Student, Test",2,,7A,10,,,,',
    );
    expect(resultsOf(more)).toEqual(['Lee, Max +Essay']);
  });

  it("may be Moodle's", () => {
    const header = '"First name",Surname,"ID number",Institution,Department,"Email address"';
    const file = lines(
      `${header},"Quiz: Tides (Real)","Quiz: Tides (Percentage)","Quiz: Tides (Letter)","Assignment: Maps (Real)","Course total (Real)","Last downloaded from this course"`,
      'Ann,Lee,7,,,ann@example.org,9.00,"90.00 %",A,8.00,17.00,1700000000',
      'Bo,Kim,8,,,bo@example.org,-,-,-,19.00,19.00,1700000000',
    );
    expect(refusalOf(file)).toMatch(/^Line 2: Maps: "8.00" has no maximum[^\n]*$/);
    expect(resultsOf(file, { outOf: 20 })).toEqual(['Ann Lee +Tides', 'Ann Lee ~Maps', 'Bo Kim +Maps']);
    expect(datesOf(file, { outOf: 20 })[0]).toBeUndefined();
  });

  it("may be Google Forms'", () => {
    const file = lines(
      '"Timestamp","Username","Total score","Name","Name [Score]","Name [Feedback]","Tides","Tides [Score]","Tides [Feedback]"',
      '"2023/03/06 9:20:00 AM EST","ann@example.org","1.00 / 2","Ann","-- / 0","","56","0.00 / 1",""',
      '"2023/03/07 9:20:00 AM GMT+1","ann@example.org","2.00 / 2","Ann","-- / 0","","12","1.00 / 1",""',
    );
    expect([resultsOf(file), datesOf(file)]).toEqual([
      ['Ann -Tides', 'Ann +Tides'],
      ['2023-03-06T14:20', '2023-03-07T08:20'],
    ]);
    const unnamed = lines(
      'Timestamp,Email Address,Score,What is 7 x 8?',
      '3/16/2023 9:20:00,ann@example.org,7 / 10,56',
    );
    expect(refusalOf(unnamed, { outOf: 100 })).toMatch(
      /no column of marks on a topic.*Totals skipped \(Score\)/,
    );
  });

  it.each([
    ['Pupil,Maps /20', 'ann,14'],
    ['Pupil,Maps (out of 20)', 'ann,14'],
    ['Pupil,Maps (20 marks)', 'ann,14'],
    ['Pupil,Maps (20)', 'ann,14'],
    ['Pupil,Maps (%)', 'ann,70'],
    ['Pupil,Maps', 'Out of,20', 'ann,14'],
    ['Pupil,Maps', 'Max,20', 'ann,14'],
    ['Pupil,Maps', 'ann,14', 'Max marks,20'],
    ['Pupil,Maps /20', 'ann,14', 'Average,14', 'Max,14', 'Min,14'],
    [
      'No.,Name,Form,Gender,Maps,Attendance,Comments,Total,Average',
      '1,ann,7A,F,70%,95%,Works hard,70,70%',
      ',Class average,,,70%,,,,',
    ],
    [',Maps', 'ann,70%'],
    ['Kid,Maps', 'ann,pass'],
  ])('has one result in %j', (...rows) => expect(resultsOf(lines(...rows))).toEqual(['ann +Maps']));

  it('keeps a pupil called Max, and topics that sound like something else', () => {
    const file = lines(
      'Pupil,Averages,Total internal reflection,Time,The war (1861),Requirements',
      'Max,9/10,2/10,5/10,80%,1/2',
      'Min,pass,,,,',
    );
    expect(resultsOf(file)).toEqual([
      'Max +Averages',
      'Max -Total internal reflection',
      'Max ~Time',
      'Max +The war (1861)',
      'Max ~Requirements',
      'Min +Averages',
    ]);
  });

  it('takes its dates from a column, a row or its headers', () => {
    for (const rows of [
      ['Pupil,Test date,Date of birth,Maps', 'ann,6 March 2023,2010-01-01,pass'],
      ['Pupil,Maps', 'Date,2023-03-06', 'ann,pass'],
      ['Pupil,Maps (2023-03-06)', 'ann,pass'],
    ])
      expect([resultsOf(lines(...rows)), datesOf(lines(...rows))]).toEqual([
        ['ann +Maps'],
        ['2023-03-06T00:00'],
      ]);
  });

  it.each([
    [['Pupil,Maps', 'ann,pass', 'ann,fail'], /^Line 3: "ann" is on line 2 too/],
    [['Pupil,Maps', 'ann,pass', ',fail'], /^Line 3: This row names no pupil/],
    [['Pupil,Maps,', 'ann,pass,90%'], /^Line 1: Column 3 holds marks/],
    [['Topic,Ann,Bo', 'Maps,90%,50%'], /^Line 1: This markbook has a row for each topic/],
    [['p1,pass', 'p2,fail'], /^Line 1: These are marks, but they have no header/],
    [['Pupil,Conduct', 'p1,good', 'p2,good'], /^Line 1: This markbook has no column of marks/],
  ])('is refused as %j', (rows, message) => expect(refusalOf(lines(...rows))).toMatch(message));

  it('is never taken for links, even when told where the prerequisite is', () => {
    const file = caseOf('marks-as-links.csv');
    expect(resultsOf(file)).toEqual(['p1 +Tables test', 'p2 -Tables test', 'p3 +Tables test']);
    for (const content of [file, file.replace('Pupil', 'Who')])
      expect(() => readConcepts(content, { prerequisiteColumn: 'FIRST' })).toThrow('not a file of concepts');
    expect(readConcepts('Pupil,Eye\nRetina,Eye\n', { prerequisiteColumn: 'FIRST' }).links).toHaveLength(2);
  });

  it('names pupils whose names differ only in case', () => {
    expect(notesOf(lines('Pupil,Maps', 'Ann Lee,pass', 'ann lee,fail'))).toContain(
      'kept apart (Ann Lee and ann lee)',
    );
  });
});

describe('what is not a pupil or a topic', () => {
  // A maximum that was missed would fail both marks.
  const outOf = 100;
  const BOTH = ['ann +Maps', 'ann -Tides'];

  it.each(['Points', 'Total possible', 'Highest possible score', 'Marks out of', 'Max pts', 'Max. Punkte'])(
    'takes the maxima from a row "%s"',
    (label) =>
      expect(resultsOf(lines('Pupil,Maps,Tides', `${label},10 pts,20`, 'ann,9,2'), { outOf })).toEqual(BOTH),
  );

  it('takes maxima and dates from above the header, but not the date of the sheet', () => {
    const sheet = ['Pupil,Maps,Tides', 'ann,9,2'];
    const dated = lines('Year 8', 'Date,2024-03-01,2024-04-01', 'Out of,10,20', ...sheet);
    expect(resultsOf(dated, { outOf })).toEqual(BOTH);
    expect(datesOf(dated)).toEqual(['2024-03-01T00:00', '2024-04-01T00:00']);
    expect(datesOf(lines('Date,2024-03-01', ...sheet), { outOf })).toEqual([undefined, undefined]);
  });

  it.each(['Maps - 10 marks', 'Maps 10 pts', 'Maps max 10', 'Maps out of 10 marks'])(
    'reads the header "%s"',
    (header) => expect(resultsOf(lines(`Pupil,${header}`, 'ann,9'), { outOf })).toEqual(['ann +Maps']),
  );

  it('takes one maximum above the header for that of every column', () =>
    expect(resultsOf(lines('Max marks,50', 'Pupil,Tides,Maps', 'ann,5,45'), { outOf })).toEqual(
      BOTH.toReversed(),
    ));

  it('leaves other numbers in the name of a topic', () =>
    expect(resultsOf(lines('Pupil,Essay (20%),Plotting 2 points', 'ann,90,2'), { outOf })).toEqual([
      'ann +Essay (20%)',
      'ann -Plotting 2 points',
    ]));

  it.each(['Maximum', 'Highest mark', 'Min score', 'Sum', 'Average for class', 'Durchschnitt', 'Moyenne'])(
    'skips a last row "%s"',
    (label) => expect(resultsOf(lines('Pupil,Maps /10,Tides /10', 'ann,9,2', `${label},9,2`))).toEqual(BOTH),
  );

  it.each([
    'Total (20)',
    'Average of 2',
    'Total,Percentage',
    'Gesamt',
    'Kurs gesamt (Prozentsatz)',
    'Moyenne /20',
    'S/N',
    'Reg No',
    'Class rank',
  ])('skips a column "%s"', (header) =>
    expect(
      resultsOf(lines(`Pupil,Maps,Tides,${header}`, `ann,90,2,${header.replace(/[^,]+/g, '11')}`), { outOf }),
    ).toEqual(BOTH),
  );

  it('says so where a number in brackets gives way to another maximum', () =>
    expect(notesOf(lines('Pupil,Maps (20),Tides', 'ann,18,40'), { outOf: 50 })).toMatch(
      /not read as the maximum.*Maps \(20\)/,
    ));

  it('skips a question of a form that is worth no points', () =>
    expect(
      resultsOf(lines('Name,Class,Class [Score],Maps,Maps [Score]', 'ann,7b,0.00 / 0,north,1.00 / 1')),
    ).toEqual(['ann +Maps']));

  it('points out a topic that has several columns', () =>
    expect(notesOf(lines(',Maps,Tides', 'Pupil,Test,Test', 'ann,90%,2%'))).toMatch(
      /several columns.*\(Test\)/,
    ));

  it.each([
    [['Pupil,Maps,,Tides', 'ann,9,5,2'], /Column 3 holds marks, but its header names no topic/],
    [['Pupil,Maps,,Pupil,Tides', 'ann,9,,bo,2'], /Columns 1 and 4 name different pupils/],
    [['Pupil,Maps,Max,Tides,Max', 'ann,9,10,2,20'], /"Max" holds maxima/],
    [['Pupil,Maps', 'Out of,10+2', 'ann,9'], /^Line 2: Maps: "10\+2" is not a maximum/],
    [['Pupil,Maps', 'ann,0.92', 'bo,0.5'], /no mark is above 1/],
  ])('refuses %j', (rows, cause) => expect(refusalOf(lines(...rows), { outOf })).toMatch(cause));
});

describe('a workbook', () => {
  const percent = { style: { numFmt: '0%' } };
  const marks = {
    name: '8B',
    rows: [
      ['Year 8'],
      [],
      ['Pupil', 'Date', 'Maps', 'Tides /10', 'Knots'],
      ['Zoë, "Z"', new Date('2023-03-06T09:20Z'), 0.7, 5, false],
    ],
    cells: new Map([['3,2', { value: 0.7, ...percent }]]),
  };

  it('is read as its cells show, from the first sheet that has results', async () => {
    const bytes = await writeXlsx({
      sheets: [{ name: 'Read me', rows: [['Fill in the marks.']] }, marks, { ...marks, name: '8C' }],
    });
    expect(resultsOf(bytes)).toEqual(['Zoë, "Z" +Maps', 'Zoë, "Z" ~Tides', 'Zoë, "Z" -Knots']);
    expect(datesOf(bytes)[0]).toBe('2023-03-06T09:20');
    expect(notesOf(bytes)).toMatch(/Only the sheet "8B" was read.*\(Read me, 8C\)/);
  });

  it('passes over a cover sheet and a class list, but not a sheet with a bad mark', async () => {
    const before = (rows) => writeXlsx({ sheets: [{ name: 'First', rows }, marks] });
    const cover = [
      ['Teacher', 'Ms Lee'],
      ['Room', 'B12'],
    ];
    for (const rows of [
      cover,
      [
        ['Pupil', 'ID'],
        ['Bo', 17],
      ],
    ])
      expect(notesOf(await before(rows))).toMatch(/Only the sheet "8B" was read/);
    expect(
      refusalOf(
        await before([
          ['Pupil', 'Maps'],
          ['Bo', '11/10'],
        ]),
      ),
    ).toMatch(/above its maximum/);
  });

  /** A column of marks, each in a cell with these details. */
  const column = (values, details) =>
    writeXlsx({
      sheets: [
        {
          name: 'Marks',
          rows: [['Pupil', 'Maps', 'Tides'], ...values.map((value, at) => [`p${at}`, value, 'abs'])],
          cells: new Map(values.map((value, at) => [`${at + 1},1`, { value, ...details }])),
        },
      ],
    });

  it.each([
    ['# ?/10', [0.9, 1], ['p0 +Maps', 'p1 +Maps']],
    ['# ?/?', [17.5, 1], ['p0 +Maps', 'p1 -Maps']],
    ['0"/10"', [9, 4], ['p0 +Maps', 'p1 ~Maps']],
  ])('reads marks in the format %s', async (numFmt, values, results) =>
    expect(resultsOf(await column(values, { style: { numFmt } }), { outOf: 20 })).toEqual(results),
  );

  it('does not take a formula that was never worked out for a blank', async () =>
    expect(refusalOf(await column([null], { formula: '9/10' }))).toMatch(
      /^Line 2: Maps: "=9\/10" is a formula/,
    ));

  it('has its errors by row', async () => {
    const bytes = await writeXlsx({
      sheets: [{ ...marks, rows: [...marks.rows, ['Bo', null, new Date('2024-10-09')]] }],
    });
    expect(refusalOf(bytes)).toMatch(/^Line 5: Maps: "2024-10-09" is a date/);
  });

  it('is refused if it is cut short, or unpacks to too much', async () => {
    const cut = errorOf(() => readEvents(zipSync({ 'xl/workbook.xml': new Uint8Array(9) }).subarray(0, 60)));
    expect([cut instanceof ReasongraphError, cut.message]).toEqual([
      true,
      expect.stringMatching(/^The workbook cannot be read/),
    ]);
    expect(refusalOf(zipSync({ 'xl/workbook.xml': new Uint8Array(51 * 1024 * 1024) }, { level: 1 }))).toMatch(
      /over the limit workbookBytes/,
    );
  });
});

describe('a row for each result', () => {
  it('takes the same marks, and needs no modality', () => {
    expect(
      resultsOf(
        lines('Pupil,Topic,Mark,Out of', 'ann,maps,14,20', 'ann,tides,abs,', 'bo,maps,40%', 'bo,tides,fail,'),
      ),
    ).toEqual(['ann +maps', 'bo ~maps', 'bo -tides']);
    expect(resultsOf(lines('Name,Topic,Score (%)', 'ann,maps,70'))).toEqual(['ann +maps']);
    expect(resultsOf(JSON.stringify([{ pupil: 'ann', topic: 'maps', result: 7 }]), { outOf: 10 })).toEqual([
      'ann +maps',
    ]);
  });

  it.each([
    ['6 March 2023 9:20 AM PST', '2023-03-06T17:20'],
    ['2023-07-06 09:20 CEST', '2023-07-06T07:20'],
    ['2023-07-06 09:20 (Europe/London)', '2023-07-06T08:20'],
    ['2023-01-06 09:20 Asia/Kolkata', '2023-01-06T03:50'],
  ])('reads the zone of %s', (date, expected) =>
    expect(datesOf(lines('Pupil,Topic,Result,Date', `ann,maps,pass,${date}`))).toEqual([expected]),
  );

  it.each(['IST', 'CST', 'Mars/Olympus'])('refuses the zone %s', (zone) => {
    expect(refusalOf(lines('Pupil,Topic,Result,Date', `ann,maps,pass,2023-03-06 09:20 ${zone}`))).toMatch(
      /unknown or names several\. Write its offset/,
    );
  });

  it('is dated when the work was completed', () => {
    expect(datesOf(caseOf('wrong-date.csv'))).toEqual(['2023-03-06T09:20']);
    const withDates = (headers) =>
      lines(`Pupil,Topic,Result,${headers}`, 'ann,maps,pass,2023-01-01,2023-02-02');
    for (const headers of [
      'Due date,Submitted',
      'Start date,Test date',
      'Graded on,Finished at',
      'Date of birth,Sitting',
    ])
      expect(datesOf(withDates(headers)), headers).toEqual(['2023-02-02T00:00']);
    for (const headers of ['Started,Due', 'First date,Second date', 'Completed,Submitted'])
      expect(refusalOf(withDates(headers)), headers).toMatch(/^Line 1: It is not clear whether/);
  });

  it('names all its bad rows, whatever is wrong with each', () => {
    const file = lines(
      'Pupil,Topic,Result,Date',
      'ann,maps,good,',
      'bo,maps,pass,soon',
      ',maps,pass,',
      'cy,maps,pass,',
    );
    expect(refusalOf(file).match(/^Line \d+: \w+/gm)).toEqual([
      'Line 2: result',
      'Line 3: timestamp',
      'Line 4: personId',
    ]);
  });
});

describe('a sheet that is saved or typed in another way', () => {
  it.each([
    lines('Pupil,Maps /20,Rivers /10', 'ann,1.75E+01,4E+00'),
    lines('Pupil,Maps,Rivers', ',/20,out of 10', 'ann,17.5,4'),
    lines('Pupil,Maps （20）,Rivers （10）', ',-,', 'ann,17.5,4'),
  ])('reads the same: %j', (content) => {
    expect(resultsOf(content)).toEqual(['ann +Maps', 'ann ~Rivers']);
  });

  it.each([
    [lines('Pupil,Maps', ',20', 'ann,90%'), 'Line 2: This row names no pupil.'],
    [lines('Pupil,Date,Maps', 'ann,45730,90%'), /^Line 2: .*must be a date/],
    [lines('Maps,Rivers', '55%,90%', 'abs,10%'), 'no column names the pupils'],
  ])('is refused with the cause: %j', (content, message) => {
    expect(refusalOf(content)).toMatch(message);
  });
});

describe('what only looks like a pupil, a topic or a total', () => {
  it.each([
    [['Pupil,Maps /20', 'Max,14', 'Zoe,11'], 'Max +Maps,Zoe ~Maps'],
    [['Pupil,Maps', 'ann,90%', 'Average,90%', 'Max,10%', 'bo,50%'], 'ann +Maps,Max -Maps,bo ~Maps'],
    [['Pupil,Maps', 'ann,90%', 'Max,90%', 'Min,90%', 'Boys average,9%', '% passing,100%'], 'ann +Maps'],
    [['Pupil,M/F,IEP,Days absent,Total so far,Total Term 1,Maps', 'ann,F,N,3,9%,9%,90%'], 'ann +Maps'],
    [
      ['Pupil,Number,Mean,Mode,Moving average', 'ann,90%,90%,9%,9%'],
      'ann +Number,ann +Mean,ann -Mode,ann -Moving average',
    ],
    [['Pupil,Time', 'Out of,10', 'ann,9'], 'ann +Time'],
    [['Pupil,Maps /20,Maps %', 'ann,10,50'], 'ann ~Maps'],
    [['Student,Name,Maps', '1,ann,90%'], 'ann +Maps'],
    [['Nom;Prénom;Maps', 'Roy;Anne;90%'], 'Anne Roy +Maps'],
    [['Pupil,Surname,Maps', 'Ann,Roy,90%', 'Bo Li,Li,90%'], 'Ann Roy +Maps,Bo Li +Maps'],
    [['First name,Last name,Topic,Percent', 'Ann,Roy,Maps,90'], 'Ann Roy +Maps'],
    [['Name,Skill,Result', 'ann,Maps,pass'], 'ann +Maps'],
  ])('%j is read', (rows, expected) => expect(resultsOf(lines(...rows)).join()).toBe(expected));

  it.each([
    [
      [
        'Timestamp,Score,Name,The earth is flat.,Write 0.5 as a fraction',
        '3/16/2023 9:20:11,2 / 2,ann,FALSE,1/2',
      ],
      "a quiz's one score",
    ],
    [['Pupil,Maps %', 'ann,0.92', 'bo,1'], 'no mark is above 1'],
    [['Pupil,Maps', 'Out of,20', 'ann,15', 'Out of,50', 'bo,15'], 'Line 4: These maxima differ'],
    [['Name,Student ID,Date,Maps', 'ann,1,2024-03-01,9%', 'ann,2,2024-03-01,9%'], 'with another id'],
    [['Pupil,Completing the square,Maps', 'ann,18/10/2023,50%'], 'is a date'],
    [['Ann,maps,90%', 'Ben,maps,20%'], 'needs a header'],
    [['Ann,A', 'Ben,B'], 'have no header'],
    [['Ann,9/10', 'Ben,abs'], 'have no header'],
  ])('%j is refused', (rows, message) => expect(refusalOf(lines(...rows))).toMatch(message));

  it('is named, if it has only yes and no', () => {
    expect(notesOf(lines('Pupil,Maps,Glasses', 'ann,90%,Y'))).toContain('no topic (Glasses)');
  });
});
