import { required } from '../../common/collections.js';
import { mainScores } from '../exported-fields.js';
import type { ScoredDebate } from '../reasongraph/write.js';
import { FILLS, labelOf, linkLabel, nodeNames, STROKES } from './labels.js';

// Graphviz does not wrap. A line ends at a space if it can, since some scripts have none.
const LINE = /\S.{0,39}(?= |$)|\S{1,40}/gu;

export function* writeDot({ statements, links, scores }: ScoredDebate): Generator<string> {
  const names = nodeNames(statements);
  yield 'digraph debate {\n  rankdir=BT;\n  node [shape=box, fontname="Helvetica"];\n  edge [fontname="Helvetica"];\n';
  for (const statement of statements) {
    const { id, kind } = statement;
    const { figures } = required(scores, id);
    const lines = labelOf(statement, figures).flatMap((paragraph) => paragraph.match(LINE) ?? []);
    const attributes = attributeList({
      label: lines.map(escapeDot).join('\\n'),
      style: kind === 'BELIEF' ? 'filled,bold' : 'filled,rounded',
      fillcolor: FILLS[kind],
      ...mainScores(figures),
    });
    yield `  ${required(names, id)} ${attributes};\n`;
  }
  for (const link of links) {
    const { fromId, toId, stance } = link;
    const style = stance === 'SUPPORTS' ? 'solid' : 'dashed';
    const attributes = attributeList({ label: linkLabel(link), color: STROKES[stance], style });
    yield `  ${required(names, fromId)} -> ${required(names, toId)} ${attributes};\n`;
  }
  yield '}\n';
}

function attributeList(attributes: Record<string, string | number>): string {
  const pairs = Object.entries(attributes).map(([name, value]) => `${name}="${value}"`);
  return `[${pairs.join(', ')}]`;
}

/** In a label, Graphviz reads `\N` as the node's name and `&lt;` as an entity. */
function escapeDot(line: string): string {
  return line.replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;');
}
