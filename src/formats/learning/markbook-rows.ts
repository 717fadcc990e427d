// Which rows of a markbook are pupils. Others give the maxima or the dates, or sum up the class.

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
  /^(?:(?:class|overall|group|set|year)?(?:average|avg|mean|median|totals?)(?:marks?|scores?|points)?|minimum|highest|lowest|range|count|st(?:andar)?d?dev(?:iation)?|passrate|passmark|weight(?:ing)?|duedate|studenttest|teststudent)$/;
/** These are names too. */
const MAX_OR_MIN = /^(?:max|min)$/;
/** Canvas has a row for when each assignment's marks are shown. */
const POSTING = /^(?:manual posting|muted)$/i;

export interface MarkbookRows {
  pupils: (TableRow & { name: string })[];
  maxima?: TableRow;
  dates?: TableRow;
}

/** Whether a row has only plain numbers, none of which any other row exceeds. */
function isCeiling(row: TableRow, others: readonly TableRow[]): boolean {
  const pointsIn = (cell = ''): number | undefined => {
    const mark = parseMark(cell);
    return typeof mark === 'object' && 'points' in mark && mark.outOf === undefined ? mark.points : undefined;
  };
  const ceilings = row.cells.map((cell) => pointsIn(cell));
  const isWithin = ({ cells }: TableRow): boolean =>
    ceilings.every((most, at) => most === undefined || (pointsIn(cells[at]) ?? 0) <= most);
  return ceilings.some((most) => most !== undefined) && others.every(isWithin);
}

export function sortRows(
  rows: readonly TableRow[],
  personColumns: readonly number[],
  notes: ImportNotes,
): MarkbookRows {
  const named = rows.map((row) => {
    const name = personColumns
      .map((at) => row.cells[at])
      .filter(Boolean)
      .join(' ')
      .replace(/\s+/g, ' ');
    // The label of a row that is no pupil's may stand in any column before the marks.
    return { ...row, name, label: plainName(name || (row.cells.find(Boolean) ?? '')) };
  });
  const sorted: MarkbookRows = { pupils: [] };
  const firstSummary = named.findIndex(({ label }, at) => at > 0 && SUMMARY.test(label));
  const hasMinimum = named.some(({ label }) => label === 'minimum');
  for (const [at, row] of named.entries()) {
    const { label, name, cells } = row;
    const isFirst = sorted.pupils.length === 0;
    const isAmongSummaries =
      firstSummary >= 0 && (at > firstSummary || (label === 'max' && named[at + 1]?.label === 'min'));
    const givesMaxima = isFirst
      ? MAXIMA.test(label) ||
        (!name && cells.some((cell) => OUT_OF.test(cell))) ||
        (/^(?:max|total(?:marks?|points)?)$/.test(label) &&
          isCeiling(
            row,
            named.filter((other) => !SUMMARY.test(other.label)),
          ))
      : MAXIMA.test(label) && !hasMinimum;
    if (givesMaxima && !sorted.maxima) sorted.maxima = row;
    else if (DATES.test(label)) sorted.dates = row;
    else if (
      SUMMARY.test(label) ||
      MAXIMA.test(label) ||
      (MAX_OR_MIN.test(label) && isAmongSummaries) ||
      cells.some((cell) => POSTING.test(cell))
    )
      notes.countNamed('Rows that are no pupil, skipped', name || (cells.find(Boolean) ?? ''));
    else sorted.pupils.push(row);
    if (sorted.maxima === row)
      notes.countNamed('Rows read as the maximum of each column', name || (cells.find(Boolean) ?? ''));
  }
  return sorted;
}
