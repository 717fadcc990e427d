import { badLine } from '../../common/errors.js';
import { cleanText } from '../plain-text.js';
import type { Draft } from '../draft.js';
import { ImportNotes } from '../import-notes.js';
import { escapeBareUrls } from './bare-urls.js';
import { readData } from './data.js';
import { includesIn } from './includes.js';
import { deriveLinks } from './links.js';
import { Outline, type Relation } from './outline.js';
import { lex, parseParagraphs } from './parse.js';
import { draftStatements } from './statements.js';
import { lineOf, nameOf, type Token } from './tree.js';

const MARKUP_PAGE = /^\s*<(!doctype\s|\?xml\s|html(?=[\s>]))(?!.*>:)/i;

const SIDE_LABEL =
  /^\(?(pros?|for|advantages?|benefits?|cons?|contra|against|disadvantages?|drawbacks?)(?: ?[:)]| [-–—] |$)/i;

// A bare [reference] does not count: an INI section or a JSON list reads as one.
const ARGDOWN_TOKEN = /Definition$|^(Incoming|Outgoing|Contradiction|StatementNumber)/;

export function readArgdown(text: string): Draft {
  const notes = new ImportNotes();
  const { source, tokens: allTokens } = scan(normalise(text), notes);
  for (const { line } of includesIn(source))
    throw badLine(
      line,
      '@include works only on the command line, in a file that is given by name. Put the text of that file in the place of this line.',
    );
  const { tokens, removesTags } = skipFrontMatter(allTokens, notes);
  assertIsDebate(tokens);

  const outline = new Outline(source, notes, { removesTags });
  for (const paragraph of parseParagraphs(tokens)) outline.addParagraph(paragraph);
  const statements = draftStatements(outline.elements, notes);
  const links = deriveLinks(outline.elements, outline.relations, notes);
  noteMislabelled(outline.relations, notes);
  return { statements, links, notes: notes.list() };
}

/** A list of pros and cons in Markdown has a "-" before each, and is valid Argdown that says something else. */
function noteMislabelled(relations: readonly Relation[], notes: ImportNotes): void {
  for (const { type, from } of relations) {
    const [, label] = SIDE_LABEL.exec(from.occurrences[0]?.content?.text ?? '') ?? [];
    if (label === undefined || type === (/^(?:pro|for|adv|ben)/i.test(label) ? 'support' : 'attack'))
      continue;
    notes.count(
      type === 'support'
        ? 'In Argdown "+" means support, and "-" an objection. Supporters that begin with "Con:" or the like'
        : 'In Argdown "-" means an objection, and "+" support. Objections that begin with "Pro:" or the like',
    );
  }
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

/** Its settings are about drawing maps, but for one. Strict mode renames relations, but changes no stance. */
function skipFrontMatter(tokens: Token[], notes: ImportNotes): { tokens: Token[]; removesTags: boolean } {
  const start = tokens.findIndex((token) => !isBlank(token));
  const first = tokens[start];
  if (!first?.image.startsWith('===')) return { tokens, removesTags: false };
  if (nameOf(first) !== 'FrontMatter') throw badLine(lineOf(first), 'The front matter has no closing ===.');
  let removesTags = false;
  for (const [name, value] of readData(first)) {
    const { removeTagsFromText, ...others } = (name === 'model' ? Object(value) : {}) as Record<
      string,
      unknown
    >;
    removesTags ||= removeTagsFromText === true;
    if (removeTagsFromText === undefined || Object.keys(others).length > 0)
      notes.countNamed('Settings of the front matter, skipped', name);
  }
  return { tokens: tokens.slice(start + 1), removesTags };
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
