// A mark as a teacher writes it, and the result that it stands for.

import { PublicError } from '../../common/errors.js';
import { denoised } from '../../common/rounding.js';
import { caption } from '../../common/text.js';
import type { VerificationResult } from '../../trust/core/events.js';
import type { ImportNotes } from '../import-notes.js';
import { parseDate } from './dates.js';
import type { ReadingHints } from './learning-file.js';
import { plainName } from './values.js';

export const DEFAULT_PASS_MARK = 70;

/** A mark without a maximum is a plain number. */
type Mark = { result: VerificationResult } | { points: number; outOf?: number } | 'blank' | 'absent';

const WORDS: Record<VerificationResult | 'absent', string> = {
  DEMONSTRATED:
    'demonstrated pass passed p yes y true complete completed achieved met mastered secure competent satisfactory merit distinction done proficient exceeded',
  PARTIAL: 'partial partly partially partlymet partiallymet developing workingtowards',
  FAILED:
    'failed fail f no n false incomplete notyet notmet notachieved notpassed notyetcompetent unsatisfactory didnotpass notdone notcomplete notcompleted notmastered',
  absent:
    'abs ab absent absence away ex exc excused exempt na ill sick missing missed notsubmitted nottaken notgraded notyetgraded ungraded needsgrading dns tbc',
};
const MEANINGS = new Map(
  Object.entries(WORDS).flatMap(([meaning, words]) =>
    words.split(' ').map((word) => [word, meaning as keyof typeof WORDS]),
  ),
);

const NUMBER = String.raw`((?:\d{1,9}(?:[.,]\d{0,20})?|[.,]\d{1,20})(?:e[-+]\d\d)?)`;
const POINTS = new RegExp(String.raw`^'?${NUMBER} ?(?:(%)|(?:/|out of|of) ?${NUMBER})?$`, 'i');
/** A dash, or what Google Forms writes for a question that has no mark. */
const BLANK = /^'?(?:[-–—]*|--\s?\/\s?[\d.,]+)$/;
/** What a spreadsheet makes of 9/10, unless it is told not to. */
const MANGLED = /^(?:\d\d?[- ][a-z]{3}|[a-z]{3}[- ]\d\d?)$/i;

/** What may stand before a maximum in its cell. */
export const OUT_OF = /^(?:\/|out of|max(?:imum)?\.?:?)\s*(?=\d)/i;

/** A maximum as a row of them gives it: "20", "/20" or "20 marks". */
export function maximumOf(cell: string): number | undefined {
  const mark = parseMark(cell.replace(OUT_OF, '').replace(/(?<=\d) ?(?:marks?|points?|pts?)\.?$/i, ''));
  return typeof mark === 'object' && 'points' in mark ? mark.points : undefined;
}

export function numberIn(digits: string): number {
  return Number(digits.replace(',', '.'));
}

/** Undefined if the text is no mark. */
export function parseMark(written: string): Mark | undefined {
  const text = written
    .normalize('NFKC')
    .replace(/\uFE0F/g, '')
    .replace(/\s+/g, ' ')
    .trim();
  if (BLANK.test(text)) return 'blank';
  if (/^[✓✔☑✅]$/u.test(text)) return { result: 'DEMONSTRATED' };
  if (/^[✗✘❌]$/u.test(text)) return { result: 'FAILED' };
  const [, points, percent, outOf] = POINTS.exec(text) ?? [];
  if (points !== undefined)
    return {
      points: numberIn(points),
      outOf: percent ? 100 : outOf === undefined ? undefined : numberIn(outOf),
    };
  // "F+" and "P?" are not these words.
  const meaning = /[+*?]|-$/.test(text) ? undefined : MEANINGS.get(plainName(text));
  return meaning === 'absent' ? meaning : meaning && { result: meaning };
}

/** Whether it could be nothing but a mark. A plain number could be an age, and "yes" an answer. */
export function isSureMark(text: string): boolean {
  const mark = parseMark(text);
  if (typeof mark !== 'object') return false;
  return 'result' in mark
    ? !/^(?:.|yes|no|true|false)$/i.test(text) || !/\w/.test(text)
    : mark.outOf !== undefined;
}

export function isLetterGrade(text: string): boolean {
  return /^[A-GU][-+*]?$/i.test(text);
}

interface Marking {
  /** What an error calls the place of the mark. */
  field: string;
  /** The maximum that the sheet gives for it. */
  outOf?: number;
  /** Canvas allows more points than are possible. Anywhere else, that is taken for a slip. */
  allowsExtraCredit?: boolean;
}

function refusal(text: string, { field }: Marking, problem: string): PublicError {
  return new PublicError('BAD_USER_INPUT', `${field}: "${caption(text)}" ${problem}.`, { field });
}

export function looksLikeDate(text: string): boolean {
  return MANGLED.test(text) || parseDate(text) !== undefined;
}

function whyNoMark(text: string): string {
  if (looksLikeDate(text))
    return 'is a date. A spreadsheet may have made it of a mark such as 9/10: format the column as text, and type it again';
  if (text.startsWith('='))
    return 'is a formula with no result. Open the file in a spreadsheet, and save it again';
  const forms = 'Write a mark such as 92%, 9/10, pass, partial or fail, or abs for an absence';
  return isLetterGrade(text)
    ? `is a letter grade, whose worth differs from school to school. ${forms}`
    : `is not a mark. ${forms}`;
}

/** The result of a mark, or undefined for a blank or an absence, which is counted in the notes. */
export function resultOf(
  text: string,
  marking: Marking,
  hints: ReadingHints,
  notes: ImportNotes,
): VerificationResult | undefined {
  const mark = parseMark(text);
  if (mark === undefined) throw refusal(text, marking, whyNoMark(text));
  if (mark === 'blank') notes.count('Blanks skipped');
  if (mark === 'absent') notes.countNamed('Absences skipped', text);
  if (typeof mark === 'string') return undefined;
  if ('result' in mark) return mark.result;

  const outOf = mark.outOf ?? marking.outOf ?? hints.outOf;
  if (outOf === undefined)
    throw refusal(
      text,
      marking,
      'has no maximum. Put it in the header, as in "Fractions /10", or give --out-of, or the argument outOf',
    );
  if (outOf === 0) throw refusal(text, marking, 'is out of 0');
  if (mark.points > outOf && !marking.allowsExtraCredit)
    throw refusal(text, marking, `is above its maximum of ${outOf}`);
  if (mark.points > outOf) notes.count('Marks above their maximum, read as extra credit');
  const [percent, passMark] = [denoised((100 * mark.points) / outOf), hints.passMark ?? DEFAULT_PASS_MARK];
  notes.count(
    `Marks read as demonstrated from ${passMark}%, as partial from ${passMark / 2}%, and as failed below that`,
  );
  return percent >= passMark ? 'DEMONSTRATED' : percent >= passMark / 2 ? 'PARTIAL' : 'FAILED';
}
