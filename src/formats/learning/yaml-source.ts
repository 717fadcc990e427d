import { isAlias, isMap, isNode, isScalar, isSeq, parseDocument, type YAMLMap } from 'yaml';
import { badLine, type PublicError } from '../../common/errors.js';
import { caption } from '../../common/text.js';
import type { Path } from '../../common/validation.js';
import { lineAt } from '../plain-text.js';
import type { JsonSource } from '../json-source.js';
import { isRecord } from './values.js';

/** How many characters aliases may add to a file, if they were written out. */
const ALIASED_CHARACTERS = 5_000_000;
const DEEPEST = 100;

const CAUSES: Record<string, string> = {
  MULTIPLE_DOCS: 'it holds several documents, and a pack is one',
  BLOCK_AS_IMPLICIT_KEY: 'check the indentation, and put a text that holds ": " in quotes',
  RESOURCE_EXHAUSTION: 'it is nested too deeply',
};

/** Every scalar but null stays text, so that the ids `007`, `1.10` and `no` are kept as written. */
export function parseYaml(text: string): JsonSource {
  const root = parseNodes(text);
  return { value: new Values(text).of(root, 0), lineOf: (path) => lineOf(text, root, path) };
}

function invalid(text: string, offset: number, cause: string): PublicError {
  return badLine(lineAt(text, offset), `The file is not valid YAML: ${cause}.`);
}

function offsetOf(node: unknown): number | undefined {
  return isNode(node) ? node.range?.[0] : undefined;
}

function parseNodes(text: string): unknown {
  try {
    const options = { schema: 'failsafe', uniqueKeys: false, prettyErrors: false } as const;
    const { contents, errors } = parseDocument(text, { ...options, customTags: ['null'] });
    const [error] = errors;
    if (!error) return contents;
    const cause = caption(error.message, 120).replace(/^./, (letter) => letter.toLowerCase());
    throw invalid(text, error.pos[0], CAUSES[error.code] ?? cause);
  } catch (error) {
    throw error instanceof RangeError ? invalid(text, 0, 'it is nested too deeply') : error;
  }
}

function lineOf(text: string, root: unknown, path: Path): number {
  let [node, offset] = [root, offsetOf(root) ?? 0];
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.value === step) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    offset = offsetOf(pair?.key ?? node) ?? offset;
  }
  return lineAt(text, offset);
}

/** The library's own search for aliases and for repeated keys takes quadratic time. */
class Values {
  private readonly anchors = new Map<string, { value: unknown; size: number }>();
  private aliased = 0;

  constructor(private readonly text: string) {}

  of(node: unknown, depth: number): unknown {
    if (!isNode(node)) return null;
    if (depth > DEEPEST) throw this.invalid(node, 'it is nested too deeply');
    if (isAlias(node)) {
      const anchor = this.anchors.get(node.source);
      if (!anchor) throw this.invalid(node, `the alias *${caption(node.source)} has no anchor before it`);
      this.aliased += anchor.size;
      if (this.aliased > ALIASED_CHARACTERS) throw this.invalid(node, 'its aliases repeat too much');
      return anchor.value;
    }
    const aliasedBefore = this.aliased;
    let value: unknown;
    if (isScalar(node)) value = node.value;
    else value = isSeq(node) ? node.items.map((item) => this.of(item, depth + 1)) : this.ofMap(node, depth);
    if (node.anchor) {
      const [start = 0, end = 0] = node.range ?? [];
      this.anchors.set(node.anchor, { value, size: 1 + end - start + this.aliased - aliasedBefore });
    }
    return value;
  }

  private ofMap({ items }: YAMLMap, depth: number): Record<string, unknown> {
    const fields = new Map<string, unknown>();
    for (const pair of items) {
      const key = this.of(pair.key, depth + 1) ?? 'null';
      if (typeof key !== 'string') throw this.invalid(pair.key, 'a key must be text');
      if (fields.has(key)) throw this.invalid(pair.key, `the key "${caption(key)}" is there twice`);
      fields.set(key, this.of(pair.value, depth + 1));
    }
    const merged = [fields.get('<<')].flat().filter(isRecord).reverse();
    return Object.fromEntries([...merged.flatMap((record) => Object.entries(record)), ...fields]);
  }

  private invalid(node: unknown, cause: string): PublicError {
    return invalid(this.text, offsetOf(node) ?? 0, cause);
  }
}
