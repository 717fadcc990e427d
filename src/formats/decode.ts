import iconv from 'iconv-lite';
import { badLine, PublicError } from '../common/errors.js';

type Utf16 = 'utf-16le' | 'utf-16be';

const SAMPLE_BYTES = 4096;

const FOREIGN_SIGNATURES: readonly (readonly [signature: string, kind: string])[] = [
  ['%PDF-', 'a PDF'],
  ['PK\x03\x04', 'a ZIP archive or an office document'],
  ['\xD0\xCF\x11\xE0', 'an office document'],
  ['{\\rtf', 'an RTF document'],
  ['\x1F\x8B', 'a gzip archive'],
  ['\x89PNG', 'an image'],
  ['\xFF\xD8\xFF', 'an image'],
  ['\xFF\xFE\0\0', 'in UTF-32'],
  ['\0\0\xFE\xFF', 'in UTF-32'],
];

// Word processors leave tabs, vertical tabs and form feeds in text, but none of these.
// eslint-disable-next-line no-control-regex
const BINARY_CHARACTER = /[\0-\x08\x0E-\x19\x1C-\x1F]/;

/** The text of a file in UTF-8, UTF-16 or Windows-1252, without its byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  const foreign = FOREIGN_SIGNATURES.find(([signature]) => startsWith(bytes, signature));
  if (foreign) {
    throw new PublicError('BAD_USER_INPUT', `The file is ${foreign[1]}. Save it as plain text in UTF-8.`);
  }
  const utf16 = detectUtf16(bytes);
  const text = utf16 ? decodeUtf16(bytes, utf16) : decodeUtf8OrWindows1252(bytes);
  const binaryAt = text.search(BINARY_CHARACTER);
  if (binaryAt >= 0) {
    throw badLine(lineAt(text, binaryAt), 'The file holds binary data. Save it as plain text in UTF-8.');
  }
  return text;
}

/** Evens out what editors do to line-based text. Every line keeps its number. */
export function cleanText(text: string): string {
  // The joiners U+200C and U+200D stay: Persian spelling and emoji depend on them.
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/[\u200B\u2060\uFEFF]/g, '')
    .replace(/[\v\f\u00A0\u2007\u2028\u2029\u202F]/g, ' ');
}

/** The number of the line that holds an offset. */
export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}

function startsWith(bytes: Uint8Array, signature: string): boolean {
  return String.fromCharCode(...bytes.subarray(0, signature.length)) === signature;
}

function detectUtf16(bytes: Uint8Array): Utf16 | undefined {
  if (startsWith(bytes, '\xFF\xFE')) return 'utf-16le';
  if (startsWith(bytes, '\xFE\xFF')) return 'utf-16be';

  // In any script the spaces, line ends and markup are ASCII, whose high byte is zero.
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const zeros = (parity: number): number => sample.filter((byte, i) => byte === 0 && i % 2 === parity).length;
  const [even, odd] = [zeros(0), zeros(1)];
  if (Math.max(even, odd) < Math.max(1, sample.length / 50)) return undefined;
  if (odd > 2 * even) return 'utf-16le';
  return even > 2 * odd ? 'utf-16be' : undefined;
}

function decodeUtf16(bytes: Uint8Array, encoding: Utf16): string {
  const text = iconv.decode(bytes, encoding);
  if (bytes.length % 2 === 1 || /[\uD800-\uDBFF]/.test(text.slice(-1))) throw cutShort(text);
  if (!text.isWellFormed()) throw damaged(text, text.search(/\p{Surrogate}/u), 'UTF-16');
  return text;
}

function decodeUtf8OrWindows1252(bytes: Uint8Array): string {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let text: string;
  try {
    // As a stream, so that an unfinished last character is left out rather than refused.
    text = decoder.decode(bytes, { stream: true });
  } catch {
    return decodeInvalidUtf8(bytes);
  }
  try {
    return text + decoder.decode();
  } catch {
    // One high byte that ends plain ASCII is more likely the last letter of "café".
    const isLoneHighByte = text.length === bytes.length - 1;
    if (isLoneHighByte && !/[\xC2\xC3\xE2\xF0]/.test(String.fromCharCode(...bytes.subarray(-1)))) {
      return decodeWindows1252(bytes);
    }
    throw cutShort(text);
  }
}

/** Windows-1252 almost never forms a valid UTF-8 sequence, so a file with mostly valid ones is damaged UTF-8. */
function decodeInvalidUtf8(bytes: Uint8Array): string {
  const lossy = new TextDecoder().decode(bytes);
  const invalid = lossy.replace(/[^\uFFFD]+/g, '').length;
  const valid = lossy.replace(/[^\u0080-\uFFFC]+/g, '').length;
  if (valid > invalid || startsWith(bytes, '\xEF\xBB\xBF')) {
    throw damaged(lossy, lossy.indexOf('\uFFFD'), 'UTF-8');
  }
  return decodeWindows1252(bytes);
}

// Some versions of Node's TextDecoder read Windows-1252 as Latin-1, which loses curly quotes, dashes and €.
function decodeWindows1252(bytes: Uint8Array): string {
  return iconv.decode(bytes, 'windows-1252');
}

function cutShort(text: string): PublicError {
  return badLine(
    lineAt(text, text.length),
    'The file ends in the middle of a character, so it was cut short.',
  );
}

function damaged(text: string, offset: number, encoding: string): PublicError {
  return badLine(lineAt(text, offset), `The file is in ${encoding}, but this line has bytes that are not.`);
}

/** A file as text, or as bytes whose encoding is then worked out. */
export type FileContent = string | Uint8Array;

export function asText(content: FileContent): string {
  return typeof content === 'string' ? content : decodeText(content);
}
