import {
  findNodeAtLocation,
  type JSONPath,
  parse,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import type { z } from 'zod';
import { atLine, badLine, PublicError } from '../common/errors.js';
import { check, type Path } from '../common/validation.js';
import { lineAt } from './plain-text.js';

const CAUSES: Record<string, string> = {
  PropertyNameExpected: 'a name in double quotes is expected here, and a last item takes no comma',
  ValueExpected: 'a value is expected here, and a last item takes no comma',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing',
  CloseBraceExpected: 'a closing brace is missing',
  CloseBracketExpected: 'a closing bracket is missing',
  EndOfFileExpected: 'there is more after the end of the document',
  InvalidCommentToken: 'JSON has no comments',
  UnexpectedEndOfString: 'a string is not closed',
  InvalidEscapeCharacter: 'a backslash must be written twice',
};

/** A parsed JSON file that can still say on which line a value stands. */
export interface JsonSource {
  value: unknown;
  lineOf: (path: Path) => number | undefined;
}

/** jsonc-parser knows positions. It is slow and recursive, so it only ever explains a fault. */
function withPositions<Value>(use: () => Value): Value | undefined {
  try {
    return use();
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function syntaxError(text: string): PublicError {
  const located = withPositions(() => {
    const errors: ParseError[] = [];
    parse(text, errors, { disallowComments: true });
    const [first] = errors;
    if (!first) return undefined;
    const cutShort =
      first.offset + first.length >= text.trimEnd().length && !/[\]}]/.test(text.charAt(first.offset));
    const cause = cutShort ? 'it ends early, and may be cut short' : CAUSES[printParseErrorCode(first.error)];
    return badLine(
      lineAt(text, first.offset),
      `The file is not valid JSON: ${cause ?? 'this is not a JSON value'}.`,
    );
  });
  return located ?? new PublicError('BAD_USER_INPUT', 'The file is not valid JSON.');
}

function lineOf(text: string, path: Path): number | undefined {
  return withPositions(() => {
    const root = parseTree(text);
    // A field that is missing is reported on the line of what should hold it.
    for (let length = path.length; root && length >= 0; length--) {
      const node = findNodeAtLocation(root, path.slice(0, length) as JSONPath);
      if (node) return lineAt(text, node.offset);
    }
    return undefined;
  });
}

/** Editors and web pages leave non-breaking spaces between tokens. Inside a string they are the user's text. */
function withPlainSpacing(text: string): string {
  let inString = false;
  return text.replace(/\\.|["\u00A0\u2007\u200B\u202F\uFEFF]/g, (found) => {
    if (found === '"') inString = !inString;
    return inString || found === '"' || found.length > 1 ? found : ' ';
  });
}

function tryParse(text: string): JsonSource | undefined {
  try {
    return { value: JSON.parse(text), lineOf: (path) => lineOf(text, path) };
  } catch {
    return undefined;
  }
}

export function parseJson(text: string): JsonSource {
  const source = tryParse(text) ?? tryParse(withPlainSpacing(text));
  if (!source) throw syntaxError(withPlainSpacing(text));
  return source;
}

/** Checks the file's shape. An error names the line, the path and what is allowed. */
export function checkJson<Value>(schema: z.ZodType<Value>, source: JsonSource): Value {
  return check(schema, source.value, (errorAt, path) => atLine(source.lineOf(path), errorAt(path)));
}
