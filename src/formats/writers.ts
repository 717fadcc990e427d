import { writeAif } from './aif/write.js';
import { writeArgdown } from './argdown/write.js';
import { writeCsv } from './csv/write.js';
import { writeDot, writeMermaid } from './diagrams.js';
import { jsonPieces } from './json-pieces.js';
import { writeMarkdown } from './markdown/write.js';
import { lazyScoredJson, type ScoredDebate } from './reasongraph/write.js';

export const EXPORT_FORMATS = ['json', 'argdown', 'aif', 'dot', 'mermaid', 'csv', 'markdown'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

const WRITERS: Record<ExportFormat, (debate: ScoredDebate) => Iterable<string>> = {
  json: (debate) => jsonPieces(lazyScoredJson(debate)),
  argdown: writeArgdown,
  aif: writeAif,
  dot: writeDot,
  mermaid: writeMermaid,
  csv: writeCsv,
  markdown: writeMarkdown,
};

/** The file in pieces, so that it can be streamed. Both ends of every link must be among the statements. */
export function writeDebate(format: ExportFormat, debate: ScoredDebate): Iterable<string> {
  return WRITERS[format](debate);
}
