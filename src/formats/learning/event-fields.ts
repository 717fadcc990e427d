import { dateColumnsOf } from './date-column.js';
import { plainName } from './values.js';

/** What each field may be called, the best name first. */
const NAMES = {
  id: ['id', 'eventid'],
  type: ['type', 'eventtype'],
  personId: [
    'personid',
    'learnerid',
    'studentid',
    'userid',
    'pupilid',
    'person',
    'learner',
    'student',
    'user',
    'pupil',
    'studentname',
    'pupilname',
    'learnername',
  ],
  conceptId: ['conceptid', 'topicid', 'concept', 'topic', 'conceptname', 'topicname'],
  modality: ['modality'],
  result: ['result', 'outcome'],
  outOf: [
    'outof',
    'max',
    'maximum',
    'maxmark',
    'maxmarks',
    'maxscore',
    'maxpoints',
    'possible',
    'pointspossible',
  ],
  context: ['context'],
  source: ['source'],
  time: ['time'],
  selfReportedConfidence: ['selfreportedconfidence', 'confidence'],
};

export type EventField = keyof typeof NAMES | 'timestamp' | 'firstName';

// Other files have these too, so they count only beside the rest of a result.
const MARK_NAMES = ['mark', 'marks', 'score', 'grade', 'percent', 'percentage', 'points', 'passfail'];
const WEAK_NAMES = {
  personId: ['name', 'fullname', 'email', 'emailaddress', 'username'],
  conceptId: ['skill'],
};

const FIRST_NAMES = ['firstname', 'forename', 'givenname'];
const LAST_NAMES = ['lastname', 'surname', 'familyname'];

/** What follows a header and is no part of its name: a unit, a maximum, or that it may be left blank. */
const REMARK = /\((?:0 ?[-–] ?1|optional)\)$|\(?(?:%|(?:\/|out of|max\.?) ?[\d.,]+)\)?$/i;

const TELLING: EventField[] = ['personId', 'conceptId', 'modality', 'result', 'selfReportedConfidence'];

/** The field that each header or key stands for by its name, if any. Of two names for a field, the better one counts. */
function namedFieldsOf(headers: string[]): (EventField | undefined)[] {
  const names = headers.map(
    (header) => plainName(header.replace(REMARK, '')) || (header.includes('%') ? 'percent' : ''),
  );
  const fields = new Map<string, EventField>();
  const has = (field: string): boolean => [...fields.values()].includes(field as EventField);
  const assign = (field: string, synonyms: string[]): void => {
    const name = synonyms.find((synonym) => names.includes(synonym));
    if (name !== undefined && !has(field)) fields.set(name, field as EventField);
  };
  for (const [field, synonyms] of Object.entries(NAMES)) assign(field, synonyms);
  if (!has('selfReportedConfidence')) assign('result', MARK_NAMES);
  if (has('result') && (has('personId') || has('conceptId') || names.includes('skill'))) {
    if (!has('personId') && LAST_NAMES.some((name) => names.includes(name))) assign('firstName', FIRST_NAMES);
    if (has('firstName')) assign('personId', LAST_NAMES);
    for (const [field, synonyms] of Object.entries(WEAK_NAMES)) assign(field, synonyms);
  }
  return names.map((name) => fields.get(name));
}

/** The same, with the column that dates the events. `cellsAt` gives a sample of a column. */
export function eventFieldsOf(
  headers: string[],
  cellsAt: (column: number) => readonly unknown[],
  line?: number,
): (EventField | undefined)[] {
  const fields = namedFieldsOf(headers);
  // Ignoring "Test date" would make old results count as today's.
  const { chosen } = dateColumnsOf(
    headers.map((header, at) => (fields[at] ? '' : header)),
    cellsAt,
    line,
  );
  return fields.map((field, at) => (at === chosen ? 'timestamp' : field));
}

/** Two telling fields are enough, so that a file that lacks a third can be told so. */
export function namesEventFields(headers: string[]): boolean {
  const fields = new Set(namedFieldsOf(headers));
  const telling = TELLING.filter((field) => fields.has(field));
  return (
    telling.length > 2 ||
    (telling.length === 2 && (fields.has('modality') || (fields.has('personId') && fields.has('conceptId'))))
  );
}
