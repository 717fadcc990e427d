import { badLine } from '../../../../common/errors.js';
import { lineAt } from '../../decode.js';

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

/** Refuses a text with so many unclosed marks that lexing it, which is then quadratic, would stall. */
export function checkLookAhead(source: string): void {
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
