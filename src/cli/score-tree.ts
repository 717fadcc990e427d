import { effectOn, type Figures } from '../beliefs/core/figures.js';
import { interpret } from '../beliefs/core/interpretation.js';
import type { Link, StatementRecord } from '../beliefs/core/records.js';
import { caption } from '../common/caption.js';
import { byId, compareText, groupBy, required } from '../common/collections.js';
import { whole } from '../common/rounding.js';
import type { ScoredDebate } from '../transfer/core/scored-file.js';

/** Deeper levels are numbered and not indented further, so that the output grows with the debate and no faster. */
const DEEPEST_INDENT = 12;
const LEAST_TEXT_WIDTH = 40;

export const LEGEND =
  '+ supports, - opposes. Each reason shows [weighted score / strength], from 0 to 100.\n' +
  'The conclusion score is a mean, so a weak objection can raise it ("backfires"); strength never does that.';

interface Branch {
  id: string;
  link?: Link;
  indent: string;
  depth: number;
  last: boolean;
}

export function wording({ title, text }: StatementRecord): string {
  return title === undefined || title === text ? text : `${title}: ${text}`;
}

function verdict(name: string, score: number): string {
  return `${name} ${whole(score)} (${interpret(score).level})`;
}

function marksOf(figures: Figures): string[] {
  return [
    figures.lifecycle !== 'ACTIVE' && figures.lifecycle.toLowerCase(),
    figures.circular && 'circular',
    !figures.converged && 'does not settle',
  ].filter((mark) => mark !== false);
}

/** Draws each belief with its reasons. A statement with several targets is opened once, and then referred to. */
export function* treeLines({ statements, links, scores }: ScoredDebate, width: number): Generator<string> {
  const records = byId(statements);
  const linksTo = groupBy(links, ({ toId }) => toId);
  const figuresOf = (id: string): Figures => required(scores, id).figures;
  const opened = new Set<string>();

  function heading(id: string): string {
    const figures = figuresOf(id);
    const score =
      figures.kind === 'BELIEF' ? verdict('conclusion', figures.conclusionScore) : 'bears on no belief';
    const summary = [score, verdict('strength', figures.strength), ...marksOf(figures)].join(', ');
    return `${caption(wording(required(records, id)), 2 * width)}\n${summary}`;
  }

  function reasonLine({ id, indent, depth, last }: Branch, { toId, stance }: Link): string {
    const [figures, target] = [figuresOf(id), figuresOf(toId)];
    const marks = marksOf(figures);
    if (required(records, id).held) marks.push('held');
    else if (target.kind === 'BELIEF' && effectOn(target, figures, stance).backfires) marks.push('backfires');
    if (figures.kind === 'BELIEF') marks.push('a belief with a tree of its own');
    else if (opened.has(id)) marks.push('shown above');
    if (depth > DEEPEST_INDENT) marks.push(`level ${depth}`);
    const sign = stance === 'SUPPORTS' ? '+' : '-';
    const start = `${indent}${last ? '└─' : '├─'} ${sign} [${whole(figures.weightedScore)} / ${whole(figures.strength)}] `;
    const end = marks.length > 0 ? ` (${marks.join(', ')})` : '';
    const room = Math.max(LEAST_TEXT_WIDTH, width - start.length - end.length);
    return start + caption(wording(required(records, id)), room) + end;
  }

  const inOrder = (reasons: Link[] = []): Link[] =>
    reasons
      .map((link) => ({ link, score: figuresOf(link.fromId).weightedScore }))
      .sort((a, b) => compareText(b.link.stance, a.link.stance) || b.score - a.score)
      .map(({ link }) => link);
  const beliefs = statements.filter(({ kind }) => kind === 'BELIEF');
  const bearing = new Set(links.map(({ fromId }) => fromId));
  for (const top of [...beliefs, ...statements.filter(({ id }) => !bearing.has(id)), ...statements]) {
    if (opened.has(top.id)) continue;
    const pending: Branch[] = [{ id: top.id, indent: '', depth: 0, last: true }];
    for (let branch = pending.pop(); branch; branch = pending.pop()) {
      const { id, link, depth, last } = branch;
      yield link ? reasonLine(branch, link) : heading(id);
      if (opened.has(id) || (link && figuresOf(id).kind === 'BELIEF')) continue;
      opened.add(id);
      const indent =
        !link || depth >= DEEPEST_INDENT ? branch.indent : branch.indent + (last ? '   ' : '│  ');
      for (const [index, reason] of inOrder(linksTo.get(id)).reverse().entries()) {
        pending.push({ id: reason.fromId, link: reason, indent, depth: depth + 1, last: index === 0 });
      }
    }
    yield '';
  }
}
