// The one place where bytes become text.
/* eslint-disable no-control-regex */

import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { badInput, badLine, PublicError } from '../common/errors.js';
import { lineAt } from './plain-text.js';

/** A file's text, with what its reader should be told about how it was got. */
export interface Decoded {
  text: string;
  notes: string[];
}

/** What spreadsheets and editors save. With a longer list, short files are more often taken for something rare. */
const ENCODINGS = [
  'ascii',
  'utf-8',
  'utf-8-sig',
  'utf-16',
  'utf-16-le',
  'utf-16-be',
  'cp1250',
  'cp1251',
  'cp1252',
  'cp932',
  'gb18030',
];

/** The detector's names that iconv-lite spells otherwise. Its UTF-16 finds the byte order by itself. */
const ICONV_NAMES: Record<string, string> = {
  ascii: 'UTF-8',
  'utf-8': 'UTF-8',
  'utf-8-sig': 'UTF-8',
  'utf-16-le': 'UTF-16',
  'utf-16-be': 'UTF-16',
};

/** Files that people mistake for text, by how they begin. */
const NOT_TEXT: readonly (readonly [start: RegExp, kind: string])[] = [
  [/^%PDF-/, 'a PDF'],
  [/^PK\x03\x04/, 'a ZIP archive or an office document'],
  [/^\xD0\xCF\x11\xE0/, 'an office document of an old kind, or one with a password'],
  [/^\{\\rtf/, 'an RTF document'],
  [/^\x1F\x8B/, 'a gzip archive'],
  [/^(?:\x89PNG|\xFF\xD8\xFF|GIF8[79]a|RIFF.{4}WEBP)/s, 'an image'],
  [/^(?:\xFF\xFE\0\0|\0\0\xFE\xFF)/, 'in UTF-32'],
];

// Word processors leave tabs, vertical tabs and form feeds in text, but none of these.
const BINARY_CHARACTER = /[\0-\x08\x0E-\x19\x1C-\x1F]/;

const ADVICE = 'Save it as plain text in UTF-8.';

/** Without its byte order mark. `given` overrides the detected encoding. */
export function decodeText(bytes: Uint8Array, given?: string): Decoded {
  if (given !== undefined && !iconv.encodingExists(given))
    throw badInput(
      'encoding',
      `must be a name such as utf-8, windows-1250 or shift_jis, but is ${JSON.stringify(given)}`,
    );
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  const [, kind] = NOT_TEXT.find(([pattern]) => pattern.test(start)) ?? [];
  if (kind) throw new PublicError('BAD_USER_INPUT', `The file is ${kind}. ${ADVICE}`);

  const name =
    given ??
    chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1 }).encoding ??
    'UTF-8';
  const encoding = ICONV_NAMES[name.toLowerCase()] ?? name;
  const text = iconv.decode(bytes, encoding);

  const binaryAt = text.search(BINARY_CHARACTER);
  if (binaryAt >= 0) throw badLine(lineAt(text, binaryAt), `The file holds binary data. ${ADVICE}`);
  // A decoder puts U+FFFD for bytes that it cannot read. A file in Unicode may also have that character as such.
  const mayBeWritten = /^utf-?16/i.test(encoding) || (/^utf-?8/i.test(encoding) && isUtf8(bytes));
  const damageAt = text.search(mayBeWritten ? /\p{Surrogate}/u : /\uFFFD/);
  if (damageAt >= 0)
    throw badLine(
      lineAt(text, damageAt),
      `This line has bytes that are not ${encoding}. The file may be damaged or cut short.`,
    );
  const advice =
    given === undefined
      ? ' If its letters look wrong, give the right encoding (--encoding), or save it as UTF-8.'
      : '';
  return { text, notes: /^utf-?8$/i.test(encoding) ? [] : [`The file was read as ${encoding}.${advice}`] };
}
