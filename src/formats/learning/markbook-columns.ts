// What each column of a markbook is, by its header and by what stands beneath it.

import { parseDate } from './dates.js';
import { isSureMark, numberIn, parseMark } from './marks.js';
import { plainName } from './values.js';

const PUPIL =
  '(?:pupil|student|learner|person|child|candidate|participant|trainee|schüler(?:in)?|élève|alumno)s?';
const FIRST_NAME = new RegExp(`^(?:${PUPIL}|legal)?(?:firstname|forename|givenname|first|vorname|prénom)s?$`);
const LAST_NAME = new RegExp(`^(?:${PUPIL}|legal)?(?:lastname|surname|familyname|last|nachname|apellidos?)$`);
/** The best first. The names come before the ids, as those are what a teacher knows a pupil by. */
const PERSON = [
  /^personid$/,
  new RegExp(`^(?:${PUPIL}(?:full)?(?:names?)?|nameof${PUPIL}|(?:last|sur)name(?:first|fore)name)$`),
  /^(?:(?:your|full|yourfull|whatisyour(?:full)?)?names?|nom|nombre)$/,
  new RegExp(`^${PUPIL}(?:id|number|no)$`),
  /^(?:e?mail(?:address|adresse)?|username|user(?:id)?|login)$/,
];

const FILLER = String.raw`(?: (?:marks?|scores?|points|grade|percent(?:age)?|result))*`;
const TOTAL = new RegExp(
  String.raw`^(?:(?:total|overall|average|avg|mean|sum|final)${FILLER}|(?!moving)(?:.* )?(?:total|average|avg|overall)${FILLER}|` +
    String.raw`(?:total|average|avg|overall) (?:so far|to date|(?:of|for) (?:the |all )?(?:tests|marks|topics|term|year)|(?:term|week|semester|year) ?\d*|autumn|spring|summer|fall)|` +
    String.raw`(?:total|average|avg|mean) of \d.*|subtotal|tot|av|gpa|(?:.* )?gesamt(?:punkte|note)?|summe|durchschnitt|moyenne(?: générale)?|promedio|` +
    String.raw`(?:.* )?(?:current|final) (?:score|points|grade)|score|grade|marks?|points|result|percent|)$`,
);
/** These never hold a result, whatever their cells look like. */
const NEVER_A_TOPIC =
  /^(?:(?:sis|integration|canvas|adm|admission|reg|registration|serial|s[lr]?|roll|candidate|student|pupil|user)*(?:user|login)?(?:id|idnumber|idnummer|no|nr|num)|(?:admission|registration|serial|roll|candidate|student|pupil|user)(?:number|code)|sn|homeroom|(?:tutor|form|teaching)group|upn|uln|gender|sex|mf|(?:days|times)?(?:absent|absences?|lates?|tard(?:y|ies))|(?:reading|spelling)age|iep|ell|esl|ehcp|lac|freeschoolmeals|gifted|.*attendance|.*target.*|predicted.*|(?:class)?rank|sen|send|eal|pp|fsm|pupilpremium|(?:teacher)?(?:comments?|notes?|feedback|remarks?)|state|status|timetaken|duration|attempts?|phone|lastdownloaded.*|zuletzt.*geladen|suspended)$/;
/** These may be topics, and are if their cells can be nothing but marks. */
const SELDOM_A_TOPIC =
  /^(?:number|index|effort|behaviou?r|section|class|klasse|classe|form|group|set|year|yeargroup|gradelevel|age|house|period|term|seat|table|room|position|institution|department|time)$/;

