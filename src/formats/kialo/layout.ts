import { comesNext, type Heading, headingOf } from './headings.js';

export interface KialoLine {
  text: string;
  heading?: Heading;
  /** Whether it is numbered and labelled just as this file's claims are. */
  isRegular: boolean;
}

export interface KialoLayout {
  /** In the newer layout a claim stands beneath its number, and in the older one beside it. */
  isNewer: boolean;
  body: KialoLine[];
  /** The lines beneath "Sources:". */
  sources: string[];
}

const SOURCES = /^(Sources|Quellen|Fuentes) ?:$/i;
const SECTION_NAME = /^\p{L}[\p{L} ]{0,30}:$/u;
const FIRST_SOURCE = /^\s*\[\d+\]/;
const QUOTATION = /(^|\s)["“„«]/;

export function layoutOf(text: string): KialoLayout {
  const lines = text
    .split('\n')
    .map((line) => line.trimEnd())
    .map((line): KialoLine => ({ text: line, heading: headingOf(line), isRegular: false }));
  const isNewer = lines.find(({ heading }) => heading?.role)?.heading?.isBare ?? false;
  for (const [index, line] of lines.entries()) {
    if (!line.heading?.role) continue;
    // Directly beneath a bare label stands its claim, whatever that looks like.
    const above = lines[index - 1];
    line.isRegular = !isNewer || (line.heading.isBare && !above?.isRegular);
  }
  const start = startOfSources(lines) ?? lines.length;
  return { isNewer, body: lines.slice(0, start), sources: lines.slice(start + 1).map((line) => line.text) };
}

/** A claim may list sources of its own. Then the numbering goes on after them, outside any quotation. */
function startOfSources(lines: readonly KialoLine[]): number | undefined {
  let start: number | undefined;
  let previous = '1';
  for (const [index, { text, heading, isRegular }] of lines.entries()) {
    if (heading && isRegular) {
      if (start !== undefined && !comesNext(heading.number, previous)) return start;
      [start, previous] = [undefined, heading.number];
    } else if (start === undefined) {
      if (opensSources(lines, index)) start = index;
    } else if (QUOTATION.test(text)) {
      return start;
    }
  }
  return start;
}

function opensSources(lines: readonly KialoLine[], index: number): boolean {
  const [above, name = '', ...below] = [-1, 0, 1, 2].map((offset) => lines[index + offset]?.text);
  const next = below.find(Boolean);
  if (SOURCES.test(name)) return next === undefined || FIRST_SOURCE.test(next);
  return above === '' && SECTION_NAME.test(name) && FIRST_SOURCE.test(next ?? '');
}
