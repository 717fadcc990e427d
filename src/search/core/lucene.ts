import { foldedWordsOf } from '../../debate/model/folding.js';

const WORD = /[\p{L}\p{M}\p{N}]+/gu;
/** Lucene refuses a query of over 1,024 clauses. A word takes up to six as it is written, and six more folded. */
export const MOST_WORDS = 100;
const MOST_FOLDED_WORDS = 60;
/** A shorter stem would find too much, and Lucene refuses a very long one. Two Korean syllables are a word. */
const STEM = /^(?:.{3,40}|\p{sc=Hangul}{2})$/u;

/** An exact match scores on top of this. */
export const STEM_WEIGHT = 0.3;

/** Within quotes nothing is an operator, and the index splits the text as it split the statements. */
function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, ' ')}"`;
}

/** By which longer words are found too, and other English endings. */
export function stemOf(word: string): string | undefined {
  const stem = word.replace(/(?<=.{4})(?:ing|ed|es)$|(?<=.{2}[^s])s$/u, '');
  return STEM.test(stem) ? stem : undefined;
}

function byStem(word: string): string[] {
  const stem = stemOf(word);
  return stem ? [`${stem}*^${STEM_WEIGHT}`] : [];
}

function firstDistinct(items: Iterable<string>, count: number): string[] {
  return [...new Set(items)].slice(0, count);
}

function clausesFor(words: string[]): string[] {
  return [...words.map(quoted), ...words.flatMap(byStem)];
}

function inField(field: string, clauses: string[]): string[] {
  return clauses.length > 0 ? [`${field}:(${[...new Set(clauses)].join(' ')})`] : [];
}

/**
 * A Lucene query for any of the typed words, both as they are written and folded. A statement that spells an accented
 * word as it was typed matches both, and so ranks higher. Nothing that is typed is read as Lucene's syntax.
 */
export function luceneQuery(typed: string): string | undefined {
  const text = typed.normalize().toLowerCase();
  const firstOf = (pattern: RegExp): string[] => firstDistinct(text.match(pattern) ?? [], MOST_WORDS);
  const written = [...clausesFor(firstOf(WORD)), ...firstOf(/\S+/g).map(quoted)];
  const folded = clausesFor(firstDistinct(foldedWordsOf(typed), MOST_FOLDED_WORDS));
  const groups = [
    ...['text', 'title'].flatMap((field) => inField(field, [...written, ...folded])),
    ...inField('foldedWords', folded),
  ];
  return groups.length > 0 ? groups.join(' ') : undefined;
}
