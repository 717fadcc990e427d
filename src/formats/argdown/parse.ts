// Only the library's lexer and grammar are used. Its model takes quadratic time on a statement with many
// relations, and loses titles such as [constructor].
import { badLine, PublicError } from '../../common/errors.js';
import { parser as argdownParser, tokenize } from '../../vendor/argdown.js';
import { lineAt } from '../plain-text.js';
import { checkLexingCost } from './lexing-cost.js';
import { explainSyntaxError, trackEmphasis, unclosedEmphasis } from './syntax-error.js';
import { childRules, lineOf, nameOf, type ParserError, type Rule, type Token } from './tree.js';

interface Parser {
  input: Token[];
  errors: ParserError[];
  argdown(): Rule;
}

// An instance of our own that stops at the first error: recovering from many takes minutes.
const parser = Object.assign(new (argdownParser.constructor as new () => Parser)(), {
  recoveryEnabled: false,
  attemptInRepetitionRecovery: () => undefined,
});

/** The grammar is recursive, and overflows the stack at about twice this depth. */
const MAX_DEPTH = 100;
const MAX_EMPHASIS_DEPTH = 10;

const DANGLING_BACKSLASH = /(?<!\\)(?:\\\\)*\\$/m;

export function lex(source: string): Token[] {
  checkLexingCost(source);
  try {
    return (tokenize(source) as { tokens: Token[] }).tokens;
  } catch (cause) {
    // The lexer throws without a position. This is the one thing that it has no token for.
    const backslashAt = cause instanceof RangeError ? -1 : source.search(DANGLING_BACKSLASH);
    if (backslashAt >= 0) {
      throw badLine(
        lineAt(source, backslashAt),
        'A backslash ends the line. Remove it, or write \\\\ to keep it.',
      );
    }
    const message =
      'A comment, a {data} block or a run of empty lines is too long to read, or is never closed.';
    throw new PublicError('BAD_USER_INPUT', message, {}, { cause });
  }
}

/** Parses paragraph by paragraph: the grammar overflows the stack on a file with very many. */
export function* parseParagraphs(tokens: readonly Token[]): Generator<Rule> {
  let paragraph: Token[] = [];
  for (const token of tokens) {
    const name = nameOf(token);
    if (name === 'Emptyline') {
      yield* parseParagraph(paragraph);
      paragraph = [];
    } else if (name !== 'Newline' || paragraph.length > 0) {
      paragraph.push(token);
    }
  }
  yield* parseParagraph(paragraph);
}

function parseParagraph(tokens: Token[]): Rule[] {
  if (tokens.length === 0) return [];
  checkDepth(tokens);
  parser.input = tokens;
  const tree = parser.argdown();
  const [error] = parser.errors;
  parser.input = [];
  if (error) throw explainSyntaxError(error, tokens);
  return childRules(tree);
}

function checkDepth(tokens: readonly Token[]): void {
  let depth = 0;
  const openEmphasis: Token[] = [];
  for (const token of tokens) {
    const name = nameOf(token);
    if (name === 'Indent') depth++;
    else if (name === 'Dedent') depth--;
    else trackEmphasis(openEmphasis, token);

    const [outermost] = openEmphasis;
    if (outermost && openEmphasis.length > MAX_EMPHASIS_DEPTH) throw unclosedEmphasis(outermost);
    if (depth > MAX_DEPTH) {
      throw badLine(
        lineOf(token),
        `This is nested more than ${MAX_DEPTH} deep. Give a statement a [title], and go on from it in a new paragraph.`,
      );
    }
  }
}
