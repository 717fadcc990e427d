import { atLine, badInput, badLine, PublicError } from '../../common/errors.js';
import { caption } from '../../common/text.js';
import { object } from '../../common/validation.js';
import { MODALITIES, verificationInput, type VerificationRecord } from '../../trust/core/events.js';
import { BadRows } from '../bad-rows.js';
import type { ImportNotes } from '../import-notes.js';
import { readDates } from './date-order.js';
import type { EventField } from './event-fields.js';
import { modalityOf } from './hints.js';
import type { EventFile, Located, ReadingHints } from './learning-file.js';
import { resultOf } from './marks.js';
import { twinsAmong } from './names.js';
import {
  checkAt,
  choice,
  compact,
  onLine,
  tidy,
  typed,
  typedFraction,
  typedId,
  typedMaximum,
  typedOrBlank,
} from './values.js';

type EventValues = Partial<Record<EventField, unknown>>;
export type EventRow = Located<EventValues>;

const { shape } = verificationInput;

const typeOf = object({ type: typedOrBlank(choice(['verification', 'claim'])) });
const verification = object({
  id: typedOrBlank(shape.id),
  personId: typedId,
  conceptId: typedId,
  modality: typedOrBlank(choice(MODALITIES)),
  outOf: typedOrBlank(typedMaximum),
  context: typedOrBlank(shape.context),
  source: typedOrBlank(shape.source),
});
const claim = object({ personId: typedId, conceptId: typedId, selfReportedConfidence: typed(typedFraction) });

const NOT_OF_A_CLAIM = ['id', 'modality', 'result', 'context', 'source'] as const;

export function readEvents(rows: EventRow[], hints: ReadingHints, notes: ImportNotes): EventFile {
  if (rows.length === 0) throw new PublicError('BAD_USER_INPUT', 'The file holds no events.');
  const written = rows.map(({ value, line }) => ({ value: writtenTime(value), line }));
  const badRows = new BadRows();
  const timestamps = readDates(written, hints, notes, badRows);
  const file: EventFile = { kind: 'events', format: 'events', verifications: [], claims: [], notes: [] };
  const byId = new Map<string, Located<VerificationRecord>>();
  const seen = new Set<string>();
  const countRepeat = (event: object): void => {
    const before = seen.size;
    if (seen.add(JSON.stringify(event)).size === before) notes.count('Repeated events kept');
  };

  function readRow({ value: fields, line }: EventRow, timestamp: Date | undefined): void {
    const has = (field: EventField): boolean => tidy(fields[field]) !== undefined;
    const { type } = checkAt(line, typeOf, fields);
    // In a sheet of claims alone, a row with an empty confidence is still a claim.
    const assesses =
      'modality' in fields || 'result' in fields
        ? has('selfReportedConfidence')
        : 'selfReportedConfidence' in fields;
    if (type ? type === 'claim' : assesses && !has('modality') && !has('result')) {
      const { selfReportedConfidence: confidence, ...ids } = checkAt(line, claim, fields);
      const value = compact({ ...ids, confidence, timestamp });
      for (const field of NOT_OF_A_CLAIM.filter(has))
        notes.countNamed('Values that a claim does not keep', field);
      countRepeat(value);
      file.claims.push({ value, line });
      return;
    }
    const record = verificationOf({ value: fields, line }, hints, notes);
    if (!record) return;
    const event = { value: compact({ ...record, timestamp }), line };
    if (has('selfReportedConfidence')) notes.count('Self-reported confidences of verifications ignored');
    if (isKnownById(event, byId)) {
      notes.count('Repeated events with the same id read once');
      return;
    }
    countRepeat(event.value);
    file.verifications.push(event);
  }

  rows.forEach((row, index) => badRows.attempt(() => readRow(row, timestamps[index])));
  badRows.assertNone();
  noteTwins([...file.verifications, ...file.claims], notes);
  return { ...file, notes: notes.list() };
}

export function noteTwins(events: readonly Located<{ personId: string }>[], notes: ImportNotes): void {
  for (const twins of twinsAmong(events.map(({ value }) => value.personId)))
    notes.countNamed('People whose names differ only in case or spacing, kept apart', twins);
}

/** Undefined for a blank mark or an absence. */
function verificationOf(
  { value: fields, line }: EventRow,
  hints: ReadingHints,
  notes: ImportNotes,
): VerificationRecord | undefined {
  const { id, personId, conceptId, modality, outOf, context, source } = checkAt(line, verification, fields);
  const mark = tidy(fields.result) ?? ('result' in fields ? '' : undefined);
  if (typeof mark !== 'string' && typeof mark !== 'boolean')
    throw atLine(
      line(),
      badInput('result', 'must be demonstrated, partial, failed or a mark, but is missing'),
    );
  const result = onLine(line, () => resultOf(String(mark), { field: 'result', outOf }, hints, notes));
  return (
    result && {
      id,
      personId,
      conceptId,
      modality: modality ?? modalityOf(hints, notes),
      result,
      context,
      source,
    }
  );
}

/** A sheet may have the day and the time in two columns. */
function writtenTime({ timestamp, time }: EventValues): string | undefined {
  const parts = [tidy(timestamp), tidy(time)].filter((part) => part !== undefined && part !== '-');
  return parts.map((part) => (typeof part === 'string' ? part : '(not text)')).join(' ') || undefined;
}

/** An id stands for one event. */
function isKnownById(
  event: Located<VerificationRecord>,
  byId: Map<string, Located<VerificationRecord>>,
): boolean {
  const { id } = event.value;
  if (id === undefined) return false;
  const earlier = byId.get(id);
  if (!earlier) byId.set(id, event);
  else if (JSON.stringify(earlier.value) !== JSON.stringify(event.value)) {
    const cause = `The id "${caption(id)}" belongs to another event, on line ${earlier.line() ?? '?'}.`;
    throw badLine(event.line(), cause);
  }
  return earlier !== undefined;
}
