import { badLine, PublicError } from '../../common/errors.js';
import { caption } from '../../common/text.js';
import { edgeHeader, isLinkDetail, isOtherHeader } from './edge-columns.js';
import { namesEventFields } from './event-fields.js';
import type { ReadingHints } from './learning-file.js';
import { personColumnsOf } from './markbook-columns.js';
import { isMarkbookHeader, nameColumnOf } from './recognise-markbook.js';
import { cellsOf, type TableLayout } from './table.js';

export type TableShape =
  | { shape: 'event-table' | 'markbook' | 'edge-table'; layout: TableLayout }
  | { shape: 'refused'; error: PublicError };

interface NumberedLine {
  text: string;
  number: number;
}

// A tab or a semicolon is rarer within a name than a comma is.
const DELIMITERS = ['\t', ';', ',', '|'];
const TITLE_LINES = 20;
const SAMPLE_LINES = 50;

const SEPARATOR_LINE = /^"?sep=(.)"?[\s,;]*$/i;
const DEBATE_HEADER = /^"?id"?[,;\t]"?kind"?[,;\t]"?title"?[,;\t]"?text"?[,;\t]/i;
const ARGDOWN_MARK =
  /^\s*(?:===\s*$|\/\*|<!--|\(\d+\)\s|(?:<?[-+_]>?|><)\s|[[<][^\]>]{1,200}[\]>](?::|\s*$))/;
const NUMBER = /^[-+]?\d[\d.,]*%?$/;

/** Almost any text is Argdown, and prose has commas, so a table must show that it is one. */
export function recogniseTable(opening: string, hints: ReadingHints): TableShape | undefined {
  const all = opening
    .split('\n')
    .map((text, index) => ({ text, number: index + 1 }))
    .filter(({ text }) => /[^\s,;|"]/.test(text))
    .slice(0, SAMPLE_LINES);
  const declared = SEPARATOR_LINE.exec(all[0]?.text ?? '')?.[1];
  const lines = declared ? all.slice(1) : all;
  const delimiters = declared ? [declared] : DELIMITERS;

  for (const [index, { text, number }] of lines.slice(0, TITLE_LINES).entries()) {
    if (ARGDOWN_MARK.test(text) || ARGDOWN_MARK.test(lines[index + 1]?.text ?? '')) return undefined;
    if (DEBATE_HEADER.test(text)) {
      const cause = 'This is the CSV export of a debate, which cannot be read back. Export it as JSON.';
      return { shape: 'refused', error: badLine(number, cause) };
    }
    for (const delimiter of delimiters) {
      const cells = cellsOf(text, delimiter);
      const layout = { delimiter, firstLine: number, titleLines: index };
      if (cells.length > 2 && namesEventFields(cells)) return { shape: 'event-table', layout };
      const beneath = (): string[][] => lines.slice(index + 1).map((line) => cellsOf(line.text, delimiter));
      if (personColumnsOf(cells) && isMarkbookHeader(cells, beneath())) return { shape: 'markbook', layout };
      // Further down a list without a header, "topic,source" is a link like any other.
      const followsRows = lines.slice(0, index).filter((line) => widthOf(line, delimiter) === cells.length);
      if (followsRows.length < 3 && edgeHeader(cells)) return { shape: 'edge-table', layout };
    }
  }
  return recogniseByRows(lines, delimiters, hints);
}

function widthOf({ text }: NumberedLine, delimiter: string): number {
  return cellsOf(text, delimiter).length;
}

function isName(cell: string): boolean {
  const words = cell.split(' ').length;
  return cell.length <= 256 && words <= 12 && !(words > 1 && /[.!?]$/.test(cell));
}

function most<Item>(items: Item[], test: (item: Item) => boolean): boolean {
  return items.filter(test).length * 3 >= items.length * 2;
}

/** Without a known header, only the regularity of its rows tells a table from prose. */
function recogniseByRows(
  lines: NumberedLine[],
  delimiters: string[],
  hints: ReadingHints,
): TableShape | undefined {
  for (const delimiter of delimiters) {
    const start = lines.findIndex((line) => !line.text.startsWith('#') && widthOf(line, delimiter) > 1);
    const body = lines.slice(start).filter(({ text }) => !text.startsWith('#'));
    const rows = body.map(({ text }) => cellsOf(text, delimiter));
    const [first, firstLine] = [rows[0], body[0]];
    if (start < 0 || !first || !firstLine || !first.every(isName)) continue;
    if (body.some(({ text }) => ARGDOWN_MARK.test(text))) return undefined;

    const titles = lines.slice(0, start).filter(({ text }) => !text.startsWith('#'));
    const isSpaced = delimiter !== '\t' && firstLine.text.includes(`${delimiter} `);
    const isRegular = most(rows, (cells) => cells.length > 1) && titles.length <= Math.min(5, rows.length);
    const layout = { delimiter, firstLine: firstLine.number, titleLines: start };
    const nameColumn = isRegular ? nameColumnOf(rows, firstLine.number) : undefined;
    if (nameColumn instanceof PublicError) return { shape: 'refused', error: nameColumn };
    if (nameColumn !== undefined) return { shape: 'markbook', layout: { ...layout, nameColumn } };
    // With no marks beneath it, a header of pupils still gets a markbook's refusal, and never advice on links.
    if (isRegular && !isSpaced && !hints.prerequisiteColumn && personColumnsOf(first)?.isVague === false)
      return { shape: 'markbook', layout };
    const isLinks = isRegular && !isOtherHeader(first) && looksLikeLinks(rows);
    const isSure = rows.length > 1 && (!isSpaced || looksLikeIds(rows));
    if (isLinks && (isSure || hints.prerequisiteColumn)) return { shape: 'edge-table', layout };
    const isTable = most(rows, ({ length }) => length === first.length) || body[1]?.text.includes('"');
    if (!isLinks && !isSpaced && rows.length > 1 && start === 0 && isTable) {
      return { shape: 'refused', error: foreignTable(firstLine.number, first) };
    }
  }
  return undefined;
}

function looksLikeLinks(rows: string[][]): boolean {
  const isNumeric = (column: number): boolean =>
    rows.length > 1 && rows.slice(1).every((cells) => NUMBER.test(cells[column] ?? ''));
  // Names beside numbers are measurements.
  if (isNumeric(0) !== isNumeric(1)) return false;
  return most(rows, (cells) => cells.slice(0, 2).every(isName) && cells.slice(2).every(isLinkDetail));
}

/** Clauses have several words and do not recur, as the concepts of a graph do. */
function looksLikeIds(rows: string[][]): boolean {
  const names = rows.flatMap((cells) => cells.slice(0, 2));
  return new Set(names).size <= names.length * 0.75 || names.every((name) => /^[^ ]*[^ .!?]$/.test(name));
}

function foreignTable(line: number, cells: string[]): PublicError {
  return badLine(
    line,
    `This table, which begins "${caption(cells.join(', '))}", is neither a markbook, an edge list nor events. ` +
      'A markbook has the column Pupil and one for each topic; an edge list has prerequisite and concept; ' +
      'events have personId, conceptId and result.',
  );
}
