// What DOT and Mermaid draw.

import { whole } from '../../common/rounding.js';
import { caption } from '../../common/text.js';
import type { Link, Stance, StatementKind, StatementRecord } from '../../debate/model/records.js';
import type { Figures } from '../../debate/scoring/figures.js';
import { verdictLabel } from '../../debate/scoring/interpretation.js';

/** A box with more is too large to read, and Graphviz refuses a string of over 16 kB. */
const SHOWN_CHARACTERS = 500;

export const FILLS: Record<StatementKind, string> = { BELIEF: '#dbeafe', ARGUMENT: '#f3f4f6' };
export const STROKES: Record<Stance, string> = { SUPPORTS: '#15803d', OPPOSES: '#b91c1c' };

/** Names of our own for the nodes, since an id may be a keyword such as `end`, or no name at all. */
export function nodeNames(statements: readonly StatementRecord[]): Map<string, string> {
  return new Map(statements.map(({ id }, index) => [id, `n${index + 1}`]));
}

/** The paragraphs in a statement's box: its title, its text, its verdict or standing, and its other scores. */
export function labelOf({ title, text }: StatementRecord, figures: Figures): string[] {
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
export function linkLabel({ stance, premise, unconfirmed }: Link): string {
  return `${premise ? 'premise' : stance.toLowerCase()}${unconfirmed ? ', unconfirmed' : ''}`;
}
