import { lineAt } from '../plain-text.js';

/** A comment is matched too, so that what stands in it is passed over. */
const INCLUDE =
  /\/\*(?:(?!\/\*)[^])*?\*\/|<!--(?:(?!<!--)[^])*?-->|^[ \t]*@include\(([^)\n]*)\)[ \t]*(?:\/\/.*)?$/gm;

/** The lines that ask for another file to be put in their place. */
export function* includesIn(text: string): Generator<{ path: string; line: number }> {
  if (!text.includes('@include(')) return;
  for (const { 1: path, index } of text.matchAll(INCLUDE))
    if (path !== undefined)
      yield { path: path.trim().replace(/^(["'])(.*)\1$/, '$2'), line: lineAt(text, index) };
}
