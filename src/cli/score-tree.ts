import { compareText, required } from '../common/collections.js';
import { whole } from '../common/rounding.js';
import { caption } from '../common/text.js';
import type { Debate, Link, StatementRecord } from '../debate/model/records.js';
import type { Figures } from '../debate/scoring/figures.js';
import type { IndexedDebate } from '../debate/scoring/indexed-debate.js';
import { verdictLabel } from '../debate/scoring/interpretation.js';
import type { Scores } from '../debate/scoring/score-debate.js';
import type { Explainer } from '../explain/core/debate-explanations.js';

/** Deeper levels are numbered and not indented further, so that the output grows with the debate and no faster. */
const DEEPEST_INDENT = 12;
const LEAST_TEXT_WIDTH = 40;

export const LEGEND =
  '+ supports, - opposes. Each reason shows its standing, from 0 to 100: how well it stands up to all beneath it.';

export interface TreeOptions {
  width: number;
  explainer: Explainer;
  /** Further lines to put beneath a statement: where it heads a tree, or where it is a reason by this link. */
  detailsOf?: (id: string, link?: Link) => string[];
}

interface Branch {
  id: string;
  link?: Link;
  indent: string;
  depth: number;
  last: boolean;
}

export function wording({ title, text }: Pick<StatementRecord, 'title' | 'text'>): string {
  return title === undefined || title === text ? text : `${title}: ${text}`;
}

function marksOf({ circular, converged }: Figures): string[] {
  return [circular && 'circular', !converged && 'does not settle'].filter((mark) => mark !== false);
}

/** What may head a tree: the beliefs, then what bears on nothing, then whatever is left. `opened` grows meanwhile. */
function* topsOf({ statements, links }: Debate, opened: ReadonlySet<string>): Generator<StatementRecord> {
  yield* statements.filter(({ kind }) => kind === 'BELIEF');
  const unopened = statements.filter(({ id }) => !opened.has(id));
  const bearing = new Set(links.filter(({ fromId }) => !opened.has(fromId)).map(({ fromId }) => fromId));
  yield* unopened.filter(({ id }) => !bearing.has(id));
  yield* unopened;
}

/** Draws each belief with its verdict and reasons. A statement with several targets is opened once, and then referred to. */
export function* treeLines(
  debate: IndexedDebate,
  scores: Scores,
  { width, explainer, detailsOf }: TreeOptions,
): Generator<string> {
  const figuresOf = (id: string): Figures => required(scores, id).figures;
  const opened = new Set<string>();

  function heading(id: string): string[] {
    const figures = figuresOf(id);
    const verdict =
      figures.kind === 'BELIEF'
        ? `Verdict: ${verdictLabel(figures)}`
        : `An argument that bears on no belief (standing ${whole(figures.standing)})`;
    const lines = [
      caption(wording(debate.recordOf(id)), 2 * width),
      [verdict, ...marksOf(figures)].join(', '),
    ];
    if (figures.kind === 'BELIEF' && figures.reasonCount > 0) lines.push(explainer.verdictOn(id).summary);
    return lines;
  }

  function reasonLine({ id, indent, depth, last }: Branch, { stance, premise, unconfirmed }: Link): string {
    const [record, figures] = [debate.recordOf(id), figuresOf(id)];
    const marks = marksOf(figures);
    if (unconfirmed) marks.unshift('unconfirmed');
    if (premise) marks.unshift('premise');
    if (record.held) marks.push('held');
    if (figures.kind === 'BELIEF') marks.push('a belief with a tree of its own');
    else if (opened.has(id)) marks.push('shown above');
    if (depth > DEEPEST_INDENT) marks.push(`level ${depth}`);
    const start = `${indent}${last ? '└─' : '├─'} ${stance === 'SUPPORTS' ? '+' : '-'} [${whole(figures.standing)}] `;
    const end = marks.length > 0 ? ` (${marks.join(', ')})` : '';
    return (
      start + caption(wording(record), Math.max(LEAST_TEXT_WIDTH, width - start.length - end.length)) + end
    );
  }

  const inOrder = (reasons: Link[]): Link[] =>
    reasons
      .map((link) => ({
        link,
        rank: Number(link.premise === true),
        standing: figuresOf(link.fromId).standing,
      }))
      .sort((a, b) => b.rank - a.rank || compareText(b.link.stance, a.link.stance) || b.standing - a.standing)
      .map(({ link }) => link);
  for (const top of topsOf(debate, opened)) {
    if (opened.has(top.id)) continue;
    const pending: Branch[] = [{ id: top.id, indent: '', depth: 0, last: true }];
    for (let branch = pending.pop(); branch; branch = pending.pop()) {
      const { id, link, depth, last } = branch;
      const beneath = link ? branch.indent + (last ? '   ' : '│  ') : '';
      yield* link ? [reasonLine(branch, link)] : heading(id);
      const isOpening = !opened.has(id) && !(link && figuresOf(id).kind === 'BELIEF');
      const reasons = isOpening ? inOrder(debate.linksTo(id)) : [];
      const margin = link ? `${beneath}${reasons.length > 0 ? '│' : ' '}   ` : '';
      for (const line of detailsOf?.(id, link) ?? []) yield margin + line;
      if (isOpening) opened.add(id);
      const indent = depth >= DEEPEST_INDENT ? branch.indent : beneath;
      for (const [index, reason] of reasons.reverse().entries()) {
        pending.push({ id: reason.fromId, link: reason, indent, depth: depth + 1, last: index === 0 });
      }
    }
    yield '';
  }
}
