import { z } from 'zod';
import { badLine } from '../../../../common/errors.js';
import { object, optional, type Path, unboundedList } from '../../../../common/validation.js';
import { cleanText } from '../../decode.js';
import type { Draft } from '../../draft.js';
import { Tally } from '../../tally.js';
import { fittedText } from '../fitting.js';
import { checkJson, type JsonSource } from '../json-source.js';
import { withoutHtml } from './html.js';
import { deriveLinks, isScheme } from './links.js';

// One file can have the id 7 on a node and "7" on its edges.
const scalar = z.union([z.string(), z.number()], { error: 'must be text or a number' }).transform(String);

const node = object({
  nodeID: scalar,
  type: optional(scalar),
  text: optional(scalar),
  /** What our own export adds. */
  reasongraph: optional(object({}).loose()),
});
type Node = z.output<typeof node>;

const graph = object({
  nodes: unboundedList(node),
  edges: optional(unboundedList(object({ fromID: optional(scalar), toID: optional(scalar) }))),
});

const WRAPPERS = ['AIF', 'aif'];
const DIALOGUE = new Set(['L', 'YA', 'TA']);

export function isAif(file: Record<string, unknown>): boolean {
  if (WRAPPERS.some((name) => name in file)) return true;
  const { nodes } = file;
  if (!Array.isArray(nodes)) return false;
  return nodes.length === 0 || nodes.some((item) => item instanceof Object && 'nodeID' in item);
}

/** Reads AIF JSON, and xAIF, which wraps the same. */
export function readAif(file: JsonSource): Draft {
  const source = unwrapped(file);
  const { nodes, edges = [] } = checkJson(graph, source);
  const tally = new Tally();
  const types = new Map<string, string>();
  const statementNodes: [node: Node, index: number][] = [];
  for (const [index, each] of nodes.entries()) {
    if (types.has(each.nodeID)) {
      tally.count("Nodes that repeat another's id, skipped");
      continue;
    }
    const type = each.type?.trim().toUpperCase() ?? 'none';
    types.set(each.nodeID, type);
    if (type === 'I') statementNodes.push([each, index]);
    else if (DIALOGUE.has(type)) tally.count('Dialogue nodes (L, YA, TA), skipped');
    else if (type === 'MA') tally.count('Rephrasings (MA), skipped');
    else if (!isScheme(type)) tally.countNamed('Nodes of other types, skipped', type);
  }
  if (statementNodes.length === 0) {
    const lack = nodes.length === 0 ? 'no nodes' : 'no nodes of type I';
    throw badLine(source.lineOf(['nodes']) ?? 1, `This AIF file has ${lack}, so it holds no statements.`);
  }

  const links = deriveLinks(types, edges, tally);
  const linked = new Set(links.flatMap(({ fromId, toId }) => (fromId === toId ? [] : [fromId, toId])));
  const statements = statementNodes.map(([{ nodeID, text = '', reasongraph }]) => {
    if (!reasongraph && !linked.has(nodeID)) tally.count('Statements with no links, kept as beliefs');
    // Our own export writes a text as it was typed, tags and all.
    const fields = { ...reasongraph, text: fittedText(reasongraph ? text : plainText(text, tally), tally) };
    return { id: nodeID, key: nodeID, fields };
  });
  const lineOf = ([, position, ...field]: Path): number | undefined =>
    source.lineOf(['nodes', statementNodes[Number(position)]?.[1] ?? 0, 'reasongraph', ...field]);
  return { statements, links, notes: tally.notes(), lineOf };
}

function unwrapped(source: JsonSource): JsonSource {
  const file = source.value as Record<string, unknown>;
  const wrapper = WRAPPERS.find((name) => name in file);
  if (wrapper === undefined) return source;
  checkJson(object({ [wrapper]: object({}) }), source);
  return { value: file[wrapper], lineOf: (path) => source.lineOf([wrapper, ...path]) };
}

function plainText(text: string, tally: Tally): string {
  const written = cleanText(text).trim();
  const plain = withoutHtml(written);
  if (plain === written) return written;
  tally.count('Texts with HTML, read as plain text');
  return cleanText(plain).trim();
}
