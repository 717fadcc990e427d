import { badLine } from '../../common/errors.js';
import { lineAt } from '../plain-text.js';

/** From each of these marks, the library's lexer reads ahead as far as the pattern beside it. */
const LOOK_AHEADS: readonly (readonly [opener: string, closer: RegExp])[] = [
  ['[', /\]:|\n/g],
  ['[', /\](?!\()|\)/g],
  ['<', />:|\n/g],
  ['<!--', /-->/g],
  ['/*', /\*\//g],
  ['#(', /\)/g],
  ['{', /\}\s[^,}]/g],
];

// Escapes and tags are matched only to step over the marks in them.
const MARK = /\\.|#[A-z0-9\u00A0-\uD7FF-]+|<!--|\/\*|#\(|[[<{]/g;

// Counted in characters read. Real debates need about one for each character of the file.
const BASE_BUDGET = 50_000_000;
const BUDGET_PER_CHARACTER = 20;

// Each of these can end a token, and the lexer holds all tokens at once.
const PUNCTUATION = /[\\@#*_[\],.:;</>(){}\n-]/g;
const MAX_PUNCTUATION = 2_500_000;

/** Refuses a text on which the library's lexer would stall or run out of memory. */
export function checkLexingCost(source: string): void {
  checkTokenCount(source);
  checkLookAhead(source);
}

function checkTokenCount(source: string): void {
  if (source.length <= MAX_PUNCTUATION) return;
  let count = 0;
  for (const { index } of source.matchAll(PUNCTUATION)) {
    if (++count > MAX_PUNCTUATION) {
      const most = MAX_PUNCTUATION.toLocaleString('en');
      throw badLine(
        lineAt(source, index),
        `The file has over ${most} punctuation marks and lines. Split it.`,
      );
    }
  }
}

/** Lexing is quadratic in the number of marks that are left open. */
function checkLookAhead(source: string): void {
  let budget = BASE_BUDGET + BUDGET_PER_CHARACTER * source.length;
  const scans = LOOK_AHEADS.map(([opener, closer]) => ({ opener, closer, closedAt: -1 }));
  for (const { 0: mark, index } of source.matchAll(MARK)) {
    for (const scan of scans) {
      if (!mark.startsWith(scan.opener)) continue;
      if (scan.closedAt <= index) {
        scan.closer.lastIndex = index + 1;
        scan.closedAt = scan.closer.exec(source)?.index ?? source.length;
      }
      budget -= scan.closedAt - index;
    }
    if (budget < 0) {
      throw badLine(
        lineAt(source, index),
        `Too many "${mark}" are left open or share a line. Close them, or put a backslash before each.`,
      );
    }
  }
}
