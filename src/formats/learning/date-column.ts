// A sheet may have several columns of dates, and a result counts from when the work was done.

import { badLine } from '../../common/errors.js';
import { caption } from '../../common/text.js';
import { parseDate } from './dates.js';
import { plainName } from './values.js';

/** The best first. */
const PLAIN_NAMES = ['timestamp', 'datetime', 'date', 'when'];
const NAMES_A_DATE = /\b(?:date|day|timestamp|datum|fecha|\w+(?:ed|en) (?:at|on))\b/;
const OF_NO_RESULT = /birth|\bdob\b|download|export|enrol|join|log(?:ged)? ?in|\baccess/;
/** Each beats those after it. A column that matches none comes after these, and before one of starting. */
const ENDINGS = [
  /complet(?:ed?|ion)\b|finish|submi|hand(?:ed)? in|\btaken|\bend(?:ed)?\b|\bdone|\bsat\b/,
  /graded|marked|assessed|tested|awarded|achieved/,
];
const START = /start|beg[aiu]n|open|assigned|\bset\b|issued/;
const DUE = /\bdue\b|deadline|expir|clos(?:es|ing)|\bnext\b|\bre(?:sit|test)/;

function wordsOf(header: string): string {
  return header.replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ').toLowerCase();
}

/** A number alone may be a time in seconds, but is more often an id. */
function holdsDates(cells: readonly unknown[]): boolean {
  const filled = cells.filter((cell) => typeof cell === 'string' && /\w/.test(cell)) as string[];
  return filled.filter((cell) => /\D/.test(cell) && parseDate(cell.trim())).length * 2 > filled.length;
}

/** Whether the header is one that a column of dates would have. */
export function mayNameDates(header: string): boolean {
  const words = wordsOf(header);
  return (
    PLAIN_NAMES.includes(plainName(header)) ||
    [NAMES_A_DATE, OF_NO_RESULT, ...ENDINGS, START, DUE].some((pattern) => pattern.test(words))
  );
}

interface DateColumns {
  /** The one that dates the results, if there is any. */
  chosen?: number;
  all: number[];
}

/** Headers that have another meaning should be given as blank. `cellsAt` gives a sample of a column. */
export function dateColumnsOf(
  headers: readonly string[],
  cellsAt: (column: number) => readonly unknown[],
  line?: number,
): DateColumns {
  const names = headers.map((header) => plainName(header.replace(/\((?:utc|optional)\)$/i, '')));
  const words = headers.map(wordsOf);
  const plain = PLAIN_NAMES.map((name) => names.indexOf(name)).find((at) => at >= 0);
  const all = words.flatMap((header, at) =>
    at === plain || (header && (NAMES_A_DATE.test(header) || holdsDates(cellsAt(at)))) ? at : [],
  );
  if (plain !== undefined) return { chosen: plain, all };

  const matching = (test: (header: string) => boolean, among: number[]): number[] =>
    among.filter((at) => test(words[at] ?? ''));
  const candidates = matching((header) => !OF_NO_RESULT.test(header), all);
  if (candidates.length === 0) return { all };
  const likely = matching((header) => !START.test(header) && !DUE.test(header), candidates);
  const onlyStart = candidates.length === 1 ? matching((header) => !DUE.test(header), candidates) : [];
  const best = [
    ...ENDINGS.map((ending) => matching((header) => ending.test(header), likely)),
    likely,
    onlyStart,
  ].find(({ length }) => length > 0);
  if (best?.length === 1) return { chosen: best[0], all };
  const shown = (best ?? candidates).map((at) => `"${caption(headers[at] ?? '')}"`).join(' or ');
  throw badLine(
    line,
    `It is not clear whether ${shown} says when each result was achieved. Name that column "Date", or remove these to date them today.`,
  );
}
