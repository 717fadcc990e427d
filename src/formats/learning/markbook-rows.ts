// Which rows of a markbook are pupils. Others give the maxima or the dates, or sum up the class.

import { badLine } from '../../common/errors.js';
import type { ImportNotes } from '../import-notes.js';
import { parseMark } from './marks.js';
import type { TableRow } from './table.js';
import { plainName } from './values.js';

const MAXIMA =
  /^(?:(?:total)?(?:points|marks?|score)(?:possible|available)|possible(?:points|marks|score)?|max(?:imum)?(?:possible)?(?:marks?|scores?|points|grade)|maximum|outof|markedoutof|fullmarks)$/;
/** What may stand before a maximum in its cell. */
export const OUT_OF = /^(?:\/|out of|max(?:imum)?\.?:?)\s*(?=\d)/i;
const DATES = /^(?:test|assessment)?dates?(?:taken|assessed|completed)?$/;
const SUMMARY =
  /^(?:.*(?:averages?|totals?)(?:marks?|scores?|points)?|(?:class|overall|group|set|year|topic)?(?:avg|ave|mean|median|mode)(?:marks?|scores?|points)?|minimum|highest|lowest|range|count|st(?:andar)?d?dev(?:iation)?|(?:number|percent)?(?:passing|passed)|passrate|passmark|targets?|weight(?:ing)?|duedate|studenttest|teststudent)$/;
/** These are names too. */
const MAX_OR_MIN = /^(?:max|min)$/;
/** Canvas has a row for when each assignment's marks are shown. */
const POSTING = /^(?:manual posting|muted)$/i;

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

/** `knownMaxima` are those of the columns, from their headers or the option. They tell a pupil Max from a row of maxima. */
export function sortRows(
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
  const sorted: MarkbookRows = { pupils: [] };
  const lastPupil = named.findLastIndex(
    ({ label }) => ![SUMMARY, MAXIMA, MAX_OR_MIN].some((each) => each.test(label)),
  );
  const hasMinimum = named.some(({ label }) => label === 'minimum');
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
          (/^(?:max|total(?:marks?|points)?)$/.test(label) &&
            isCeiling(
              row,
              named.filter((other) => !SUMMARY.test(other.label)),
              label === 'max' ? knownMaxima : [],
            ))
        : MAXIMA.test(label) && !hasMinimum;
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
    if (sorted.maxima === row) notes.countNamed('Rows read as the maximum of each column', shown);
  }
  return sorted;
}
