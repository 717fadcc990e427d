/** Evens out what editors do to line-based text. Every line keeps its number. */
export function cleanText(text: string): string {
  // The joiners U+200C and U+200D stay: Persian spelling and emoji depend on them.
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/[\u200B\u2060\uFEFF]/g, '')
    .replace(/[\v\f\u00A0\u2007\u2028\u2029\u202F]/g, ' ');
}

/** The number of the line that holds an offset. */
export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}
