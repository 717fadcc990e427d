// Which rows of a markbook are pupils. Others give the maxima or the dates, or sum up the class.

import { badLine } from '../../common/errors.js';
import type { ImportNotes } from '../import-notes.js';
import { parseDate } from './dates.js';
import { maximumOf, OUT_OF, parseMark } from './marks.js';
import type { TableRow } from './table.js';
import { plainName } from './values.js';

const POINTS = '(?:marks?|scores?|points|pts|grade|punkte|punktzahl|puntos)';
const MAXIMA = new RegExp(
  `^(?:(?:total|highest|max(?:imum)?)?${POINTS}?(?:possible|available)${POINTS}?|max(?:imum|imale)?${POINTS}|` +
    `maximum|(?:total|marked|${POINTS})?outof|fullmarks|barème)$`,
);
/** Above the pupils, these give the maxima if no mark exceeds them. */
const MAYBE_MAXIMA = new RegExp(`^(?:max|total|(?:total)?${POINTS})$`);
const DATES = /^(?:test|assessment)?dates?(?:taken|assessed|completed)?$/;
const SUMMARY = new RegExp(
  `^(?:.*(?:averages?|totals?)${POINTS}?|(?:averages?|totals?|mean)(?:of|for|per|by).*|` +
    `(?:class|overall|group|set|year|topic)?(?:av[eg]?|mean|median|mode|sum|minimum|highest|lowest)${POINTS}?|(?:min|top|best)${POINTS}|` +
    '.*durchschnitt|mittelwert|gesamt|summe|moyenne.*|promedio.*|media|' +
    'range|count|st(?:andar)?d?dev(?:iation)?|(?:number|percent)?(?:passing|passed)|passrate|passmark|targets?|weight(?:ing)?|duedate|studenttest|teststudent)$',
);
const MINIMUM = new RegExp(`^(?:minimum${POINTS}?|min${POINTS})$`);
/** These are names too. */
const MAX_OR_MIN = /^(?:max|min)$/;
/** Canvas has a row for when each assignment's marks are shown. */
const POSTING = /^(?:manual posting|muted)$/i;

const READ_AS_MAXIMA = 'Rows read as the maximum of each column';

export interface MarkbookRows {
  pupils: (TableRow & { name: string })[];
  maxima?: TableRow;
  dates?: TableRow;
}

/** Whether a row has only plain numbers, which no other row exceeds and no known maximum contradicts. */
function isCeiling(
  row: TableRow,
  others: readonly TableRow[],
  known: readonly (number | undefined)[],
): boolean {
  const pointsIn = (cell = ''): number | undefined => {
    const mark = parseMark(cell);
    return typeof mark === 'object' && 'points' in mark && mark.outOf === undefined ? mark.points : undefined;
  };
  const ceilings = row.cells.map((cell) => pointsIn(cell));
  const isWithin = ({ cells }: TableRow): boolean =>
    ceilings.every((most, at) => most === undefined || (pointsIn(cells[at]) ?? 0) <= most);
  return (
    ceilings.some((most) => most !== undefined) &&
    ceilings.every((most, at) => most === undefined || most === (known[at] ?? most)) &&
    others.every(isWithin)
  );
}

/** Beneath the pupils, "Maximum" may be the best mark of each column, which is not what the marks are out of. */
function isBestMarks(
  row: TableRow,
  pupils: readonly TableRow[],
  known: readonly (number | undefined)[],
): boolean {
  const isReached = (cell: string, at: number): boolean =>
    maximumOf(cell) === undefined || pupils.some(({ cells }) => cells[at] === cell);
  return (
    row.cells.every(isReached) &&
    row.cells.some((cell, at) => (maximumOf(cell) ?? Infinity) < (known[at] ?? 0))
  );
}

