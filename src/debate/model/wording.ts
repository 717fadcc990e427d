// The lookbehind keeps a long run of dots in the middle of a text from being scanned again and again.
const ENDING = /(?<![ \p{Terminal_Punctuation}])[ \p{Terminal_Punctuation}]+$/u;

/** A text without its letter case and its spacing. */
export function plainWording(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
    .toUpperCase();
}

/** Two statements are copies if they have the same gist. */
export function gistOf(text: string): string {
  return plainWording(text).replace(ENDING, '');
}

export function isCopy(text: string, other: string): boolean {
  return gistOf(text) === gistOf(other);
}
