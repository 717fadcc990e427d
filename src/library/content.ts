import { decodeText } from '../formats/decode.js';

/** A file as text, or as bytes whose encoding is then worked out. */
export type FileContent = string | Uint8Array;

export function asText(content: FileContent): string {
  return typeof content === 'string' ? content : decodeText(content);
}
