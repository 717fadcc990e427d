import { badLine } from '../../common/errors.js';
import { hasArgdownBlocks } from '../argdown/code-blocks.js';
import { cleanText } from '../plain-text.js';
import { isKialo } from '../kialo/read.js';
import type { ReadingHints } from './learning-file.js';
import { type JsonShape, recogniseJson } from './recognise-json.js';
import { recogniseTable, type TableShape } from './recognise-table.js';

type Recognised = { text: string } & ({ shape: JsonShape | 'yaml-pack' } | TableShape);

const OPENING_CHARACTERS = 64 * 1024;

const JSON_START = /^[\s\u200B]*(?:\{|\[[\s\u200B]*\{)/;
const CODE_FENCE = /^\s*```\w*\n(?!\s*```)/;
const YAML_KEY = /^ *["']?[\w$-][\w .-]{0,60}["']? *:(?:\s|$)/;
const YAML_PREAMBLE = /^\s*(?:#|---|%YAML|$)/;
const YAML_SECTION = /^ {0,8}["']?(?:concepts|edges|relationships|bundles)["']? {0,8}:/gim;
const YAML_FIELD = /(?:^|[\s{,])["']?(?:id|name|from|required)["']? {0,8}:\s/i;
const ARGDOWN_TITLE = /^(?:\[[^\n\]]{1,200}\]|<[^\n>]{1,200}>)(?::| *$)/m;

/** Tells by a quick look, which also suits a broken file, whether it is a file of concepts or of events. */
export function recognise(content: string, hints: ReadingHints = {}): Recognised | undefined {
  if (JSON_START.test(content)) {
    const text = content.replace(/^\uFEFF+/, '');
    const shape = recogniseJson(text);
    return shape && { shape, text };
  }
  const opening = cleanText(content.slice(0, OPENING_CHARACTERS));
  if (isKialo(opening) || hasArgdownBlocks(content)) return undefined;
  const fenced = opening.replace(CODE_FENCE, '');
  if (fenced !== opening && recognise(fenced, hints)) {
    return {
      shape: 'refused',
      text: content,
      error: badLine(1, 'Remove the code fence (```) around the file.'),
    };
  }
  if (YAML_KEY.test(opening.split('\n').find((line) => !YAML_PREAMBLE.test(line)) ?? '')) {
    const text = cleanText(content);
    if (isYamlPack(text)) return { shape: 'yaml-pack', text };
  }
  const table = recogniseTable(opening, hints);
  return table && { ...table, text: cleanText(content) };
}

/** "concepts:" above a list is also Argdown: a statement and its objections. So it takes a second sign. */
function isYamlPack(text: string): boolean {
  const [first, second] = text.matchAll(YAML_SECTION);
  if (!first || ARGDOWN_TITLE.test(text)) return false;
  return !!second || YAML_FIELD.test(text.slice(0, first.index + 2000));
}
