import { badLine, type PublicError } from '../../common/errors.js';
import { lineOf, nameOf, type ParserError, type Token } from './tree.js';

const RELATION = /^(Incoming|Outgoing|Contradiction)/;
const TITLE = /(Definition|Reference)$/;

const PCS_SHAPE =
  'A premise-conclusion structure is an empty line, numbered premises such as "(1) text", a line of ---- and ' +
  'a numbered conclusion, with no empty line between them.';
const INFERENCE_SHAPE =
  'An inference is a line of ----, or a rule with two hyphens, not three, on each side: "-- modus ponens --".';
const LIST_SHAPE = 'A list needs an empty line before it, and items of one kind that line up.';

const MISPLACED: Record<string, string | undefined> = {
  HeadingStart: 'A heading needs an empty line before it.',
  Data: 'Data in braces must follow a statement, with no empty line between.',
  StatementNumber: PCS_SHAPE,
  InferenceStart: PCS_SHAPE,
  OrderedListItem: LIST_SHAPE,
  UnorderedListItem: LIST_SHAPE,
};

/** Says in the writer's terms what the grammar stumbled on, and how to put it right. */
export function explainSyntaxError(error: ParserError, paragraph: readonly Token[]): PublicError {
  const found = paragraph.indexOf(error.token);
  const at = found < 0 ? paragraph.length : found;
  const before = paragraph.slice(0, at).filter(isVisible);
  const previous = before.at(-1);
  const next = paragraph.slice(at).find(isVisible);
  const isMidLine = next !== undefined && previous?.endLine === next.startLine;

  const frontMatter = [...before, next].find((token) => is(token, /^FrontMatter$/));
  if (frontMatter)
    return badLine(lineOf(frontMatter), 'Front matter between === and === must open the file.');

  const openEmphasis: Token[] = [];
  for (const token of before) trackEmphasis(openEmphasis, token);
  if (openEmphasis[0] && !(isMidLine && is(next, TITLE))) return unclosedEmphasis(openEmphasis[0]);

  const inference = before.findLast((token) => is(token, /^Inference/));
  if (inference && is(inference, /Start$/)) return badLine(lineOf(inference), INFERENCE_SHAPE);
  if (previous && !isMidLine && (is(previous, RELATION) || is(previous, /(Definition|Number|Item)$/))) {
    return badLine(lineOf(previous), `${quote(previous)} has no text after it.`);
  }
  if (is(previous, /^Data$/) && (isMidLine || is(next, /^Freestyle$/))) {
    return badLine(
      lineOf(previous),
      'Braces hold data, which must end its statement. For a brace in text write \\{.',
    );
  }
  const misplaced = next && explainMisplaced(next, previous);
  if (misplaced) return badLine(lineOf(next), misplaced);
  if (next && previous && is(previous, /Reference$/)) {
    return badLine(
      lineOf(next),
      `Text follows the reference ${quote(previous)}. To define it, put a colon after it.`,
    );
  }
  const isInStructure = error.context.ruleStack.includes('pcs');
  const vague = next ? `${quote(next)} cannot stand here.` : 'The paragraph ends too early.';
  return badLine(lineOf(next ?? previous), isInStructure ? PCS_SHAPE : vague);
}

/** Keeps a stack of the marks that have started bold or italic text and not yet ended it. */
export function trackEmphasis(open: Token[], token: Token): void {
  if (is(token, /(Bold|Italic)Start$/)) open.push(token);
  else if (is(token, /(Bold|Italic)End$/)) open.pop();
}

export function unclosedEmphasis(start: Token): PublicError {
  const style = is(start, /Bold/) ? 'bold' : 'italic';
  const example = start.image.startsWith('_') ? 'snake_case, write snake\\_case' : '2*3, write 2\\*3';
  return badLine(
    lineOf(start),
    `${quote(start)} starts ${style} text that is never closed. To keep the character, as in ${example}.`,
  );
}

function explainMisplaced(token: Token, previous: Token | undefined): string | undefined {
  if (is(token, TITLE)) return explainTitle(token, previous);
  if (!is(token, RELATION)) return MISPLACED[nameOf(token)];
  return (
    `The relation ${quote(token)} must be indented under a statement or an argument, in line with the ` +
    'relations beside it, and with no empty line before it.'
  );
}

function explainTitle(title: Token, previous: Token | undefined): string {
  if (is(previous, /^(StatementNumber|Contradiction)$/)) {
    return `${quote(title)} is an argument, and only a statement can stand here. Use [square brackets].`;
  }
  if (previous?.endLine !== title.startLine) {
    return `${quote(title)} needs an empty line or a relation such as + or - before it.`;
  }
  return (
    `${quote(title)} reads as a title, which cannot stand inside text. ` +
    `Put @ before it to mention it, or write \\${title.image.charAt(0)} to keep the bracket.`
  );
}

function is(token: Token | undefined, name: RegExp): boolean {
  return token !== undefined && name.test(nameOf(token));
}

function isVisible(token: Token): boolean {
  return !is(token, /^(Indent|Dedent|Newline)$/);
}

function quote(token: Token): string {
  const text = token.image.trim();
  return `"${text.length > 60 ? `${text.slice(0, 60).toWellFormed()}…` : text}"`;
}
