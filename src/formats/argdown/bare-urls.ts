import type { ImportNotes } from '../import-notes.js';
import type { Token } from './tree.js';

// Escapes, links, closing data and a real comment keep their meaning. Every other mark is captured.
const MARK = /\\.|\[[^[\]]+\]\([^()]+\)| \{\w+:[^\n]*\}$| \/\/.*|([\\/_*[\]<>{}#@=])/g;

/**
 * The lexer takes the // of a bare URL for a comment, and drops the rest of the line.
 * Returns the source with those stretches escaped, or nothing if it has none.
 */
export function escapeBareUrls(
  source: string,
  tokens: readonly Token[],
  notes: ImportNotes,
): string | undefined {
  let escaped = '';
  let copiedTo = 0;
  for (const { image, startOffset } of tokens) {
    const end = startOffset + image.length;
    if (!image.endsWith(':') || !source.startsWith('//', end)) continue;
    if (!/(https?|ftp):$/i.test(source.slice(Math.max(0, end - 'https:'.length), end))) continue;
    const lineEnd = source.indexOf('\n', end);
    const rest = source
      .slice(end, lineEnd)
      .replace(MARK, (kept, mark?: string) => (mark ? `\\${mark}` : kept));
    escaped += source.slice(copiedTo, end) + rest;
    copiedTo = lineEnd;
    notes.count('Bare URLs, kept as text though // starts a comment in Argdown');
  }
  return copiedTo === 0 ? undefined : escaped + source.slice(copiedTo);
}
