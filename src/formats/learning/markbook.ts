// A row for each pupil, and a column for each topic.

import { badLine, PublicError } from '../../common/errors.js';
import { caption } from '../../common/text.js';
import { object } from '../../common/validation.js';
import { BadRows } from '../bad-rows.js';
import { ImportNotes, MANY_NAMES } from '../import-notes.js';
import { dateColumnsOf, mayNameDates } from './date-column.js';
import { readDates } from './date-order.js';
import { parseDate } from './dates.js';
import { noteTwins } from './events.js';
import { modalityOf } from './hints.js';
import type { EventFile, ReadingHints } from './learning-file.js';
import { assertOnePupilEach, assertOneTable, checkedTopics, IF_LONG_FORM } from './markbook-checks.js';
import {
  kindOfColumn,
  maximumIn,
  personColumnsOf,
  type Topic,
  type TopicColumn,
} from './markbook-columns.js';
import { describesColumns, type MarkbookRows, sheetMaximumIn, sortRows } from './markbook-rows.js';
import { isLetterGrade, isSureMark, looksLikeDate, maximumOf, parseMark, resultOf } from './marks.js';
import { readRows, rowsAbove, rowsUnder, sampleOf, type TableLayout, type TableRow } from './table.js';
import { checkAt, compact, limitEntries, onLine, plainName, typedId } from './values.js';

const SKIPPED = {
  total: 'Totals skipped',
  detail: 'Columns about the pupils, skipped',
  'no marks': 'Columns that hold no marks, skipped',
};
/** A larger number in brackets is more likely a year or a code. */
const LARGEST_BRACKETED_MAXIMUM = 200;
/** How a spreadsheet stores a date. */
const SERIAL_NUMBER = /^\d{5}(?:[.,]\d+)?$/;

/** A list of pupils with no marks. In a workbook, another sheet may have them. */
export class NoMarksError extends PublicError {
  constructor({ code, message, details }: PublicError) {
    super(code, message, details);
  }
}

const pupilRule = object({ pupil: typedId });
const topicRule = object({ topic: typedId });

function isPlainNumber(cell: string): boolean {
  return typeof parseMark(cell) === 'object' && /\d/.test(cell) && !isSureMark(cell);
}

/** A spreadsheet turns 9/10 into a date, so dates beneath a topic's name are taken for marks, and refused as such. */
function isOfDates(header: string, cells: string[]): boolean {
  const isMark = (cell: string): boolean =>
    typeof parseMark(cell) === 'object' && !parseDate(cell) && !SERIAL_NUMBER.test(cell);
  return !cells.some(isMark) && mayNameDates(header);
}

/** The maximum comes from the row of maxima, else the header, else the option, else a number in brackets. */
function withMaximum(
  topic: Topic,
  given: number | undefined,
  cells: string[],
  hints: ReadingHints,
  notes: ImportNotes,
): Topic {
  if (given !== undefined) return { ...topic, outOf: given };
  const { bracketed, outOf } = topic;
  if (
    !bracketed ||
    outOf !== undefined ||
    bracketed.outOf > LARGEST_BRACKETED_MAXIMUM ||
    !cells.some(isPlainNumber)
  )
    return topic;
  if ((hints.outOf ?? bracketed.outOf) !== bracketed.outOf) {
    notes.countNamed('Numbers in brackets, not read as the maximum. Write "/20" for one that is', topic.name);
    return topic;
  }
  notes.countNamed('Numbers in brackets, read as the maximum', topic.name);
  return { ...topic, ...bracketed };
}

function topicColumns(
  header: TableRow,
  taken: ReadonlySet<number>,
  rows: MarkbookRows,
  isCanvas: boolean,
  hints: ReadingHints,
  notes: ImportNotes,
): TopicColumn[] {
  const { pupils, maxima, dates } = rows;
  const names = header.cells.map(plainName);
  const holdsAnswers =
    names.includes('timestamp') &&
    sampleOf(pupils, names.indexOf('score')).some((cell) => cell.includes('/'));
  const sheet = { headers: header.cells, isCanvas, holdsAnswers };
  const topics = header.cells.flatMap((name, at) => {
    if (taken.has(at)) return [];
    const cells = sampleOf(pupils, at);
    // A header that is merged over several columns is saved in the first alone.
    const isAmongTopics = at > Math.min(...taken) && header.cells.slice(at).some(Boolean);
    if (!name && (cells.some(isSureMark) || (isAmongTopics && cells.some(isPlainNumber))))
      throw badLine(
        header.line,
        `Column ${at + 1} holds marks, but its header names no topic. A markbook has one row of headers.`,
      );
    if (!name) return [];
    const kind =
      maxima?.cells[at] === '(read only)' ? 'total' : kindOfColumn(name, cells, maxima?.cells[at], sheet);
    // Letter grades, formulas, and marks that a spreadsheet has turned into dates, are meant as marks. Each then gets its error.
    const isMeantAsMarks =
      kind === 'no marks' &&
      !name.endsWith('?') &&
      cells.every((cell) => isLetterGrade(cell) || looksLikeDate(cell) || cell.startsWith('='));
    if (typeof kind === 'string' && !isMeantAsMarks) {
      notes.countNamed(SKIPPED[kind], name, MANY_NAMES);
      return [];
    }
    const maximum = maxima?.cells[at] ?? '';
    if (/\d/.test(maximum) && maximumOf(maximum) === undefined && cells.some(isPlainNumber))
      throw badLine(
        maxima?.line,
        `${name}: "${caption(maximum)}" is not a maximum. Write one number, such as 20.`,
      );
    const topic = withMaximum(
      typeof kind === 'string' ? { name } : kind,
      maximumOf(maximum),
      cells,
      hints,
      notes,
    );
    if (topic.outOf === 0) {
      notes.countNamed('Columns with no points possible, skipped', name);
      return [];
    }
    const date = [dates?.cells[at], topic.date].find((each) => each && parseMark(each) !== 'blank');
    return { ...topic, at, date, name: checkAt(() => header.line, topicRule, { topic: topic.name }).topic };
  });
  if (topics.length > 0) return checkedTopics(topics, header, pupils, hints, notes);
  throw new NoMarksError(
    badLine(
      header.line,
      `This markbook has no column of marks on a topic. Name each such column after its topic, even if it is a quiz's one score. ${IF_LONG_FORM} ${notes.list().join(' ')}`.trim(),
    ),
  );
}

