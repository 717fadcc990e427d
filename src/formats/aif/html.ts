import iconv from 'iconv-lite';

// Only tags that HTML has are removed, so that "x <y and z> 1" and "<name>" stay as they were written.
const BLOCKS = 'p|br|hr|div|li|ul|ol|dl|dt|dd|blockquote|pre|h[1-6]|table|tbody|thead|tr|td|th';
const INLINE =
  'a|b|i|u|s|em|strong|span|font|sub|sup|small|big|mark|code|cite|abbr|img|strike|del|ins|html|body|o:p';
const FLAGS = 'hidden|nowrap|noshade|compact|reversed|download|itemscope';
const ATTRIBUTES = String.raw`(?:\s+(?:${FLAGS})){0,3}(?:\s+[\w:-]+\s*=[^<>]{0,2000})?\s*/?`;
const BLOCK_TAG = new RegExp(`</?(?:${BLOCKS})${ATTRIBUTES}>`, 'gi');
const INLINE_TAG = new RegExp(`</?(?:${INLINE})${ATTRIBUTES}>`, 'gi');

// What a page does not show. Each ends at the next of its kind, which keeps the search linear.
const UNSEEN = /<!--(?:(?!<!--)[^])*?-->|<(script|style)(?:\s[^<>]{0,2000})?>(?:(?!<\1)[^])*?<\/\1>/gi;

const ENTITY = /&(?:#(\d{1,7})|#x([\da-f]{1,6})|(\w{2,8}));/gi;

/** The names of U+00A0 to U+00FF, in order. */
const LATIN_1 =
  'nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn sup2 sup3 ' +
  'acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc Atilde ' +
  'Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc ' +
  'Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml ' +
  'aring aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc ' +
  'otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml';

const NAMED = new Map([
  ...LATIN_1.split(' ').map((name, index) => [name, String.fromCharCode(0xa0 + index)] as const),
  ...Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", euro: '€', trade: '™', bull: '•' }),
  ...Object.entries({ lsquo: '‘', rsquo: '’', ldquo: '“', rdquo: '”', ndash: '–', mdash: '—', hellip: '…' }),
]);

/** The words of a text that annotation tools have left tags and entities in. */
export function withoutHtml(html: string): string {
  const untagged = html.replace(UNSEEN, '').replace(INLINE_TAG, '');
  const blocks = untagged.split(BLOCK_TAG).map((block) => block.trim());
  return blocks
    .filter(Boolean)
    .join('\n')
    .replace(ENTITY, (entity, decimal?: string, hex?: string, name?: string) => {
      const character = name ? NAMED.get(name) : characterAt(Number(decimal ?? `0x${hex ?? ''}`));
      return character ?? entity;
    });
}

function characterAt(code: number): string | undefined {
  if (code === 0 || code > 0x10ffff) return undefined;
  // As in browsers, &#146; is the apostrophe of Windows-1252.
  return code <= 0xff ? iconv.decode(Uint8Array.of(code), 'windows-1252') : String.fromCodePoint(code);
}
