import { badLine, type PublicError } from '../../common/errors.js';
import { edgeHeader } from './edge-columns.js';
import { personColumnsOf } from './markbook-columns.js';
import { isLetterGrade, isSureMark, looksLikeDate, parseMark } from './marks.js';
import { plainName } from './values.js';

const TOPIC =
  /^(?:topic|concept|skill|objective|standard|test|assignment|assessment|unit|subject|question)s?(?:name)?$/;

const NO_HEADER =
  'These are marks, but they have no header. Put one above them, with "Pupil" and the name of each topic.';

/** A first column of names and a second of grades. In a list of links, "A" and "B" would stand in both. */
function isNamesAndGrades(rows: readonly string[][]): boolean {
  const isGrade = (cell = ''): boolean =>
    isSureMark(cell) || parseMark(cell) === 'absent' || /^[A-F][-+*]?$/.test(cell);
  return (
    rows.length > 1 &&
    rows.every(([name = '', grade]) => /\p{L}{2}/u.test(name) && !isGrade(name) && isGrade(grade))
  );
}

function isMark(cell: string): boolean {
  return (parseMark(cell) ?? 'blank') !== 'blank' || isLetterGrade(cell) || looksLikeDate(cell);
}

/** Whether a row that names the pupils' column has marks beneath it. "Pupil, Eye" may be a link between two topics. */
export function isMarkbookHeader(cells: string[], beneath: readonly string[][]): boolean {
  const person = cells.length > 1 ? personColumnsOf(cells) : undefined;
  if (!person) return false;
  const others = beneath.flatMap((row) => row.filter((_, at) => !person.columns.includes(at)));
  // In "id, name, requires" the numbers are ids.
  return person.isVague && edgeHeader(cells) ? others.some(isSureMark) : others.some(isMark);
}

/**
 * For a table whose header has no word for the pupils: the column that names them, if marks follow it. Such a table
 * must never be taken for links, which would make public concepts of its pupils.
 */
export function nameColumnOf(
  [header = [], ...rows]: readonly string[][],
  line: number,
): number | PublicError | undefined {
  const names = rows.map((row) => row.findIndex((cell) => /\p{L}/u.test(cell))).filter((at) => at >= 0);
  const [column = 0] = names;
  const marks = rows.flatMap((row) => row.slice(column + 1).filter(Boolean));
  const [isCornerBlank, sure] = [header[column] === '', marks.filter(isSureMark).length];
  const isMarked = isCornerBlank ? marks.filter(isMark).length * 2 > marks.length : sure * 2 >= marks.length;
  if (isNamesAndGrades([header, ...rows])) return badLine(line, NO_HEADER);
  // In a list of links with no header, a strength may follow two names.
  if (marks.length === 0 || !isMarked || !rows.some((row) => isMark(row[column + 1] ?? ''))) return undefined;
  if (header.slice(column + 1).some(isSureMark)) return badLine(line, NO_HEADER);
  const named = rows.flatMap((row) => row[column] || []);
  if (named.filter((name) => isSureMark(name) || parseMark(name) === 'absent').length * 2 > named.length)
    return badLine(
      line,
      'These are marks, but no column names the pupils. Add one, with the header "Pupil".',
    );
  if (TOPIC.test(plainName(header[column] ?? '')))
    return badLine(
      line,
      'This markbook has a row for each topic. Turn it round (Paste Special, Transpose), so that it has one for each pupil.',
    );
  return column;
}
