// The three ways in which events are written down. Each gives the same rows to `readEvents`.

import { badLine, PublicError } from '../../common/errors.js';
import { ImportNotes } from '../import-notes.js';
import { type JsonSource, parseJson } from '../json-source.js';
import { type EventField, eventFieldsOf } from './event-fields.js';
import { type EventRow, readEvents } from './events.js';
import type { EventFile, ReadingHints } from './learning-file.js';
import { maximumIn } from './markbook-columns.js';
import { type TableLayout, readRows, type TableRow, rowsUnder, sampleOf } from './table.js';
import { Tree } from './tree.js';
import { isRecord, limitEntries, type LineFinder, tidy } from './values.js';

type ColumnFields = (EventField | undefined)[];

export function readEventTable(text: string, layout: TableLayout, hints: ReadingHints): EventFile {
  const notes = new ImportNotes();
  const [header = { cells: [], line: layout.firstLine }, ...rest] = readRows(text, layout, notes);
  const fields = eventFieldsOf(header.cells, (at) => sampleOf(rest, at), header.line);
  checkHeader(header, fields);
  header.cells.forEach((name, at) => {
    if (name && !fields[at]) notes.countNamed('Columns ignored', name);
  });
  const resultHeader = header.cells[fields.indexOf('result')] ?? '';
  const outOf = /^percent(?:age)?$/i.test(resultHeader) ? 100 : maximumIn(resultHeader).outOf;
  const rows = rowsUnder(header, rest, notes).map(({ cells, line }) => {
    // People leave out the empty cells at the end of a row.
    const row = rowOf(
      fields,
      fields.map((_, at) => cells[at] ?? ''),
      () => line,
    );
    row.value.outOf = tidy(row.value.outOf) ?? outOf;
    return row;
  });
  return readEvents(rows, hints, notes);
}

export function readEventJson(source: JsonSource, hints: ReadingHints): EventFile {
  const root = new Tree(source);
  const list = Array.isArray(root.value) ? root : root.field('events');
  const isOneEvent = list.value === null && root.entries().length > 1;
  const records = (isOneEvent ? [root] : list.items()).map((item): [object, LineFinder] => [
    item.record(),
    item.line,
  ]);
  return readRecords(records, hints);
}

export function readEventLines(text: string, hints: ReadingHints): EventFile {
  const records: [object, LineFinder][] = [];
  text.split(/\r\n?|\n/).forEach((content, index) => {
    if (!/[^\s\u200B]/.test(content)) return;
    limitEntries(records.push([parseLine(content, index + 1), () => index + 1]));
  });
  return readRecords(records, hints);
}

function parseLine(content: string, line: number): object {
  let value: unknown;
  try {
    ({ value } = parseJson(content));
  } catch (error) {
    if (!(error instanceof PublicError)) throw error;
    throw badLine(line, error.message.replace(/^(?:Line 1: )?The file/, 'This line'));
  }
  if (!isRecord(value)) throw badLine(line, 'Each line must hold one event, as a JSON object.');
  return value;
}

function readRecords(records: [object, LineFinder][], hints: ReadingHints): EventFile {
  const notes = new ImportNotes();
  const ignored = new Set<string>();
  // Most events of a file have the same keys.
  const fieldsByKeys = new Map<string, ColumnFields>();
  const rows = records.map(([record, line]) => {
    const keys = Object.keys(record);
    const signature = JSON.stringify(keys);
    const fields = fieldsByKeys.get(signature) ?? eventFieldsOf(keys, (at) => [Object.values(record)[at]]);
    fieldsByKeys.set(signature, fields);
    for (const key of keys.filter((_, at) => !fields[at])) ignored.add(key);
    return rowOf(fields, Object.values(record), line);
  });
  for (const key of ignored) notes.countNamed('Fields ignored', key);
  return readEvents(rows, hints, notes);
}

function rowOf(fields: ColumnFields, values: unknown[], line: LineFinder): EventRow {
  const row: EventRow = { value: {}, line };
  values.forEach((value, at) => {
    const field = fields[at];
    if (field) row.value[field] = value;
  });
  const { firstName, personId } = row.value;
  if (firstName) row.value.personId = [firstName, personId].map(tidy).join(' ');
  return row;
}

function checkHeader({ line }: TableRow, fields: ColumnFields): void {
  const named = fields.filter((field) => field !== undefined);
  const twice = named.find((field, at) => named.indexOf(field) < at);
  if (twice) throw badLine(line, `The header has the column ${twice} twice.`);
  const needed: EventField[] = named.includes('selfReportedConfidence')
    ? ['personId', 'conceptId']
    : ['personId', 'conceptId', 'result'];
  const missing = needed.filter((field) => !named.includes(field));
  if (missing.length > 0) throw badLine(line, `The header of these events lacks ${missing.join(' and ')}.`);
}
