// Neo4j's analyzer only splits and lower-cases. None of its others folds every script or splits an elision without
// also dropping words, so statements and searches are both folded here.

const WORD = /[\p{L}\p{M}\p{N}]+/gu;
/** What the analyzer may keep as one token: it does not split l'eau, example.org or snake_case. */
const TOKEN = /(?:[\p{L}\p{M}\p{N}\p{Cf}_]|(?<=[\p{L}\p{M}])['‘’.:·](?=\p{L}))+/gu;
const JOINER = /['‘’ʼ.:·_]/u;

/** Accents, and the optional vowels of Hebrew and Arabic. Other marks, such as Hindi's vowels, are part of the spelling. */
const ACCENT = /(?=\p{M})[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670]/gu;
/** Such as a soft hyphen. The zero-width space is not among them, since it parts words. */
const INVISIBLE = /(?!\u200b)[\p{Default_Ignorable_Code_Point}\u0640]/gu;
/** No language has these, and the time to normalize one grows with the square of its height. */
const PILE_OF_MARKS = /[\p{M}\p{Grapheme_Extend}]{30,}/gu;
/** Letters that Unicode does not decompose. */
const PLAIN_LETTERS: Record<string, string> = {
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  ħ: 'h',
  þ: 'th',
  ς: 'σ',
  ʼ: "'",
};
const SPECIAL_LETTER = new RegExp(`[${Object.keys(PLAIN_LETTERS).join('')}]`, 'gu');

/** Scripts without spaces, whose runs the analyzer keeps whole. It indexes Han and Hiragana by the character. */
const KEPT_WHOLE = String.raw`\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Katakana}ー`;
const RUN_KEPT_WHOLE = new RegExp(`[${KEPT_WHOLE}]+`, 'gu');
/** The length is bounded because the segmenter's time grows with its square. */
const UNSPACED_RUN = new RegExp(String.raw`[${KEPT_WHOLE}\p{sc=Han}\p{sc=Hiragana}]{1,500}`, 'gu');
const segmenter = new Intl.Segmenter('en', { granularity: 'word' });

function fold(text: string): string {
  const bare = text.replace(INVISIBLE, '').replace(PILE_OF_MARKS, '').normalize('NFKD').replace(ACCENT, '');
  // The way through upper case turns ẞ and ß into ss, and ı into i.
  const lower = bare.toLowerCase().toUpperCase().toLowerCase();
  return lower.replace(SPECIAL_LETTER, (letter) => PLAIN_LETTERS[letter] ?? letter).normalize();
}

function spaceOut(run: string): string {
  return ` ${Array.from(segmenter.segment(run), ({ segment }) => segment).join(' ')} `;
}

/** The words of a text, without case or accents. "L'Université" has `l` and `universite`. */
export function foldedWordsOf(text: string): string[] {
  return (text.match(TOKEN) ?? []).flatMap(
    (token) => fold(token).replace(UNSPACED_RUN, spaceOut).match(WORD) ?? [],
  );
}

/** The folded words that the analyzer does not get from the text itself. Plain English has none. */
export function unindexedWordsOf(text: string): string[] {
  return (text.match(TOKEN) ?? []).flatMap((token) => {
    // A lone letter is left out, or "Ann's" would find "Bob's".
    if (JOINER.test(token)) return foldedWordsOf(token).filter((word) => word.length > 1);
    if (/^\w+$/.test(token)) return [];
    if (fold(token) !== token.toLowerCase()) return foldedWordsOf(token);
    return (token.match(RUN_KEPT_WHOLE) ?? []).flatMap((run) =>
      foldedWordsOf(run).filter((word) => word !== run),
    );
  });
}
