import { namesEventFields } from './event-fields.js';
import { plainName } from './values.js';

export type JsonShape = 'json-pack' | 'marble' | 'event-json' | 'event-lines';

const DEBATE_KEYS = new Set(['statements', 'nodes', 'aif']);
const PEEK_CHARACTERS = 4096;

/** The end of the string that opens at `start`. */
function closingQuote(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length && text[at] !== '"') at += text[at] === '\\' ? 2 : 1;
  return at;
}

/** The keys of the first object, and where their values begin. It builds no values and ignores syntax errors. */
function* keysOf(text: string): Generator<[key: string, valueAt: number]> {
  let depth = 0;
  let key: [number, number] | undefined;
  for (let at = text.indexOf('{'); at >= 0 && at < text.length; at++) {
    const character = text[at];
    if (character === '"') {
      key = [at + 1, closingQuote(text, at)];
      at = key[1];
    } else if (character === '{' || character === '[') depth++;
    else if ((character === '}' || character === ']') && --depth <= 0) return;
    else if (character === ':' && key) {
      if (depth === 1) yield [plainName(text.slice(...key)), at + 1];
      key = undefined;
    }
  }
}

export function recogniseJson(text: string): JsonShape | undefined {
  const keys = new Map<string, number>();
  const valueOf = (key: string): string => {
    const at = keys.get(key);
    return at === undefined ? '' : text.slice(at, at + PEEK_CHARACTERS).trimStart();
  };
  const listsWith = (key: string, field: string): boolean =>
    valueOf(key).startsWith('[') && [...keysOf(valueOf(key))].some(([name]) => name === field);

  for (const [key, valueAt] of keysOf(text)) {
    keys.set(key, valueAt);
    if (DEBATE_KEYS.has(key)) return undefined;
    if (key === 'format' && valueOf(key).startsWith('"reasongraph')) return undefined;
  }

  const isList = /^[\s\u200B]*\[/.test(text);
  if (namesEventFields([...keys.keys()])) {
    return isList || /^[^{]*\{\s*?[\r\n]/.test(text) ? 'event-json' : 'event-lines';
  }
  if (isList) return undefined;
  if (keys.has('concepts') || keys.has('bundles')) return 'json-pack';
  if (listsWith('edges', 'from') || listsWith('relationships', 'from')) return 'json-pack';
  if (listsWith('topics', 'id') || listsWith('dependencies', 'topicid')) return 'marble';
  return keys.has('events') ? 'event-json' : undefined;
}
