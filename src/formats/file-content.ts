import { badInput } from '../common/errors.js';
import { type Decoded, decodeText } from './decode.js';

/** A file as text, or as bytes. */
export type FileContent = string | Uint8Array;

/** The names of a ZIP archive's parts stand in it as plain text. */
export function isWorkbook(content: FileContent): content is Uint8Array {
  if (typeof content === 'string') return false;
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.byteLength);
  return bytes.toString('latin1', 0, 2) === 'PK' && bytes.includes('xl/workbook.xml');
}

export function asText(content: FileContent, encoding?: string): Decoded {
  if (typeof content !== 'string') return decodeText(content, encoding);
  if (encoding !== undefined)
    throw badInput('encoding', 'applies only to bytes, but the content is text already');
  return { text: content, notes: [] };
}

/** Like `asText`, and takes a workbook too. Its reader is large, and loaded only when needed. */
export async function readContent(content: FileContent, encoding?: string): Promise<Decoded> {
  return isWorkbook(content)
    ? (await import('./workbook.js')).readWorkbook(content)
    : asText(content, encoding);
}
