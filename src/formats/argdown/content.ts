import { badLine } from '../../common/errors.js';
import { shortcodes } from '../../vendor/argdown.js';
import type { ImportNotes } from '../import-notes.js';
import { nameOf, type Rule, type Token, tokensOf } from './tree.js';

export interface WebLink {
  title: string;
  url: string;
}

export interface InlineContent {
  text: string;
  links: WebLink[];
}

const SYMBOLS = new Map(Object.entries(shortcodes).map(([code, symbol]) => [code, symbol?.unicode]));

/** A statement's words on one line, without markup, and the web pages that it links to. */
export function readContent(
  content: Rule,
  source: string,
  notes: ImportNotes,
  { removesTags }: { removesTags: boolean },
): InlineContent {
  const links: WebLink[] = [];
  const tokens = tokensOf(content);
  let text = '';
  let end = tokens[0]?.startOffset ?? 0;

  for (const token of tokens) {
    if (token.startOffset < end) {
      // Part or all of it was the tail of a link's address.
      text += token.image.slice(end - token.startOffset);
      end = Math.max(end, token.startOffset + token.image.length);
      continue;
    }
    // The lexer has dropped spaces or a comment.
    if (token.startOffset > end) text += ' ';
    assertNotOpenData(token, source);
    end = token.startOffset + token.image.length;
    if (removesTags && nameOf(token) === 'Tag') {
      text = text.trimEnd() + trailingSpace(token);
      continue;
    }
    if (nameOf(token) !== 'Link') {
      text += wordsOf(token, source);
      continue;
    }
    const { title, url, length } = readLink(token, source);
    if (/^https?:\/\/[^/]/i.test(url) && URL.canParse(url)) links.push({ title: title || url, url });
    else notes.count('Links with no http or https address, kept as text');
    text += title + trailingSpace(token);
    end = token.startOffset + length;
  }
  if (text.includes('@include('))
    notes.count('@include needs a line of its own. Texts that keep it as words');
  return { text: tidy(text), links };
}

export function plainText(markup: string): string {
  return tidy(resolveEscapes(markup));
}

/** The lexer lets data that was cut short pass as text. */
function assertNotOpenData(token: Token, source: string): void {
  if (!token.image.startsWith('{')) return;
  const rest = source.slice(token.startOffset);
  if (/^\{\s*\w+:/.test(rest) && !rest.includes('}')) {
    throw badLine(token.startLine, 'The data in braces is never closed. For a brace in text write \\{.');
  }
}

function wordsOf(token: Token, source: string): string {
  const name = nameOf(token);
  if (/(Bold|Italic)(Start|End)$/.test(name)) return trailingSpace(token);
  if (name !== 'SpecialChar') return resolveEscapes(token.image);

  const symbol = SYMBOLS.get(token.image.trim());
  // .A. is "for all", but not in N.A.T.O.
  const isAbbreviation = /^\p{L}\.\p{L}\./u.test(source.charAt(token.startOffset - 1) + token.image);
  return symbol === undefined || isAbbreviation ? resolveEscapes(token.image) : symbol + trailingSpace(token);
}

function readLink(token: Token, source: string): WebLink & { length: number } {
  const { image, startOffset } = token;
  const middle = image.indexOf('](');
  let target = image.slice(middle + 2, image.lastIndexOf(')'));
  let { length } = image;
  // The lexer ends a link at the first ")", also that of /wiki/Mercury_(planet).
  if (target.includes('(') && image.endsWith(')')) {
    const rest = /^[^\s()]*\)/.exec(source.slice(startOffset + length))?.[0] ?? '';
    target += `)${rest}`.slice(0, -1);
    length += rest.length;
  }
  const [url = ''] = plainText(target).split(' ');
  return { title: plainText(image.slice(1, middle)), url: url.replace(/^<(.*)>$/, '$1'), length };
}

function trailingSpace(token: Token): string {
  return /[ \t]$/.test(token.image) ? ' ' : '';
}

function resolveEscapes(text: string): string {
  return text.replace(/\\(.)/g, '$1');
}

function tidy(text: string): string {
  return text.replace(/[ \t\n]+/g, ' ').trim();
}
