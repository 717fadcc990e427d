import { badInput } from '../../../common/errors.js';
import { asScoredJson, type ScoredDebate } from '../scored-file.js';
import { jsonPieces } from './json-pieces.js';

export const EXPORT_FORMATS = ['json', 'argdown', 'aif', 'dot', 'mermaid', 'csv'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** The file in pieces, so that it can be streamed. */
export function writeDebate(format: ExportFormat, debate: ScoredDebate): Iterable<string> {
  if (format !== 'json') throw badInput('format', 'must be json');
  return jsonPieces(asScoredJson(debate));
}
