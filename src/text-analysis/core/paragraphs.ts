// Every pattern here is anchored or bounded, so that odd input takes linear time.

export interface Line {
  /** Counted from 1. */
  number: number;
  text: string;
}

const QUOTE_MARKS = /^(?: {0,3}> ?){1,20}/;
const FENCE = /^(?:`{3,}(?=[^`]*$)|~{3,})/;
const HEADING = /^#{1,6}(?:\s|$)/;
const UNDERLINE = /^(?:={2,}|-{2,})$/;
const RULE = /^[-=_*+|:~\s]*$/;
const LINK_DEFINITION = /^\[[^\]^]+\]:\s/;
const LIST_MARKER = /^(?:[-*+•]|\d{1,3}[.)])\s+(?:\[[ xX]\]\s+)?/;
const INDENT = /^(?: {4}| {0,3}\t)/;
/** A word processor indents a paragraph and leaves it on one line. */
const TYPED_PARAGRAPH = /^["“]?\p{Lu}[^{}=<>_]{80,}[.!?]["”]?$/u;

/** The paragraphs, list items and table rows of Markdown or plain text, each as the lines that it spans. */
export function paragraphsOf(text: string): Line[][] {
  const rows = text.split(/\r\n?|\n/).map((row) => row.replace(QUOTE_MARKS, ''));
  const paragraphs: Line[][] = [];
  let open: Line[] | undefined;
  let closes: ((content: string) => boolean) | undefined;
  let inList = false;

  for (let index = frontMatterLength(rows); index < rows.length; index++) {
    const row = rows[index] ?? '';
    const content = row.trim();
    if (closes) {
      if (closes(content)) closes = undefined;
      continue;
    }
    if (!open && !inList && isIndentedCode(row, rows[index + 1] ?? '')) continue;

    const marker = LIST_MARKER.exec(content)?.[0] ?? '';
    const words = content.slice(marker.length);
    if (marker) inList = true;
    else if (!open && /^\S/.test(row)) inList = false;

    closes = endOfHiddenBlock(words);
    if (open?.length === 1 && !inList && UNDERLINE.test(content)) paragraphs.pop();
    if (closes || RULE.test(content) || HEADING.test(words) || LINK_DEFINITION.test(words)) {
      open = undefined;
    } else if (content.startsWith('|')) {
      paragraphs.push([{ number: index + 1, text: cellsOf(content) }]);
      open = undefined;
    } else {
      if (!open || marker) paragraphs.push((open = []));
      open.push({ number: index + 1, text: words });
    }
  }
  return paragraphs;
}

function frontMatterLength(rows: readonly string[]): number {
  const [first = '', second = ''] = rows;
  const mark = first.trim();
  if (!['---', '+++'].includes(mark) || !/^(?:[\w"'-]+ ?[:=]|[#[])/.test(second)) return 0;
  return rows.findIndex((row, index) => index > 0 && [mark, '...'].includes(row.trimEnd())) + 1;
}

/** Prose may have its first line indented, too. */
function isIndentedCode(row: string, next: string): boolean {
  if (!INDENT.test(row)) return false;
  const runsOn = /^\p{L}/u.test(next) && /^["“]?\p{Lu}/u.test(row.trim());
  return !runsOn && !TYPED_PARAGRAPH.test(row.trim());
}

/** If the line opens fenced code or a comment, the test for the line that closes it. */
function endOfHiddenBlock(content: string): ((content: string) => boolean) | undefined {
  if (content.startsWith('<!--') && !content.includes('-->')) return (later) => later.includes('-->');
  const fence = FENCE.exec(content)?.[0];
  return fence ? (later) => later.startsWith(fence) && /^[`~]+$/.test(later) : undefined;
}

function cellsOf(row: string): string {
  const cells = row.split('|').map((cell) => cell.trim());
  return cells.filter(Boolean).join('; ');
}
