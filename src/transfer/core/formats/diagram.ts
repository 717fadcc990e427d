// What DOT and Mermaid draw.

import type { Figures } from '../../../beliefs/core/figures.js';
import type { Stance, StatementKind, StatementRecord } from '../../../beliefs/core/records.js';
import { caption } from '../../../common/caption.js';

/** A box with more is too large to read, and Graphviz refuses a string of over 16 kB. */
const SHOWN_CHARACTERS = 500;

export const FILLS: Record<StatementKind, string> = { BELIEF: '#dbeafe', ARGUMENT: '#f3f4f6' };
export const STROKES: Record<Stance, string> = { SUPPORTS: '#15803d', OPPOSES: '#b91c1c' };

/** Names of our own for the nodes, since an id may be a keyword such as `end`, or no name at all. */
export function nodeNames(statements: readonly StatementRecord[]): Map<string, string> {
  return new Map(statements.map(({ id }, index) => [id, `n${index + 1}`]));
}

/** The paragraphs in a statement's box: its title, its text, and both scores. */
export function labelOf({ title, text }: StatementRecord, figures: Figures): string[] {
  const score =
    figures.kind === 'BELIEF'
      ? `score ${figures.conclusionScore.toFixed(1)}`
      : `ReasonRank ${figures.reasonRank.toFixed(1)}`;
  const written = title === undefined || title === text ? [text] : [title, text];
  return [
    ...written.map((words) => caption(words.replace(/[\p{Cc}\uFFFE\uFFFF]/gu, ' '), SHOWN_CHARACTERS)),
    `${score}, strength ${figures.strength.toFixed(1)}`,
  ];
}
