import { plainName } from './values.js';

/** What each field may be called, the best name first. */
const NAMES = {
  id: ['id', 'eventid'],
  type: ['type', 'eventtype'],
  personId: ['personid', 'learnerid', 'studentid', 'userid', 'person', 'learner', 'student', 'user'],
  conceptId: ['conceptid', 'topicid', 'concept', 'topic'],
  modality: ['modality'],
  result: ['result', 'outcome'],
  context: ['context'],
  source: ['source'],
  timestamp: ['timestamp', 'datetime', 'date', 'when'],
  time: ['time'],
  selfReportedConfidence: ['selfreportedconfidence', 'confidence'],
};

export type EventField = keyof typeof NAMES;

const DATE_HEADER = /^(?!.*birth).*\b(?:date|day|timestamp|datum|fecha|\w+(?:ed|en) (?:at|on))\b/i;

const TELLING: EventField[] = ['personId', 'conceptId', 'modality', 'result', 'selfReportedConfidence'];

/** The field that each header or key stands for, if any. Of two names for a field, the better one counts. */
export function eventFieldsOf(headers: string[]): (EventField | undefined)[] {
  // A unit or a zone, as in "Timestamp (UTC)", is dropped only where it cannot change the meaning.
  const names = headers.map((header) => plainName(header.replace(/\((?:utc|0 ?[-–] ?1|optional)\)$/i, '')));
  const fields = new Map<string | undefined, EventField>();
  for (const [field, synonyms] of Object.entries(NAMES)) {
    fields.set(
      synonyms.find((synonym) => names.includes(synonym)),
      field as EventField,
    );
  }
  // Ignoring "Test date" would make old results count as today's.
  if (!names.some((name) => fields.get(name) === 'timestamp')) {
    const dated = headers.findIndex((header) =>
      DATE_HEADER.test(header.replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ')),
    );
    if (dated >= 0 && !fields.has(names[dated])) fields.set(names[dated], 'timestamp');
  }
  return names.map((name) => fields.get(name));
}

/** Two telling fields are enough, so that a file that lacks a third can be told so. */
export function namesEventFields(headers: string[]): boolean {
  const fields = new Set(eventFieldsOf(headers));
  const telling = TELLING.filter((field) => fields.has(field));
  return (
    telling.length > 2 ||
    (telling.length === 2 && (fields.has('modality') || (fields.has('personId') && fields.has('conceptId'))))
  );
}
