import { decodeHTMLStrict } from 'entities';
import htmlTags from 'html-tags';
import { QuoteType, Tokenizer, type TokenizerCallbacks } from 'htmlparser2';

// Only tags that HTML has are removed, so that "x <y and z> 1" and "<name>" stay as they were written.
const TAGS = new Set<string>([...htmlTags, 'font', 'big', 'strike', 'center', 'tt', 'o:p']);
const BLOCK =
  /^(?:p|br|hr|div|li|[uod]l|d[td]|blockquote|pre|h[1-6]|t(?:able|body|head|foot|[rdh])|section|article|aside|header|footer|main|nav|fig(?:ure|caption)|details|summary|address|caption|center)$/;
const UNSEEN = /^(?:script|style)$/;
/** With no end, it is a word, as in "the <title> tag". */
const NEVER_ALONE =
  /^(?:script|style|title|textarea|code|label|object|input|output|time|data|address|form|option)$/;
/** Any other attribute with no value shows that this is prose, as in "a <b and c> d". */
const FLAG = /^(?:hidden|nowrap|noshade|compact|reversed|download|itemscope|open|controls|async|defer)$/;
const LONE_BRACKET = /<(?!!--|[^<>]*>)/g;

/** A comment has no name. */
interface Markup {
  name: string;
  start: number;
  end: number;
  closes?: boolean;
}

function markupIn(html: string): Markup[] {
  const found: Markup[] = [];
  const nameAt = (start: number, end: number): string => html.slice(start, end).toLowerCase();
  let [open, attribute, isProse] = [{ name: '', start: 0 }, '', false];
  const endOpenTag = (end: number): unknown =>
    !isProse && TAGS.has(open.name) && found.push({ ...open, end: end + 1 });
  const ignore = (): void => undefined;
  const callbacks: TokenizerCallbacks = {
    onopentagname: (start, end) =>
      ([open, isProse] = [{ name: nameAt(start, end), start: start - 1 }, false]),
    onattribname: (start, end) => (attribute = nameAt(start, end)),
    onattribend: (quote) => (isProse ||= quote === QuoteType.NoValue && !FLAG.test(attribute)),
    onopentagend: endOpenTag,
    onselfclosingtag: endOpenTag,
    onclosetag(start, end) {
      const name = nameAt(start, end);
      if (TAGS.has(name))
        found.push({
          name,
          start: html.lastIndexOf('<', start),
          end: html.indexOf('>', end) + 1 || end,
          closes: true,
        });
    },
    oncomment(start, end) {
      if (html.startsWith('<!--', start - 4) && html[end] === '>')
        found.push({ name: '', start: start - 4, end: end + 1 });
    },
    ...{
      onattribdata: ignore,
      onattribentity: ignore,
      oncdata: ignore,
      ondeclaration: ignore,
      onend: ignore,
    },
    ...{ onprocessinginstruction: ignore, ontext: ignore, ontextentity: ignore },
  };
  const tokenizer = new Tokenizer({ decodeEntities: false }, callbacks);
  tokenizer.write(html);
  tokenizer.end();
  const closed = new Set(found.flatMap(({ name, closes }) => (closes ? name : [])));
  return found.filter(({ name }) => closed.has(name) || !NEVER_ALONE.test(name));
}

/** The words of a text that annotation tools have left tags and entities in. */
export function withoutHtml(text: string): string {
  if (!/[<&]/.test(text)) return text;
  const html = text.replace(LONE_BRACKET, '&lt;');
  const blocks: string[] = [];
  let [block, from] = ['', 0];
  for (const { name, start, end, closes } of markupIn(html)) {
    if (!(closes && UNSEEN.test(name))) block += html.slice(from, start);
    from = end;
    if (!BLOCK.test(name)) continue;
    blocks.push(block);
    block = '';
  }
  return decodeHTMLStrict(
    [...blocks, block + html.slice(from)]
      .map((each) => each.trim())
      .filter(Boolean)
      .join('\n'),
  );
}
