import { PublicError } from '../../../common/errors.js';
import type { Draft } from '../draft.js';
import { parseJson } from './json-source.js';
import { FORMAT_NAME, readReasongraph } from './reasongraph.js';

export interface DetectedDraft extends Draft {
  format: string;
  /** Whether the file's ids become the ids in the graph. */
  keepsIds: boolean;
}

const JSON_OBJECT = /^[\s\u200B]*\{/;

/** Tells the format from the content, and reads it. */
export async function readDraft(text: string): Promise<DetectedDraft> {
  if (!/\S/.test(text)) throw new PublicError('BAD_USER_INPUT', 'The file is empty.');
  if (JSON_OBJECT.test(text))
    return { format: FORMAT_NAME, keepsIds: true, ...readReasongraph(parseJson(text)) };
  // Its parser is large, so it is loaded only for a file that needs it.
  const { argdown } = await import('./argdown/read.js');
  return { format: argdown.name, keepsIds: false, ...argdown.read(text) };
}
