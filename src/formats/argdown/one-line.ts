import { cleanText } from '../plain-text.js';

/** As much of a text as Argdown can hold: it has no line breaks, runs of spaces or empty statements. */
export function onOneLine(text: string): string {
  return (
    cleanText(text)
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim() || '…'
  );
}
