// An .xlsx workbook becomes CSV, so that one reader serves both. A row keeps its number as its line.

import { stringify } from 'csv-stringify/sync';
import { unzipSync, zipSync } from 'fflate';
import { readXlsx } from 'hucre/xlsx';
import { PublicError } from '../common/errors.js';
import { limitExceeded, LIMITS } from '../common/limits.js';
import { denoised } from '../common/rounding.js';
import type { Decoded } from './decode.js';
import { ImportNotes } from './import-notes.js';
import { recognise } from './learning/recognise.js';

type Sheet = Awaited<ReturnType<typeof readXlsx>>['sheets'][number];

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
  // A percent sign in quotes or after a backslash is only shown, and does not scale the number.
  const scales = format.replace(/"[^"]*"|\\./g, '').includes('%');
  return scales ? `${denoised(value * 100)}%` : `${value}${format.includes('%') ? '%' : ''}`;
}

function csvOf({ rows, cells }: Sheet): string {
  const texts = rows.map((row, down) =>
    row.map((value, across) => textOf(value, cells?.get(`${down},${across}`)?.style?.numFmt)),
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

/** Reads the first sheet that holds results or concepts. */
export async function readWorkbook(bytes: Uint8Array): Promise<Decoded> {
  const sheets = (await sheetsOf(bytes))
    .filter(({ hidden, veryHidden }) => !hidden && !veryHidden)
    .map((sheet) => ({ name: sheet.name, text: csvOf(sheet) }))
    .filter(({ text }) => /\S/.test(text));
  const chosen = sheets.find(({ text }) => (recognise(text)?.shape ?? 'refused') !== 'refused') ?? sheets[0];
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
