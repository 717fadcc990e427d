import { GraphQLError, Lexer, Source, TokenKind } from 'graphql';
import { limitExceeded, LIMITS } from '../../common/limits.js';

const OPENING: readonly TokenKind[] = [TokenKind.BRACE_L, TokenKind.BRACKET_L, TokenKind.PAREN_L];
const CLOSING: readonly TokenKind[] = [TokenKind.BRACE_R, TokenKind.BRACKET_R, TokenKind.PAREN_R];

/** Inline fragments and input objects nest too, without making a query deeper. */
const DEEPEST_NESTING = 4 * LIMITS.queryDepth;

/** To say where an error is, graphql-js goes through all lines before it. So a token that is far down counts for more. */
const FAR_DOWN = { lines: 20_000, tokens: 200 };
const STEPS_PER_TOKEN = 300;

/**
 * Refuses a query that would be costly merely to read: the parser recurses, and validation compares every
 * field with every other. So this looks only at the words, before either runs. Returns the steps
 * that reading it will take.
 */
export function precheckQuery(query: string): number {
  const lexer = new Lexer(new Source(query));
  let [nesting, parentheses, names, tokens] = [0, 0, 0, 0];
  try {
    for (let { kind } = lexer.advance(); kind !== TokenKind.EOF; { kind } = lexer.advance()) {
      nesting += Number(OPENING.includes(kind)) - Number(CLOSING.includes(kind));
      parentheses += Number(kind === TokenKind.PAREN_L) - Number(kind === TokenKind.PAREN_R);
      tokens += 1 + FAR_DOWN.tokens * Math.floor(lexer.token.line / FAR_DOWN.lines);
      if (tokens > LIMITS.queryTokens)
        throw limitExceeded('queryTokens', "The query's text, whose values could go in variables,");
      if (nesting > DEEPEST_NESTING) throw limitExceeded('queryDepth', "The query's nesting");
      if (kind === TokenKind.NAME && parentheses <= 0 && ++names > LIMITS.queryNames)
        throw limitExceeded('queryNames', 'The number of fields and fragments that the query names');
    }
  } catch (error) {
    // A fault of syntax is the parser's to report.
    if (!(error instanceof GraphQLError)) throw error;
  }
  return tokens * STEPS_PER_TOKEN + query.length;
}