/** Whether a line above the header gives the columns their maxima or dates, and so is no title. */
export function describesColumns({ cells }: TableRow): boolean {
  const [first = '', ...values] = cells.filter(Boolean);
  const label = plainName(first);
  // A single date is that of the sheet, and stands above its column by chance.
  if (DATES.test(label)) return values.length > 1 && values.every((cell) => parseDate(cell));
  return (MAXIMA.test(label) || label === 'max') && values.some((cell) => maximumOf(cell) !== undefined);
}

/** "Out of, 50" above the header, with no other number, holds for the whole sheet. */
export function sheetMaximumIn({ cells }: TableRow): number | undefined {
  const [, value = '', ...more] = cells.slice(cells.findIndex(Boolean));
  return more.length === 0 ? maximumOf(value) : undefined;
}

/** `knownMaxima` are those of the columns, from their headers or the option. They tell a pupil Max from a row of maxima. */
export function sortRows(
  above: readonly TableRow[],
  rows: readonly TableRow[],
  personColumns: readonly number[],
  knownMaxima: readonly (number | undefined)[],
  notes: ImportNotes,
): MarkbookRows {
  const named = rows.map((row) => {
    const [first = '', last = ''] = personColumns.map((at) => row.cells[at] ?? '');
    // Beside "Surname", the column "Pupil" may have the whole name.
    const name = (` ${first}`.endsWith(` ${last}`) && first !== last ? first : `${first} ${last}`)
      .replace(/\s+/g, ' ')
      .trim();
    // The label of a row that is no pupil's may stand in any column before the marks.
    return { ...row, name, label: plainName(name || (row.cells.find(Boolean) ?? '')) };
  });
  const isOfDates = ({ cells }: TableRow): boolean => DATES.test(plainName(cells.find(Boolean) ?? ''));
  const sorted: MarkbookRows = {
    pupils: [],
    maxima: above.find((row) => !isOfDates(row)),
    dates: above.find(isOfDates),
  };
  if (sorted.maxima) notes.countNamed(READ_AS_MAXIMA, sorted.maxima.cells.find(Boolean) ?? '');
  const lastPupil = named.findLastIndex(
    ({ label }) => ![SUMMARY, MAXIMA, MAX_OR_MIN].some((each) => each.test(label)),
  );
  const hasMinimum = named.some(({ label }) => MINIMUM.test(label));
  for (const [at, row] of named.entries()) {
    const { label, name, cells } = row;
    const shown = name || (cells.find(Boolean) ?? '');
    const isAmongSummaries =
      lastPupil >= 0 &&
      at > lastPupil &&
      (at > lastPupil + 1 || (label === 'max' && named[at + 1]?.label === 'min'));
    const givesMaxima =
      sorted.pupils.length === 0
        ? MAXIMA.test(label) ||
          (!name && cells.some((cell) => OUT_OF.test(cell))) ||
          (MAYBE_MAXIMA.test(label) &&
            isCeiling(
              row,
              named.filter((other) => !SUMMARY.test(other.label)),
              label === 'max' ? knownMaxima : [],
            ))
        : MAXIMA.test(label) &&
          !hasMinimum &&
          !(label === 'maximum' && isBestMarks(row, sorted.pupils, knownMaxima));
    if (givesMaxima && sorted.maxima && at < lastPupil && cells.join() !== sorted.maxima.cells.join())
      throw badLine(
        row.line,
        `These maxima differ from those on line ${sorted.maxima.line}. Save each table as a file of its own.`,
      );
    if (givesMaxima && !sorted.maxima) sorted.maxima = row;
    else if (DATES.test(label)) sorted.dates = row;
    else if (
      SUMMARY.test(label) ||
      MAXIMA.test(label) ||
      (MAX_OR_MIN.test(label) && isAmongSummaries) ||
      cells.some((cell) => POSTING.test(cell))
    )
      notes.countNamed('Rows that are no pupil, skipped', shown);
    else sorted.pupils.push(row);
    if (sorted.maxima === row) notes.countNamed(READ_AS_MAXIMA, shown);
  }
  return sorted;
}
