import { PublicError } from '../../common/errors.js';
import { type Line, paragraphsOf } from './paragraphs.js';

const LEAST_CHARACTERS = 20;

const SENTENCE_END = /[.!?…]["'”’»)\]]{0,3} |[。！？]/g;
const ABBREVIATION =
  /(?:^|[\s(])(?:(?:\p{L}\.){2,}|[A-HJ-Z]\.|(?:[Mm]rs?|Ms|[Dd]r|Prof|St|Jr|Sr|vs?|cf|al|approx|[Ff]ig|pp?|[Vv]ol)\.) $/u;
/** These end a sentence only before a capital. */
const WEAK_END = /(?:\.\.|…|["'”’»)\]]|\b(?:etc|Inc|Ltd|Co|No|Art|Sec|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)\.) $/;
const LONGEST_ABBREVIATION = 12;

/** The sentences to score, each with the number of the line on which it starts. A text with none is taken whole. */
export function proseOf(text: string): Line[] {
  const visible = text.replace(/[\u00AD\u200B\u2060\uFEFF]/g, '');
  const start = visible.search(/\S/);
  if (start < 0) throw new PublicError('BAD_USER_INPUT', 'There is no text to score.');
  const sentences = paragraphsOf(visible)
    .flatMap(sentencesOf)
    .filter((sentence) => sentence.text.length >= LEAST_CHARACTERS);
  if (sentences.length > 0) return sentences;
  return [{ number: visible.slice(0, start).split(/\r\n?|\n/).length, text: singleSpaced(visible) }];
}

function sentencesOf(paragraph: readonly Line[]): Line[] {
  const lines = paragraph
    .map(({ number, text }) => ({ number, text: withoutMarkup(text) }))
    .filter(({ text }) => text);
  const unwrapped = lines.map(({ text }) => text).join(' ');
  const starts = [0, ...sentenceBreaks(unwrapped)];
  let next = 0;
  let nextOffset = 0;
  let number = 0;
  return starts.map((start, index) => {
    for (let line = lines[next]; line && nextOffset <= start; line = lines[++next]) {
      number = line.number;
      nextOffset += line.text.length + 1;
    }
    return { number, text: unwrapped.slice(start, starts[index + 1]).trim() };
  });
}

/** `Intl.Segmenter` breaks after "Dr.", and takes quadratic time on a long paragraph. */
function* sentenceBreaks(text: string): Generator<number> {
  for (const { index, 0: mark } of text.matchAll(SENTENCE_END)) {
    const end = index + mark.length;
    const before = text.slice(Math.max(0, end - LONGEST_ABBREVIATION), end);
    const runsOn = WEAK_END.test(before) && /[\p{Ll}\d(]/u.test(text.charAt(end));
    if (!runsOn && !ABBREVIATION.test(before)) yield text.charAt(end) === ' ' ? end + 1 : end;
  }
}

function withoutMarkup(text: string): string {
  return singleSpaced(
    text
      .replace(/!\[[^[\]]*\]\([^()]*\)/g, '')
      .replace(/\[([^[\]]*)\](?:\([^()]*\)|\[[^[\]]*\])/g, '$1')
      .replace(/<(?:!--|\/?[a-z])[^<>]*>/gi, ' ')
      .replace(/\*\*|~~|`|(?<![^\s(])[*_](?=\p{L})|(?<=[\p{L}.!?])[*_](?![\p{L}\d])/gu, ''),
  );
}

function singleSpaced(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}