const UNIT = String.raw` ?(?:marks?|points?|pts?)\.?`;
const MAXIMA = [
  String.raw`[([]\s*(?:\/|out of|max(?:imum)?\.?:?)\s*([\d.,]+)[^)\]]*[)\]]`,
  String.raw`[([]([\d.,]+)${UNIT}[)\]]`,
  String.raw`(?:[-–,:] )?(?:(?<!\d)\/|\s\/|\bout of|\bmax(?:imum)?\.?:?)\s*([\d.,]+)(?:${UNIT})?`,
  // "Plotting 2 points" is a topic, so the number must be set apart.
  String.raw`[-–,:] ([\d.,]+)${UNIT}`,
  String.raw`\s([\d.,]+) ?(?:marks|pts)\.?`,
  // The percent sign of "Essay (20%)" belongs to a weight.
  String.raw`\(?(%)(?<!\([\d.,]+ ?%)\)?`,
];
const MAXIMUM = new RegExp(String.raw`\s*(?:${MAXIMA.join('|')})$`, 'i');
const BRACKETED_NUMBER = /\s*[([（](\d+)[)\]）]$/;
const DATED = /^(.*?\p{L}.*?)[\s,(–-]+\(?(\d{1,4}[-/.]\d\d?[-/.]\d{2,4}|\d\d? \p{L}{3,9} \d{4})\)?$/u;
/** Moodle puts the kind of an activity before its name, and the way in which its grade is shown after it. */
const MOODLE = /^(?:[\p{L}\d ]{1,25}: )?(.*) \((Real|Percentage|Letter)\)$/u;
/** Google Forms has three columns for each question of a quiz. */
const FORMS = /^(.*) \[(Score|Feedback)\]$/;

const QUESTION = /[.?:…]$|=|^(?:\S+\s+){4}\S/;

/** A header without the maximum that it ends in, as in "Fractions /10" or "Fractions (%)". */
export function maximumIn(header: string): { name: string; outOf?: number } {
  const match = MAXIMUM.exec(header);
  if (!match) return { name: header };
  const [, ...found] = match as (string | undefined)[];
  const digits = found.find((each) => each !== undefined) ?? '';
  return { name: header.slice(0, match.index), outOf: digits === '%' ? 100 : numberIn(digits) };
}

interface PersonColumns {
  /** Those whose cells, joined, name the pupil. */
  columns: number[];
  /** Whether it is a word that other tables have too, such as "Name". */
  isVague: boolean;
}

export function personColumnsOf(headers: readonly string[]): PersonColumns | undefined {
  const names = headers.map(plainName);
  const find = (pattern: RegExp): number => names.findIndex((name) => pattern.test(name));
  const [first, last] = [find(FIRST_NAME), find(LAST_NAME)];
  const ranked = PERSON.map(find);
  const rank = ranked.findIndex((at) => at >= 0);
  if (rank !== 0 && first >= 0 && last >= 0) return { columns: [first, last], isVague: false };
  // Beside one half of a name, "Name" or "Pupil" is the other.
  const [whole = -1, isNamed] = [ranked[rank], rank === 1 || rank === 2];
  if (isNamed && last >= 0) return { columns: [whole, last], isVague: false };
  if (rank === 2 && first >= 0) return { columns: [first, whole], isVague: false };
  // Beside "Name", "Student" is a number.
  const name = ranked[2] ?? -1;
  if (rank === 1 && name >= 0 && !names[whole]?.includes('name')) return { columns: [name], isVague: false };
  const column = ranked[rank] ?? Math.max(first, last);
  return column < 0 ? undefined : { columns: [column], isVague: rank === 2 || rank === 4 };
}

export interface Topic {
  name: string;
  outOf?: number;
  /** A number in brackets, which is the maximum only if nothing else is. */
  bracketed?: { name: string; outOf: number };
  date?: string;
}

export type TopicColumn = Topic & { at: number };

type ColumnKind = Topic | 'total' | 'detail' | 'no marks';

interface Sheet {
  headers: readonly string[];
  /** Canvas ends each header with the id of its assignment. */
  isCanvas: boolean;
  /** The responses to a Google Forms quiz have its one score, and the answers as they were given. */
  holdsAnswers: boolean;
}

/** The name that is left of a header once its tool's additions are gone, or undefined if the column repeats another. */
function ownNameOf(header: string, { headers, isCanvas }: Sheet): string | undefined {
  const [, activity, shownAs] = MOODLE.exec(header) ?? [];
  if (activity !== undefined) {
    const hasPercentage = headers.includes(header.replace(/\(\w+\)$/, '(Percentage)'));
    return shownAs === 'Percentage' || (shownAs === 'Real' && !hasPercentage) ? activity : undefined;
  }
  const [, question, part] = FORMS.exec(header) ?? [];
  if (question !== undefined) return part === 'Score' ? question : undefined;
  if (headers.includes(`${header} [Score]`)) return undefined;
  return isCanvas ? header.replace(BRACKETED_NUMBER, '') : header;
}

function namesTotal(name: string): boolean {
  return TOTAL.test(
    name
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, ' ')
      .trim(),
  );
}

/** `cells` are those of the pupils that hold anything, and `maximum` is its cell in the row of maxima. */
export function kindOfColumn(
  header: string,
  cells: readonly string[],
  maximum: string | undefined,
  sheet: Sheet,
): ColumnKind {
  const own = ownNameOf(header, sheet);
  if (own === undefined) return 'detail';
  const [, undated = own, date] = DATED.exec(own) ?? [];
  const isDated = date !== undefined && parseDate(date) !== undefined;
  const { name, outOf } = maximumIn(isDated ? undated : own);
  const [plain, isSure] = [plainName(name), cells.some(isSureMark)];
  if (header === '#' || NEVER_A_TOPIC.test(plain) || PERSON.some((pattern) => pattern.test(plain)))
    return 'detail';
  if (SELDOM_A_TOPIC.test(plain) && !isSure && outOf === undefined && !/\d/.test(maximum ?? ''))
    return 'detail';
  const isStatistic = plain === 'mean' && sheet.headers.some((other) => /^mode\b/i.test(other));
  // "Total (20)" is a total too, but "Grade (7)" and "Final (40%)" may be tests.
  const bare = name.replace(/(?<=total|average|avg|overall|gesamt) ?[([][^()[\]]*[)\]]$/i, '');
  if (plain === 'percentage' && sheet.headers.some((other) => /^total\b/i.test(other))) return 'total';
  if (!isStatistic && [name, bare].some(namesTotal)) return 'total';
  // Google Forms scores every question, even one that asks for the pupil's class.
  if (cells.length > 0 && cells.every((cell) => /^(?:[0.,]+|--) ?\/ ?0$/.test(cell)))
    return { name, outOf: 0 };
  // What a form asks is answered, and not marked.
  if (own === header && (sheet.holdsAnswers ? QUESTION.test(name) : name.endsWith('?') && !isSure))
    return 'no marks';
  if (cells.length > 0 && !cells.some((cell) => parseMark(cell) !== undefined)) return 'no marks';
  const number = BRACKETED_NUMBER.exec(name);
  const bracketed = number ? { name: name.slice(0, number.index), outOf: Number(number[1]) } : undefined;
  return { name, outOf, bracketed, date: isDated ? date : undefined };
}
