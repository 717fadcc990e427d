import { parseJson } from '../json-source.js';
import { readEdgeList } from './edge-list.js';
import { readEventJson, readEventLines, readEventTable } from './event-sources.js';
import type { LearningFile, ReadingHints } from './learning-file.js';
import { readMarkbook } from './markbook.js';
import { readMarble, readPack } from './pack.js';
import { recognise } from './recognise.js';
import { parseYaml } from './yaml-source.js';

/**
 * Reads a file of concepts or of events. It gives undefined for any other, which may be a debate,
 * but refuses a table of something else, which cannot be one.
 */
export function readLearningFile(content: string, hints: ReadingHints = {}): LearningFile | undefined {
  const file = recognise(content, hints);
  switch (file?.shape) {
    case 'json-pack':
      return readPack(parseJson(file.text));
    case 'yaml-pack':
      return readPack(parseYaml(file.text));
    case 'marble':
      return readMarble(parseJson(file.text));
    case 'event-json':
      return readEventJson(parseJson(file.text), hints);
    case 'event-lines':
      return readEventLines(file.text, hints);
    case 'event-table':
      return readEventTable(file.text, file.layout, hints);
    case 'markbook':
      return readMarkbook(file.text, file.layout, hints);
    case 'edge-table':
      return readEdgeList(file.text, file.layout, hints);
    case 'refused':
      throw file.error;
    case undefined:
      return undefined;
  }
}
