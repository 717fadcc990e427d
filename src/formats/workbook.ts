// An .xlsx workbook becomes CSV, so that one reader serves both. A row keeps its number as its line.

import { stringify } from 'csv-stringify/sync';
import { unzipSync, zipSync } from 'fflate';
import { readXlsx } from 'hucre/xlsx';
import { PublicError } from '../common/errors.js';
import { limitExceeded, LIMITS } from '../common/limits.js';
import { denoised } from '../common/rounding.js';
import type { Decoded } from './decode.js';
import { ImportNotes } from './import-notes.js';
import { edgeHeader } from './learning/edge-columns.js';
import { NoMarksError, readMarkbook } from './learning/markbook.js';
import { recognise } from './learning/recognise.js';
import { cellsOf } from './learning/table.js';

type Sheet = Awaited<ReturnType<typeof readXlsx>>['sheets'][number];

const FRACTION = /[?#]\/[\d?#]/;

/** Its XML parts alone. A small archive can unpack to gigabytes, and the reader's own limit is far above ours. */
function withinLimit(bytes: Uint8Array): Uint8Array {
  let size = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(?:xml|rels)$/.test(name)) return false;
      if ((size += originalSize) > LIMITS.workbookBytes)
        throw limitExceeded('workbookBytes', 'The unpacked workbook');
      return true;
    },
  });
  return zipSync(parts, { level: 0 });
}

/** A spreadsheet stores 92% as 0.92, and only the cell's format tells that from a mark of 0.92. */
function textOf(value: unknown, format = ''): string {
  if (value instanceof Date) {
    const [day = '', time = ''] = new Date(Math.round(value.getTime() / 1000) * 1000)
      .toISOString()
      .split(/T|\./);
    // A time alone is stored as one on the day from which the spreadsheet counts.
    return value.getUTCFullYear() < 1905 ? time : time === '00:00:00' ? day : `${day} ${time}`;
  }
  if (typeof value !== 'number')
    return typeof value === 'string' || typeof value === 'boolean' ? String(value).replace(/\s+/g, ' ') : '';
  const shown = format.replace(/["\\]/g, '');
  // The format 0"/10" shows 9 as 9/10.
  const outOf = /^[0#.]+ ?(\/ ?\d+)$/.exec(shown)?.[1];
  if (outOf && shown !== format) return `${value}${outOf}`;
  // A percent sign in quotes or after a backslash is only shown, and does not scale the number.
  const scales = format.replace(/"[^"]*"|\\./g, '').includes('%');
  return scales ? `${denoised(value * 100)}%` : `${value}${format.includes('%') ? '%' : ''}`;
}

function csvOf({ rows, cells }: Sheet): string {
  // Typed into a cell that is formatted as a fraction, 9/10 is stored as 0.9. Beside 7½, a ½ is half a point instead.
  const columnsOfPoints = new Set<number>();
  for (const [place, { value, style }] of cells ?? [])
    if (FRACTION.test(style?.numFmt ?? '') && typeof value === 'number' && value > 1)
      columnsOfPoints.add(Number(place.split(',')[1]));
  const texts = rows.map((row, down) =>
    row.map((value, across) => {
      const cell = cells?.get(`${down},${across}`);
      // A program that writes a formula may leave it to the spreadsheet to work out, and that is no blank.
      if (cell?.formula !== undefined && value === null) return `=${textOf(cell.formula)}`;
      const format = cell?.style?.numFmt ?? '';
      return textOf(value, FRACTION.test(format) && !columnsOfPoints.has(across) ? '0%' : format);
    }),
  );
  // No cell has a tab left in it, and tabs are what the reader of tables tries first.
  return stringify(texts, { delimiter: '\t' });
}

async function sheetsOf(bytes: Uint8Array): Promise<Sheet[]> {
  try {
    return (await readXlsx(withinLimit(bytes), { readStyles: true })).sheets;
  } catch (cause) {
    if (cause instanceof PublicError) throw cause;
    const message = `The workbook cannot be read: ${(cause as Error).message}. Save it again, or as CSV.`;
    throw new PublicError('BAD_USER_INPUT', message, {}, { cause });
  }
}

/** A class list or a cover sheet may come first. A sheet with a bad mark counts, so that its error is shown. */
function surelyHoldsEntries(content: string): boolean {
  const file = recognise(content);
  if (file?.shape === 'edge-table')
    return edgeHeader(cellsOf(file.text.split('\n')[file.layout.firstLine - 1] ?? '', '\t')) !== undefined;
  if (file?.shape !== 'markbook') return file !== undefined && file.shape !== 'refused';
  try {
    readMarkbook(file.text, file.layout, {});
    return true;
  } catch (error) {
    return !(error instanceof NoMarksError);
  }
}

/** Reads the first sheet that holds results or concepts. */
export async function readWorkbook(bytes: Uint8Array): Promise<Decoded> {
  const sheets = (await sheetsOf(bytes))
    .filter(({ hidden, veryHidden }) => !hidden && !veryHidden)
    .map((sheet) => ({ name: sheet.name, text: csvOf(sheet) }))
    .filter(({ text }) => /\S/.test(text));
  const chosen =
    sheets.find(({ text }) => surelyHoldsEntries(text)) ??
    sheets.find(({ text }) => (recognise(text)?.shape ?? 'refused') !== 'refused') ??
    sheets[0];
  if (!chosen) throw new PublicError('BAD_USER_INPUT', 'The workbook is empty.');
  if (!recognise(chosen.text))
    throw new PublicError(
      'BAD_USER_INPUT',
      'The workbook has no sheet of results or of prerequisites. Give its columns a header, such as Pupil and one for each topic.',
    );
  const notes = new ImportNotes();
  for (const sheet of sheets)
    if (sheet !== chosen)
      notes.countNamed(
        `Only the sheet "${chosen.name}" was read. Save any other as a file of its own. Sheets skipped`,
        sheet.name,
      );
  return { text: chosen.text, notes: notes.list() };
}
