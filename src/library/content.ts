import { decodeText } from '../formats/decode.js';

/** A file as text, or as bytes whose encoding is then worked out. */
export type Content = string | Uint8Array;

export function textOf(content: Content): string {
  return typeof content === 'string' ? content : decodeText(content);
}
