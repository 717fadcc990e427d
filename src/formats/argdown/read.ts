import { badLine } from '../../common/errors.js';
import { cleanText } from '../decode.js';
import type { Draft } from '../draft.js';
import { ImportNotes } from '../import-notes.js';
import { escapeBareUrls } from './bare-urls.js';
import { readData } from './data.js';
import { deriveLinks } from './links.js';
import { Outline } from './outline.js';
import { lex, parseParagraphs } from './parse.js';
import { draftStatements } from './statements.js';
import { lineOf, nameOf, type Token } from './tree.js';

const MARKUP_PAGE = /^\s*<(!doctype\s|\?xml\s|html(?=[\s>]))(?!.*>:)/i;

// A bare [reference] does not count: an INI section or a JSON list reads as one.
const ARGDOWN_TOKEN = /Definition$|^(Incoming|Outgoing|Contradiction|StatementNumber)/;

export function readArgdown(text: string): Draft {
  const notes = new ImportNotes();
  const { source, tokens: allTokens } = scan(normalise(text), notes);
  const tokens = skipFrontMatter(allTokens, notes);
  assertIsDebate(tokens);

  const outline = new Outline(source, notes);
  for (const paragraph of parseParagraphs(tokens)) outline.addParagraph(paragraph);
  const statements = draftStatements(outline.elements, notes);
  const links = deriveLinks(outline.elements, outline.relations, notes);
  return { statements, links, notes: notes.list() };
}

function scan(source: string, notes: ImportNotes): { source: string; tokens: Token[] } {
  if (MARKUP_PAGE.test(source)) throw badLine(1, 'This is HTML or XML, not a debate.');
  const tokens = lex(source);
  const escaped = escapeBareUrls(source, tokens, notes);
  return escaped === undefined ? { source, tokens } : { source: escaped, tokens: lex(escaped) };
}

/** The lexer misreads a comment that has spaces after it, or no line end. */
function normalise(text: string): string {
  const lines = cleanText(text).split('\n');
  const trimmed = lines.map((line) => (line.trimEnd().endsWith('\\') ? line : line.trimEnd()));
  return `${trimmed.join('\n')}\n`;
}

/** Its settings are about drawing maps. Strict mode renames relations, but changes no stance. */
function skipFrontMatter(tokens: Token[], notes: ImportNotes): Token[] {
  const start = tokens.findIndex((token) => !isBlank(token));
  const first = tokens[start];
  if (!first?.image.startsWith('===')) return tokens;
  if (nameOf(first) !== 'FrontMatter') throw badLine(lineOf(first), 'The front matter has no closing ===.');
  for (const [name] of readData(first)) notes.countNamed('Settings of the front matter, skipped', name);
  return tokens.slice(start + 1);
}

/** Almost any text is valid Argdown, as loose paragraphs. */
function assertIsDebate(tokens: readonly Token[]): void {
  const first = tokens.find((token) => !isBlank(token));
  if (!first) throw badLine(1, 'The file has no statements.');
  if (tokens.some((token) => ARGDOWN_TOKEN.test(nameOf(token)))) return;
  throw badLine(
    lineOf(first),
    'This does not look like a debate. Argdown has a "[Title]: text", an indented + or - reason, ' +
      'or a premise-conclusion structure, and this file has none.',
  );
}

function isBlank(token: Token): boolean {
  return /^(Newline|Emptyline)$/.test(nameOf(token));
}
