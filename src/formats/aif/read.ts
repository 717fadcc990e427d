import { z } from 'zod';
import { required } from '../../common/collections.js';
import { badLine } from '../../common/errors.js';
import { flag, object, optional, type Path, unboundedList } from '../../common/validation.js';
import { cleanText } from '../plain-text.js';
import type { Draft, DraftStatement } from '../draft.js';
import { fittedText } from '../fitting.js';
import { ImportNotes } from '../import-notes.js';
import { checkJson, type JsonSource } from '../json-source.js';
import { argumentTextMaker } from './argument-text.js';
import { withoutHtml } from './html.js';
import {
  argumentLinks,
  argumentSchemes,
  connectSchemes,
  directLinks,
  removeIncomplete,
  type Scheme,
  stanceOf,
} from './schemes.js';

// One file can have the id 7 on a node and "7" on its edges.
const scalar = z.union([z.string(), z.number()], { error: 'must be text or a number' }).transform(String);

const node = object({
  nodeID: scalar,
  type: optional(scalar),
  text: optional(scalar),
  /** What our own export adds. */
  reasongraph: optional(object({ premise: optional(flag), unconfirmed: optional(flag) }).loose()),
});
type AifNode = z.output<typeof node>;

const edge = object({
  fromID: optional(scalar),
  toID: optional(scalar),
  reasongraph: optional(object({ unconfirmed: optional(flag) })),
});

const graph = object({ nodes: unboundedList(node), edges: optional(unboundedList(edge)) });

interface SortedNodes {
  /** Of every node, by its id. */
  types: Map<string, string>;
  /** Where each node stands in the file's list. */
  positions: Map<string, number>;
  statementNodes: AifNode[];
  schemes: Map<string, Scheme>;
}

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
  const notes = new ImportNotes();
  const { types, positions, statementNodes, schemes } = sortNodes(nodes, source, notes);
  if (statementNodes.length === 0) {
    const lack = nodes.length === 0 ? 'no nodes' : 'no nodes of type I';
    throw badLine(source.lineOf(['nodes']) ?? 1, `This AIF file has ${lack}, so it holds no statements.`);
  }

  connectSchemes(schemes, types, edges, notes);
  removeIncomplete(schemes, notes);
  const asArguments = argumentSchemes(schemes, notes);
  const links = [...schemes.values()].flatMap((scheme) =>
    asArguments.has(scheme) ? argumentLinks(scheme) : directLinks(scheme),
  );

  const linked = new Set(links.flatMap(({ fromId, toId }) => (fromId === toId ? [] : [fromId, toId])));
  const texts = new Map<string, string>();
  const statements = statementNodes.map(({ nodeID, text = '', reasongraph }): DraftStatement => {
    if (!reasongraph && !linked.has(nodeID)) notes.count('Statements with no links, kept as beliefs');
    // Our own export writes a text as it was typed, tags and all.
    texts.set(nodeID, fittedText(reasongraph ? text : plainText(text, notes), notes));
    return { id: nodeID, key: nodeID, fields: { ...reasongraph, text: texts.get(nodeID) } };
  });
  const makeText = argumentTextMaker(texts, schemes);
  for (const scheme of asArguments) {
    // No two nodes share an id, and with it as the key a statement stays the same when an export changes its type.
    const { id, fields } = scheme;
    statements.push({
      id,
      key: id,
      fields: { kind: 'ARGUMENT', ...fields, text: fields.text ?? makeText(scheme) },
    });
  }

  const lineOf = ([, index, ...field]: Path): number | undefined => {
    const statement = statements[Number(index)];
    return statement && source.lineOf(['nodes', required(positions, statement.id), 'reasongraph', ...field]);
  };
  return { statements, links, notes: notes.list(), lineOf };
}

function sortNodes(nodes: readonly AifNode[], source: JsonSource, notes: ImportNotes): SortedNodes {
  const sorted: SortedNodes = {
    types: new Map(),
    positions: new Map(),
    statementNodes: [],
    schemes: new Map(),
  };
  for (const [index, each] of nodes.entries()) {
    const id = each.nodeID;
    if (sorted.types.has(id)) {
      notes.count("Nodes that repeat another's id, skipped");
      continue;
    }
    const type = each.type?.trim().toUpperCase() ?? 'none';
    sorted.types.set(id, type);
    sorted.positions.set(id, index);
    const stance = stanceOf(type);
    const { premise, unconfirmed, ...fields } = each.reasongraph ?? {};
    if (premise && stance !== 'SUPPORTS') {
      throw badLine(
        source.lineOf(['nodes', index, 'reasongraph', 'premise']) ?? 1,
        '"premise" describes a link of support, so it belongs on an RA node.',
      );
    }
    if (stance) {
      const flags = { premise, unconfirmed };
      sorted.schemes.set(id, { id, stance, flags, fields, premises: new Map(), targets: new Map() });
    } else if (type === 'I') sorted.statementNodes.push(each);
    else if (DIALOGUE.has(type)) notes.count('Dialogue nodes (L, YA, TA), skipped');
    else if (type === 'MA') notes.count('Rephrasings (MA), skipped');
    else notes.countNamed('Nodes of other types, skipped', type);
  }
  return sorted;
}

function unwrapped(source: JsonSource): JsonSource {
  const file = source.value as Record<string, unknown>;
  const wrapper = WRAPPERS.find((name) => name in file);
  if (wrapper === undefined) return source;
  checkJson(object({ [wrapper]: object({}) }), source);
  return { value: file[wrapper], lineOf: (path) => source.lineOf([wrapper, ...path]) };
}

function plainText(text: string, notes: ImportNotes): string {
  const written = cleanText(text).trim();
  const plain = withoutHtml(written);
  if (plain === written) return written;
  notes.count('Texts with HTML, read as plain text');
  return cleanText(plain).trim();
}
