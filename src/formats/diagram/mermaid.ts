import { required } from '../../common/collections.js';
import { STANCES, STATEMENT_KINDS } from '../../debate/model/records.js';
import type { ScoredDebate } from '../reasongraph/write.js';
import { FILLS, labelOf, linkLabel, nodeNames, STROKES } from './labels.js';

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
