// Users' text within Markdown, as CommonMark and GitHub read it.

/** What has a meaning anywhere in a line: emphasis, code, links, HTML, entities, tables, formulas, and bare addresses. */
const INLINE = /[\\`*_[\]<>#|~&$@]|:(?=\/\/)|(?<=\bwww)\./gi;
/** What makes a list, a rule or a heading of a line that begins with it. */
const AT_START = /^[-+=]|(?<=^\d+)[.)](?= |$)/;

/** On one line, so that it can stand in a heading, a list or a table. */
export function escaped(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .replace(INLINE, '\\$&')
    .replace(AT_START, '\\$&');
}

/** Keeps its paragraphs and lines. */
export function blockQuote(text: string): string {
  const paragraphs = text.trim().split(/(?:\r\n|\n|\r(?!\n))\s*[\r\n]/);
  return paragraphs
    .map(
      (paragraph) =>
        `> ${paragraph
          .split(/\r\n?|\n/)
          .map(escaped)
          .join('  \n> ')}`,
    )
    .join('\n>\n');
}

export function link(text: string, url: string): string {
  return `[${escaped(text)}](<${url.replace(/[\\<>]|&(?=#?\w+;)/g, '\\$&')}>)`;
}

export function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join('\n');
}

export function table(header: readonly string[], rows: readonly string[][]): string {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
