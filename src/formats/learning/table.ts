import { CsvError, type Options, parse } from 'csv-parse/sync';
import { badLine, type PublicError } from '../../common/errors.js';
import { limitExceeded } from '../../common/limits.js';
import type { ImportNotes } from '../import-notes.js';
import { limitEntries, plainName } from './values.js';

export interface TableLayout {
  delimiter: string;
  /** The line of the header, or else of the first row. */
  firstLine: number;
  titleLines: number;
  /** In a markbook whose header has no word for the pupils: the column that names them. */
  nameColumn?: number;
}

export interface TableRow {
  cells: string[];
  line: number;
}

/** A spreadsheet may save every row that it has, however empty. */
const SPREADSHEET_ROWS = 1_048_576;
const GLANCE_CHARACTERS = 4096;
const SAMPLE_CELLS = 200;

const OPTIONS: Options = {
  record_delimiter: '\n',
  relax_column_count: true,
  skip_empty_lines: true,
  trim: true,
};

export function withoutTrailingBlanks(cells: string[]): string[] {
  return cells.slice(0, cells.findLastIndex((cell) => cell !== '') + 1);
}

/** The cells of a line taken alone, for telling what a file is. */
export function cellsOf(line: string, delimiter: string): string[] {
  const start = line.slice(0, GLANCE_CHARACTERS);
  try {
    return withoutTrailingBlanks(parse(start, { ...OPTIONS, delimiter, relax_quotes: true })[0] ?? []);
  } catch {
    return withoutTrailingBlanks(start.split(delimiter));
  }
}

/** The lines above the header, each taken alone. */
export function rowsAbove(text: string, { delimiter, firstLine }: TableLayout): TableRow[] {
  return text
    .split('\n', firstLine - 1)
    .flatMap((line, at) => (/[^\s,;|"]/.test(line) ? { cells: cellsOf(line, delimiter), line: at + 1 } : []));
}

/** The rows that hold anything, from the header on. */
export function readRows(text: string, layout: TableLayout, notes: ImportNotes): TableRow[] {
  let offset = 0;
  for (let line = 1; line < layout.firstLine; line++) offset = text.indexOf('\n', offset) + 1;
  const body = text.slice(offset);
  const rows = parseRows(body, layout, false);
  assertLastRowWhole(body, rows);

  const kept = rows.filter(({ cells }) => !cells[0]?.startsWith('#') || cells.slice(1).some(Boolean));
  notes.count('Lines of titles and comments skipped', layout.titleLines + rows.length - kept.length);
  return kept;
}

function parseRows(body: string, layout: TableLayout, allowsStrayQuotes: boolean): TableRow[] {
  const rows: TableRow[] = [];
  let linesRead = 0;
  let recordsRead = 0;
  const unclosed = (): PublicError => {
    const blank = body.split('\n').findIndex((text, index) => index >= linesRead && /\S/.test(text));
    const cause = 'A quotation mark in this row is not closed. The file may be cut short.';
    return badLine(layout.firstLine + Math.max(blank, linesRead), cause);
  };
  const keep = (cells: string[], { lines }: { lines: number }): null => {
    // A cell that was never closed has run on to the next quotation mark, and swallowed the rows between.
    if (allowsStrayQuotes && cells.some((cell) => cell.startsWith('"') && cell.includes('\n'))) {
      throw unclosed();
    }
    const breaks = cells.reduce((sum, cell) => sum + (cell.match(/\n/g)?.length ?? 0), 0);
    const trimmed = cells.map((cell) => cell.trim());
    if (trimmed.some(Boolean)) rows.push({ cells: trimmed, line: layout.firstLine + lines - breaks - 1 });
    linesRead = lines;
    limitEntries(rows.length - 1);
    if (++recordsRead > SPREADSHEET_ROWS) throw limitExceeded('importStatements', 'The number of rows');
    return null;
  };
  try {
    parse(body, {
      ...OPTIONS,
      delimiter: layout.delimiter,
      relax_quotes: allowsStrayQuotes,
      on_record: keep,
    });
    return rows;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (allowsStrayQuotes || error.code === 'CSV_QUOTE_NOT_CLOSED') throw unclosed();
    return parseRows(body, layout, true);
  }
}

/** People leave out empty cells at the end of a row, but not in the last row alone and without a line end. */
function assertLastRowWhole(body: string, rows: TableRow[]): void {
  const [last, width] = [rows.at(-1), rows[0]?.cells.length ?? 0];
  if (!last || body.endsWith('\n') || last.cells.length >= width || rows.length < 3) return;
  if (rows.every((row) => row === last || row.cells.length === width)) {
    throw badLine(
      last.line,
      `This row has ${last.cells.length} of ${width} cells. The file may be cut short.`,
    );
  }
}

/** The rows beneath a header, none of which may reach beyond it. */
export function rowsUnder(header: TableRow, rows: TableRow[], notes: ImportNotes): TableRow[] {
  const named = withoutTrailingBlanks(header.cells);
  const names = named.map(plainName);
  return rows.filter(({ cells, line }) => {
    const filled = withoutTrailingBlanks(cells).length;
    if (filled > named.length && cells.length > header.cells.length) {
      throw badLine(
        line,
        `This row has ${filled} cells, but the header has ${named.length}. ` +
          'Put a cell that holds the separator in double quotes.',
      );
    }
    notes.count('Cells without a header ignored', cells.slice(named.length).filter(Boolean).length);
    const isHeader =
      filled === names.length && names.every((name, at) => plainName(cells[at] ?? '') === name);
    if (isHeader) notes.count('Repeated headers skipped');
    return !isHeader;
  });
}

/** The first cells of a column that hold anything. */
export function sampleOf(rows: readonly TableRow[], column: number): string[] {
  const sample: string[] = [];
  for (const { cells } of rows) if (cells[column] && sample.push(cells[column]) >= SAMPLE_CELLS) break;
  return sample;
}
