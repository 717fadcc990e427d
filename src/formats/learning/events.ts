import { badLine, PublicError } from '../../common/errors.js';
import { caption } from '../../common/text.js';
import { object } from '../../common/validation.js';
import { MODALITIES, RESULTS, verificationInput, type VerificationRecord } from '../../trust/core/events.js';
import type { ImportNotes } from '../import-notes.js';
import { readDates } from './date-order.js';
import type { EventField } from './event-fields.js';
import type { EventFile, Located, ReadingHints } from './learning-file.js';
import { checkAt, choice, compact, tidy, typed, typedFraction, typedId, typedOrBlank } from './values.js';

type EventValues = Partial<Record<EventField, unknown>>;
export type EventRow = Located<EventValues>;

const { shape } = verificationInput;

const typeOf = object({ type: typedOrBlank(choice(['verification', 'claim'])) });
const verification = object({
  id: typedOrBlank(shape.id),
  personId: typedId,
  conceptId: typedId,
  modality: typed(choice(MODALITIES)),
  result: typed(choice(RESULTS)),
  context: typedOrBlank(shape.context),
  source: typedOrBlank(shape.source),
});
const claim = object({ personId: typedId, conceptId: typedId, selfReportedConfidence: typed(typedFraction) });

const NOT_OF_A_CLAIM = ['id', 'modality', 'result', 'context', 'source'] as const;

export function readEvents(rows: EventRow[], hints: ReadingHints, notes: ImportNotes): EventFile {
  if (rows.length === 0) throw new PublicError('BAD_USER_INPUT', 'The file holds no events.');
  const written = rows.map(({ value, line }) => ({ value: writtenTime(value), line }));
  const timestamps = readDates(written, hints, notes);
  const file: EventFile = { kind: 'events', format: 'events', verifications: [], claims: [], notes: [] };
  const byId = new Map<string, Located<VerificationRecord>>();
  const seen = new Set<string>();
  const countRepeat = (event: object): void => {
    const before = seen.size;
    if (seen.add(JSON.stringify(event)).size === before) notes.count('Repeated events kept');
  };

  rows.forEach(({ value: fields, line }, index) => {
    const timestamp = timestamps[index];
    const has = (field: EventField): boolean => tidy(fields[field]) !== undefined;
    const { type } = checkAt(line, typeOf, fields);
    // In a sheet of claims alone, a row with an empty confidence is still a claim.
    const assesses =
      'modality' in fields ? has('selfReportedConfidence') : 'selfReportedConfidence' in fields;
    if (type ? type === 'claim' : assesses && !has('modality') && !has('result')) {
      const { selfReportedConfidence: confidence, ...ids } = checkAt(line, claim, fields);
      const value = compact({ ...ids, confidence, timestamp });
      for (const field of NOT_OF_A_CLAIM.filter(has))
        notes.countNamed('Values that a claim does not keep', field);
      countRepeat(value);
      file.claims.push({ value, line });
      return;
    }
    const event = { value: compact({ ...checkAt(line, verification, fields), timestamp }), line };
    if (has('selfReportedConfidence')) notes.count('Self-reported confidences of verifications ignored');
    if (isKnownById(event, byId)) {
      notes.count('Repeated events with the same id read once');
      return;
    }
    countRepeat(event.value);
    file.verifications.push(event);
  });
  return { ...file, notes: notes.list() };
}

/** A sheet may have the day and the time in two columns. */
function writtenTime({ timestamp, time }: EventValues): string | undefined {
  const parts = [tidy(timestamp), tidy(time)].filter((part) => part !== undefined);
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
