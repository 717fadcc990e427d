// Writes a debate as a DOT or a Mermaid diagram. Both draw the same nodes and labels.

import { required } from '../common/collections.js';
import { whole } from '../common/rounding.js';
import { caption } from '../common/text.js';
import {
  type Link,
  type Stance,
  STANCES,
  STATEMENT_KINDS,
  type StatementKind,
  type StatementRecord,
} from '../debate/model/records.js';
import type { Figures } from '../debate/scoring/figures.js';
import { verdictLabel } from '../debate/scoring/interpretation.js';
import { mainScores } from './exported-fields.js';
import type { ScoredDebate } from './reasongraph/write.js';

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

// Even in quotes, Mermaid reads HTML, Markdown, icons, formulas and directives, so only plain words are left
// as they are. It also finds a list in "1. x", a link in "www.x", and a command in "direction TB".
const NOT_PLAIN = /[^\p{L}\p{M}\p{N} ,.'?!…‘’“”]|(?<=^\d{1,9}|www)\.|(?<=direction) /giu;

const ARROWS = { SUPPORTS: '-->', OPPOSES: '-.->' };

export function* writeMermaid({ statements, links, scores }: ScoredDebate): Generator<string> {
  const names = nodeNames(statements);
  yield 'flowchart BT\n';
  for (const statement of statements) {
    const { id, kind } = statement;
    const label = labelOf(statement, required(scores, id).figures).map(escapeMermaid).join('<br>');
    const shape = kind === 'BELIEF' ? `["${label}"]` : `("${label}")`;
    yield `  ${required(names, id)}${shape}:::${kind.toLowerCase()}\n`;
  }
  for (const link of links) {
    const { fromId, toId, stance } = link;
    yield `  ${required(names, fromId)} ${ARROWS[stance]}|${linkLabel(link)}| ${required(names, toId)}\n`;
  }
  for (const kind of STATEMENT_KINDS) {
    yield `  classDef ${kind.toLowerCase()} fill:${FILLS[kind]},stroke:#374151,color:#111827\n`;
  }
  for (const stance of STANCES) {
    const positions = links.flatMap((link, index) => (link.stance === stance ? index : []));
    if (positions.length > 0) yield `  linkStyle ${positions.join(',')} stroke:${STROKES[stance]}\n`;
  }
}

function escapeMermaid(text: string): string {
  return text.replace(NOT_PLAIN, (character) => `#${character.codePointAt(0) ?? 0};`);
}

/** A box with more is too large to read, and Graphviz refuses a string of over 16 kB. */
const SHOWN_CHARACTERS = 500;

const FILLS: Record<StatementKind, string> = { BELIEF: '#dbeafe', ARGUMENT: '#f3f4f6' };
const STROKES: Record<Stance, string> = { SUPPORTS: '#15803d', OPPOSES: '#b91c1c' };

/** Names of our own for the nodes, since an id may be a keyword such as `end`, or no name at all. */
function nodeNames(statements: readonly StatementRecord[]): Map<string, string> {
  return new Map(statements.map(({ id }, index) => [id, `n${index + 1}`]));
}

/** The paragraphs in a statement's box: its title, its text, its verdict or standing, and its other scores. */
function labelOf({ title, text }: StatementRecord, figures: Figures): string[] {
  const strength = `strength ${figures.strength.toFixed(1)}`;
  const scores =
    figures.kind === 'BELIEF'
      ? [verdictLabel(figures), `conclusion score ${figures.conclusionScore.toFixed(1)}, ${strength}`]
      : [`standing ${whole(figures.standing)}`, `ReasonRank ${figures.reasonRank.toFixed(1)}, ${strength}`];
  const written = title === undefined || title === text ? [text] : [title, text];
  return [
    ...written.map((words) => caption(words.replace(/[\p{Cc}\uFFFE\uFFFF]/gu, ' '), SHOWN_CHARACTERS)),
    ...scores,
  ];
}

/** The words on a link's arrow, such as "opposes" or "premise, unconfirmed". */
function linkLabel({ stance, premise, unconfirmed }: Link): string {
  return `${premise ? 'premise' : stance.toLowerCase()}${unconfirmed ? ', unconfirmed' : ''}`;
}
