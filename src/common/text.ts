const CAPTION_CHARACTERS = 60;

/** The start of a text, on one line. Neo4j Browser labels a node with it. */
export function caption(text: string, length = CAPTION_CHARACTERS): string {
  const line = text.replace(/\s+/g, ' ').trim();
  if (line.length <= length) return line;
  // Half of a surrogate pair must not be left at the cut.
  return `${line
    .slice(0, length - 1)
    .replace(/[\uD800-\uDBFF]$/, '')
    .trimEnd()}…`;
}

/** "1 link", "1,200 links". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

/** A quotation that ends a sentence. It gets a full stop unless it has one of its own. */
export function quotedAtEnd(text: string): string {
  return `“${text}”${/[\p{Sentence_Terminal}…]$/u.test(text) ? '' : '.'}`;
}

/** A UTF-16 code unit as JSON and YAML escape it. */
export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
