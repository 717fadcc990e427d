// Names that are meant to be the same, or may be.

import { distance } from 'fastest-levenshtein';
import { groupBy } from '../../common/collections.js';

/** Makes "Long division", "long_division" and "long-division" the same, but not "C" and "C++". */
export function looseName(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_]+|(?<=\p{L})-(?=\p{L})/gu, '')
    .replaceAll('’', "'");
}

/** The sets of names that differ only in case or spacing, each as one text. */
export function twinsAmong(names: Iterable<string>): string[] {
  return [...groupBy(new Set(names), looseName).values()]
    .filter(({ length }) => length > 1)
    .map((twins) => twins.join(' and '));
}

/** The candidate that the fewest changes of a letter lead to, if `most` are enough. Both are loose names. */
export function nearestTo(name: string, candidates: Iterable<string>, most: number): string | undefined {
  let [nearest, least]: [string | undefined, number] = [undefined, most + 1];
  for (const candidate of candidates) {
    const changes = Math.abs(candidate.length - name.length) < least ? distance(name, candidate) : least;
    if (changes < least) [nearest, least] = [candidate, changes];
  }
  return nearest;
}
