import { badLine, PublicError } from '../common/errors.js';
import { isAif, readAif } from './aif/read.js';
import { argdownBlocksOf, hasArgdownBlocks } from './argdown/code-blocks.js';
import { cleanText } from './plain-text.js';
import type { Draft } from './draft.js';
import { parseJson } from './json-source.js';
import { isKialo, readKialo } from './kialo/read.js';
import { recognise } from './learning/recognise.js';
import { FORMAT_NAME, isReasongraph, readReasongraph } from './reasongraph/read.js';

export interface DetectedDraft extends Draft {
  format: string;
  /** Whether the file's ids become the ids in the graph. */
  keepsIds: boolean;
}

const JSON_OBJECT = /^[\s\u200B]*\{/;
// An Argdown file can begin with a [title] too.
const JSON_LIST = /^[\s\u200B]*\[\s*(?:\]\s*$|\[|\{\s*["}]|"[^"\n]*"\s*(?:,(?!.*\]:)|\]\s*$))/;
const JSON_AFTER_A_REMARK = /^\s*(?:(?:```|\/\/|#)[^\r\n]*[\r\n]\s*){1,20}\{\s*"/;
const BACKUP = /^\s*\{\s*"format"\s*:\s*"reasongraph-backup"/;
// Argdown would read the items of a YAML list as objections.
const YAML_START = /^(?:[ \t]*(?:#.*|---)?\n){0,200}[a-z_]\w*:(?: |\n)/;
const YAML_RECORDS = /^[a-z_]\w*: *\n *- (?:\{ *)?[a-z_]\w*: /m;
const ARGDOWN_ONLY = /^ *(?:\+ |(?:- )?[[<][^\n\]>]{1,200}[\]>]:)/m;

const KNOWN_JSON =
  'Reasongraph JSON is an object with "format" and "statements", and AIF one with "nodes" and "edges".';

/** Tells the format from the content, and reads it. */
export async function readDraft(content: string): Promise<DetectedDraft> {
  // Text that comes over the API has not been decoded by us, and may still have its byte order mark.
  const text = content.replace(/^\uFEFF+/, '');
  if (!/\S/.test(text)) throw new PublicError('BAD_USER_INPUT', 'The file is empty.');
  if (BACKUP.test(text)) throw badLine(1, 'This is a backup, not a debate. Use "reasongraph restore".');
  assertNotLearningFile(text);
  if (!JSON_OBJECT.test(text) && hasArgdownBlocks(text)) return readPage(text);
  if (JSON_LIST.test(text)) throw badLine(1, `This is a JSON list, not a debate. ${KNOWN_JSON}`);
  if (JSON_AFTER_A_REMARK.test(text)) {
    throw badLine(1, 'The file is not valid JSON: remove the comment or code fence before its "{".');
  }
  if (JSON_OBJECT.test(text)) return readJson(text);
  if (isKialo(text)) return { format: 'kialo', keepsIds: false, ...readKialo(text) };
  if (isYaml(text)) throw badLine(1, 'This is YAML, not a debate in a known format.');
  // Almost any text is Argdown, so it comes last.
  return readAsArgdown(text);
}

/** Its parser is large, and loaded only when needed. */
async function readAsArgdown(text: string): Promise<DetectedDraft> {
  const { readArgdown } = await import('./argdown/read.js');
  return { format: 'argdown', keepsIds: false, ...readArgdown(text) };
}

async function readPage(page: string): Promise<DetectedDraft> {
  const { text, count } = argdownBlocksOf(page);
  const draft = await readAsArgdown(text);
  return {
    ...draft,
    notes: [`Blocks of Argdown in a Markdown page, read without the rest of it: ${count}.`, ...draft.notes],
  };
}

function assertNotLearningFile(text: string): void {
  const file = recognise(text);
  if (!file || file.shape === 'refused') return;
  const container = file.shape === 'yaml-pack' ? 'YAML with' : 'a file of';
  const contents = file.shape.startsWith('event') || file.shape === 'markbook' ? 'events' : 'concepts';
  throw badLine(1, `This is ${container} ${contents}, not a debate. Use "reasongraph import".`);
}

function isYaml(text: string): boolean {
  const lines = cleanText(text);
  return YAML_START.test(lines) && YAML_RECORDS.test(lines) && !ARGDOWN_ONLY.test(lines);
}

function readJson(text: string): DetectedDraft {
  const source = parseJson(text);
  const file = source.value as Record<string, unknown>;
  if (isReasongraph(file)) return { format: FORMAT_NAME, keepsIds: true, ...readReasongraph(source) };
  if (isAif(file)) return { format: 'aif', keepsIds: false, ...readAif(source) };
  throw badLine(1, `This JSON is not a debate in a known format. ${KNOWN_JSON}`);
}
