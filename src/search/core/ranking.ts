// Lucene weighs a word by how rare it is in the whole index, which holds every space. Its scores would tell a member of
// one space which words the others use. So it only picks the candidates, and they are ranked here among themselves.

import { compareText, mean, sum } from '../../common/collections.js';
import { mapInSteps, type Steps } from '../../common/steps.js';
import { foldedWordsOf } from '../../debate/model/folding.js';
import { MOST_WORDS, STEM_WEIGHT, stemOf } from './lucene.js';

/** BM25's usual constants: how soon repeating a word stops helping, and how far a long text is marked down. */
const SATURATION = 1.2;
const LENGTH_PENALTY = 0.75;
/** For a candidate that matches only beyond the part of it that was read. */
const LEAST_SCORE = 1e-6;
const STEPS = { perCharacter: 30, perComparison: 1 };

interface Candidate {
  id: string;
  text: string;
}

interface Analysed {
  written: string;
  words: string[];
}

interface Term {
  weight: number;
  countIn: (text: Analysed) => number;
}

function analysed(text: string): Analysed {
  return { written: text.normalize().toLowerCase(), words: foldedWordsOf(text) };
}

function termsOf(typed: Analysed): Term[] {
  const words = [...new Set(typed.words)].slice(0, MOST_WORDS);
  const stems = words.flatMap((word) => stemOf(word) ?? []);
  // What has accents, punctuation or no spaces counts once more where it stands just as it was typed.
  const asTyped = [...new Set(typed.written.match(/\S*[^\sa-z0-9]\S*/g))].slice(0, MOST_WORDS);
  const counting =
    (matches: (word: string) => boolean): Term['countIn'] =>
    (text) =>
      sum(text.words, (word) => Number(matches(word)));
  return [
    ...words.map((word) => ({ weight: 1, countIn: counting((each) => each === word) })),
    ...stems.map((stem) => ({ weight: STEM_WEIGHT, countIn: counting((each) => each.startsWith(stem)) })),
    ...asTyped.map((part) => ({
      weight: 1,
      countIn: ({ written }: Analysed) => Number(written.includes(part)),
    })),
  ];
}

/** The candidates with their BM25 scores, the best first. */
export function* ranked(
  typed: string,
  candidates: readonly Candidate[],
): Steps<{ id: string; score: number }[]> {
  const hits: (Analysed & { id: string; score: number })[] = [];
  for (const { id, text } of candidates) {
    hits.push({ id, score: LEAST_SCORE, ...analysed(text) });
    yield text.length * STEPS.perCharacter;
  }
  const meanLength = Math.max(1, mean(hits, ({ words }) => words.length) ?? 0);
  for (const { weight, countIn } of termsOf(analysed(typed))) {
    const counts = yield* mapInSteps(hits, meanLength * STEPS.perComparison, countIn);
    const having = sum(counts, (count) => Number(count > 0));
    const rarity = Math.log(1 + (hits.length - having + 0.5) / (having + 0.5));
    hits.forEach((hit, index) => {
      const count = counts[index] ?? 0;
      const damping = SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * hit.words.length) / meanLength);
      hit.score += (weight * rarity * count) / (count + damping);
    });
  }
  return hits
    .sort((a, b) => b.score - a.score || compareText(a.id, b.id))
    .map(({ id, score }) => ({ id, score }));
}