export function readMarkbook(text: string, layout: TableLayout, given: ReadingHints): EventFile {
  const [notes, badRows] = [new ImportNotes(), new BadRows()];
  const above = rowsAbove(text, layout).filter(describesColumns);
  const outOf = above.map(sheetMaximumIn).find((each) => each !== undefined);
  const hints = { ...given, outOf: outOf ?? given.outOf };
  if (outOf !== undefined) notes.countNamed('Lines read as the maximum of the whole sheet', `${outOf}`);
  const titleLines = layout.titleLines - above.length;
  const [header = { cells: [], line: layout.firstLine }, ...rest] = readRows(
    text,
    { ...layout, titleLines },
    notes,
  );
  const personColumns = personColumnsOf(header.cells)?.columns ?? [layout.nameColumn ?? 0];
  if (layout.nameColumn !== undefined)
    notes.count(
      'No header says "Pupil", so each row was taken for the pupil that it begins with. Rows',
      rest.length,
    );
  const rows = sortRows(
    above.filter((row) => sheetMaximumIn(row) === undefined),
    rowsUnder(header, rest, notes),
    personColumns,
    header.cells.map((name) => maximumIn(name).outOf ?? hints.outOf),
    notes,
  );
  assertOneTable(header, personColumns, rows.pupils);
  const isCanvas =
    header.cells.some((cell) => /^SIS (?:User|Login) ID$/i.test(cell)) ||
    (rows.maxima?.cells.some((cell) => plainName(cell) === 'pointspossible') ?? false);

  const samples = header.cells.map((_, at) => sampleOf(rows.pupils, at));
  const dateHeaders = header.cells.map((name, at) =>
    personColumns.includes(at) || !isOfDates(name, samples[at] ?? []) ? '' : name,
  );
  const dated = dateColumnsOf(dateHeaders, (at) => samples[at] ?? [], header.line);
  for (const at of dated.all)
    if (at !== dated.chosen) notes.countNamed('Other columns of dates, skipped', header.cells[at] ?? '');
  const topics = topicColumns(
    header,
    new Set([...personColumns, ...dated.all]),
    rows,
    isCanvas,
    hints,
    notes,
  );

  const pupils = rows.pupils.filter(
    ({ name, cells }) => name || topics.some(({ at }) => parseMark(cells[at] ?? '') !== 'blank'),
  );
  assertOnePupilEach(header, pupils, dated.chosen !== undefined, badRows);
  const written = [
    ...topics.map(({ date }) => ({ value: date, line: () => (rows.dates ?? header).line })),
    ...pupils.map(({ cells, line }) => ({
      value: cells[dated.chosen ?? -1]?.replace(/^-$/, '') || undefined,
      line: () => line,
    })),
  ];
  const timestamps = readDates(written, hints, notes, badRows);

  const verifications: EventFile['verifications'] = [];
  // One missing maximum is wrong in every row, and is said once.
  const unreadable = new Set<TopicColumn>();
  for (const [index, { name, cells, line: number }] of pupils.entries()) {
    const line = (): number => number;
    const personId = badRows.attempt(() => {
      if (name) return checkAt(line, pupilRule, { pupil: name }).pupil;
      throw badLine(number, 'This row names no pupil. If it gives the maxima, begin it with "Out of".');
    });
    for (const [place, topic] of topics.entries()) {
      const [cell = '', marking] = [
        cells[topic.at],
        { field: topic.name, outOf: topic.outOf, allowsExtraCredit: isCanvas },
      ];
      const lacksMaximum = (topic.outOf ?? hints.outOf) === undefined && isPlainNumber(cell);
      if (lacksMaximum && unreadable.has(topic)) continue;
      if (lacksMaximum) unreadable.add(topic);
      const result = badRows.attempt(() => onLine(line, () => resultOf(cell, marking, hints, notes)));
      if (!result || personId === undefined) continue;
      const timestamp = timestamps[place] ?? timestamps[topics.length + index];
      const value = compact({
        personId,
        conceptId: topic.name,
        modality: modalityOf(hints, notes),
        result,
        timestamp,
      });
      limitEntries(verifications.push({ value, line }));
    }
  }
  badRows.assertNone();
  if (verifications.length === 0)
    throw new NoMarksError(
      new PublicError('BAD_USER_INPUT', `This markbook holds no marks. ${notes.list().join(' ')}`.trim()),
    );
  noteTwins(verifications, notes);
  return {
    kind: 'events',
    format: 'markbook',
    isMarkbook: true,
    verifications,
    claims: [],
    notes: notes.list(),
  };
}
