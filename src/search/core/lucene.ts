const WORD = /[\p{L}\p{M}\p{N}]+/gu;
/** Lucene refuses a query of over 1,024 clauses. */
const MOST_TERMS = 100;
/** A shorter stem would find too much, and Lucene refuses a very long one. */
const STEM = /^.{3,40}$/u;

/** Within quotes nothing is an operator, and the index splits the text as it split the statements. */
function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, ' ')}"`;
}

/** Finds longer words too, and other English endings. An exact match scores on top of this. */
function byStem(word: string): string[] {
  const stem = word.replace(/(?<=.{4})(?:ing|ed|es)$|(?<=.{2}[^s])s$/u, '');
  return STEM.test(stem) ? [`${stem}*^0.3`] : [];
}

/** A Lucene query for any of the typed words. Nothing that is typed is read as Lucene's syntax. */
export function luceneQuery(typed: string): string | undefined {
  const text = typed.normalize().toLowerCase();
  const firstOf = (pattern: RegExp): string[] => [...new Set(text.match(pattern))].slice(0, MOST_TERMS);
  const words = firstOf(WORD);
  const phrases = new Set([...words, ...firstOf(/\S+/g)]);
  return phrases.size > 0 ? [...[...phrases].map(quoted), ...words.flatMap(byStem)].join(' ') : undefined;
}
