// Other tools allow what our fields do not. One odd claim should not keep a whole debate out.

import { type LimitName, LIMITS } from '../common/limits.js';
import type { ImportNotes } from './import-notes.js';

const NO_TEXT = '(no text)';

export function fittedText(text: string, notes: ImportNotes): string {
  if (/\S/.test(text)) return fitted(text, 'textCharacters', 'Texts', notes);
  notes.count(`Statements with no text, kept as "${NO_TEXT}"`);
  return NO_TEXT;
}

export function fittedSourceTitle(title: string, notes: ImportNotes): string {
  return fitted(title, 'labelCharacters', 'Titles of sources', notes);
}

function fitted(text: string, limit: LimitName, what: string, notes: ImportNotes): string {
  if (!text.isWellFormed()) notes.count(`${what} with half of a character, mended`);
  const [whole, most] = [text.toWellFormed(), LIMITS[limit]];
  if (whole.length <= most) return whole;
  // A character takes two code units at most.
  const characters = Array.from(whole.slice(0, 2 * most + 1));
  if (characters.length <= most) return whole;
  notes.count(`${what} over ${most.toLocaleString('en')} characters, shortened`);
  return `${characters.slice(0, most - 1).join('')}…`;
}
