import { badLine, type PublicError } from '../../../../common/errors.js';
import { lineOf, nameOf, type ParserError, type Token } from './tree.js';

const RELATION = /^(Incoming|Outgoing|Contradiction)/;
const TITLE = /(Definition|Reference)$/;
const LAYOUT = /^(Indent|Dedent|Newline)$/;

const PCS_SHAPE =
  'A premise-conclusion structure is an empty line, numbered premises such as "(1) text", a line of ---- and ' +
  'a numbered conclusion, with no empty line between them.';

/** Says in the writer's terms what the grammar stumbled on, and how to put it right. */
export function explainSyntaxError(error: ParserError, paragraph: readonly Token[]): PublicError {
  const found = paragraph.indexOf(error.token);
  const at = found < 0 ? paragraph.length : found;
  const before = paragraph.slice(0, at);
  const previous = before.findLast((token) => !LAYOUT.test(nameOf(token)));
  const culprit = paragraph.slice(at).find((token) => !LAYOUT.test(nameOf(token)));
  const rule = error.context.ruleStack.at(-1) ?? '';
  const [previousName, name] = [previous ? nameOf(previous) : '', culprit ? nameOf(culprit) : ''];
  const isMidLine = culprit !== undefined && previous?.endLine === culprit.startLine;

  const emphasis = unclosedEmphasis(before);
  if (emphasis && !(isMidLine && TITLE.test(name)))
    return badLine(lineOf(emphasis), explainEmphasis(emphasis));
  if (
    previous &&
    !isMidLine &&
    (RELATION.test(previousName) || /Definition|Number|Item/.test(previousName))
  ) {
    return badLine(lineOf(previous), `${quote(previous)} has no text after it.`);
  }
  const line = lineOf(culprit ?? previous);
  if (rule.startsWith('inference') && error.context.ruleStack.length > 0 && name !== 'StatementNumber') {
    const start = before.findLast((token) => nameOf(token) === 'InferenceStart');
    if (start && !before.slice(before.indexOf(start)).some((token) => nameOf(token) === 'InferenceEnd')) {
      return badLine(lineOf(start), 'An inference is a line of ----, or its rule between -- and --.');
    }
  }
  if (culprit && TITLE.test(name)) return badLine(line, explainTitle(culprit, previousName, isMidLine));
  if (name === 'FrontMatter') return badLine(line, 'Front matter between === and === must open the file.');
  if (name === 'HeadingStart') return badLine(line, 'A heading needs an empty line before it.');
  if (culprit && RELATION.test(name)) {
    return badLine(
      line,
      `The relation ${quote(culprit)} must be indented under a statement or an argument, in line with the ` +
        'relations beside it, and with no empty line before it.',
    );
  }
  if (/^(pcs|inference)/.test(rule) || /^(StatementNumber|InferenceStart)$/.test(name)) {
    return badLine(line, PCS_SHAPE);
  }
  if (previous && previousName === 'Data') {
    return badLine(
      lineOf(previous),
      'Braces hold data, which must end its statement. For a brace in text write \\{.',
    );
  }
  if (previous && previousName.endsWith('Reference')) {
    return badLine(
      line,
      `Text follows the reference ${quote(previous)}. To define it, put a colon after it.`,
    );
  }
  if (name === 'Data')
    return badLine(line, 'Data in braces must follow a statement, with no empty line between.');
  if (name.endsWith('ListItem')) {
    return badLine(line, 'A list needs an empty line before it, and items of one kind that line up.');
  }
  return badLine(line, culprit ? `${quote(culprit)} cannot stand here.` : 'The paragraph ends too early.');
}

function unclosedEmphasis(tokens: readonly Token[]): Token | undefined {
  const open: Token[] = [];
  for (const token of tokens) {
    if (/(Bold|Italic)Start$/.test(nameOf(token))) open.push(token);
    else if (/(Bold|Italic)End$/.test(nameOf(token))) open.pop();
  }
  return open[0];
}

function explainEmphasis(start: Token): string {
  const style = nameOf(start).includes('Bold') ? 'bold' : 'italic';
  const example = start.image.startsWith('_') ? 'snake_case, write snake\\_case' : '2*3, write 2\\*3';
  return `${quote(start)} starts ${style} text that is never closed. To keep the character, as in ${example}.`;
}

function explainTitle(title: Token, previousName: string, isMidLine: boolean): string {
  if (previousName === 'StatementNumber' || previousName === 'Contradiction') {
    return `${quote(title)} is an argument, and only a statement can stand here. Use [square brackets].`;
  }
  if (!isMidLine) return `${quote(title)} needs an empty line or a relation such as + or - before it.`;
  return (
    `${quote(title)} reads as a title, which cannot stand inside text. ` +
    `Put @ before it to mention it, or write \\${title.image.charAt(0)} to keep the bracket.`
  );
}

function quote(token: Token): string {
  const text = token.image.trim();
  return `"${text.length > 60 ? `${text.slice(0, 60).toWellFormed()}…` : text}"`;
}
