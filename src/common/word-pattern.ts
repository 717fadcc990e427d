/**
 * A pattern for Cypher's `=~` that finds a word anywhere in a text, whatever its accents and apostrophes. The text must
 * be in lower case and decomposed. Each character is written as its number, so that what was typed stays text.
 */
export function wordPattern(word: string): string {
  const characters = Array.from(
    word
      .toLowerCase()
      .normalize('NFKD')
      .replace(/(?<!^)\p{M}/gu, ''),
    (character) =>
      /['’ʼ]/.test(character) ? "['’ʼ]" : `\\x{${(character.codePointAt(0) ?? 0).toString(16)}}\\p{M}*+`,
  );
  return `(?s).*?${characters.join('')}.*`;
}
