import { atLine, badInput, type PublicError } from '../../common/errors.js';
import { caption } from '../../common/text.js';
import type { BadRows } from '../bad-rows.js';
import type { ImportNotes } from '../import-notes.js';
import { type DateOrder, parseDate, type WrittenDate } from './dates.js';
import type { Located, ReadingHints } from './learning-file.js';

type Cell = Located<string | undefined>;

const WORDS: Record<DateOrder, string> = { DAY_FIRST: 'day-first', MONTH_FIRST: 'month-first' };

/** Reads the dates of a file together, since one such as 31/05/2024 settles the order of all. */
export function readDates(
  cells: Cell[],
  { dateOrder }: ReadingHints,
  notes: ImportNotes,
  badRows: BadRows,
): (Date | undefined)[] {
  let order = dateOrder;
  let witness: Cell | undefined;
  const dates = cells.map((cell) => {
    const date = badRows.attempt(() => readDate(cell));
    const own = date && onlyOrder(date);
    if (own && order && own !== order) {
      const other = witness ? `${quoted(witness)} on line ${witness.line() ?? '?'}` : 'the date order given';
      throw cellError(cell, `is ${WORDS[own]}, but ${other} is ${WORDS[order]}`);
    }
    if (own && !order) [order, witness] = [own, cell];
    return date;
  });

  return cells.map((cell, index) => {
    const date = dates[index];
    if (!date) return undefined;
    if (!order && date.DAY_FIRST !== date.MONTH_FIRST) {
      throw cellError(
        cell,
        'could be day-first or month-first. Give --date-order day-first|month-first, or the argument dateOrder',
      );
    }
    if (!date.hasZone) notes.count('Times without a zone read as UTC');
    if (date.hasShortYear) notes.count('Years of two digits read as 1969 to 2068');
    return new Date(date[order ?? 'DAY_FIRST'] ?? NaN);
  });
}

function readDate(cell: Cell): WrittenDate | undefined {
  if (cell.value === undefined) return undefined;
  const date = parseDate(cell.value);
  if (!date)
    throw cellError(cell, 'must be a date such as 2024-05-31, 2024-05-31T09:00:00Z or 31 May 2024 9:00');
  if (date.unknownZone)
    throw cellError(
      cell,
      `has the zone ${date.unknownZone}, which is unknown or names several. Write its offset, such as +05:30`,
    );
  if ((date.DAY_FIRST ?? date.MONTH_FIRST) === undefined)
    throw cellError(cell, 'is a day or time that does not exist');
  return date;
}

function onlyOrder(date: WrittenDate): DateOrder | undefined {
  if (date.MONTH_FIRST === undefined) return 'DAY_FIRST';
  return date.DAY_FIRST === undefined ? 'MONTH_FIRST' : undefined;
}

function quoted({ value = '' }: Cell): string {
  return `"${caption(value)}"`;
}

function cellError(cell: Cell, problem: string): PublicError {
  return atLine(cell.line(), badInput('timestamp', `${quoted(cell)} ${problem}`));
}
