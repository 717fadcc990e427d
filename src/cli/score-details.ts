// What `score` can add to the tree: each statement's scores in detail, and the explanation of a belief.

import { required } from '../common/collections.js';
import { whole } from '../common/rounding.js';
import { caption } from '../common/text.js';
import { breakdownOf, type SideSummary } from '../debate/scoring/breakdown.js';
import { type ArgumentFigures, effectOn, type Figures } from '../debate/scoring/figures.js';
import type { IndexedDebate } from '../debate/scoring/indexed-debate.js';
import { verdictLabel } from '../debate/scoring/interpretation.js';
import type { Scores } from '../debate/scoring/score-debate.js';
import type { Explanation } from '../explain/core/debate-explanations.js';
import { type TreeOptions, wording } from './score-tree.js';

export const DETAILS_LEGEND = [
  'ReasonRank ranks an argument by its evidence (40%), resistance to objections (30%), position in the network (20%) and expert consensus (10%).',
  "The conclusion score is the mean of the direct reasons' ReasonRanks, each scaled by its status, with an objection counted as 100 minus that.",
  'Being a mean, it can move against a reason: that reason "backfires". Strength adds up all the reasons, whoever backs them.',
];

function signed(figure: number): string {
  const size = Math.abs(figure).toFixed(1);
  return Number(size) === 0 ? size : `${figure < 0 ? '-' : '+'}${size}`;
}

function sideText(
  name: string,
  { count, averageReasonRank, averageOverall, lifecycles }: SideSummary,
): string {
  const parts = [
    averageReasonRank !== undefined && `mean ReasonRank ${whole(averageReasonRank)}`,
    averageOverall !== undefined && `mean health ${whole(averageOverall)}`,
    ...lifecycles.map((status) => status.count > 0 && `${status.count} ${status.lifecycle.toLowerCase()}`),
  ].filter((part) => part !== false);
  return `${count} ${name}${parts.length > 0 ? ` (${parts.join(', ')})` : ''}`;
}

function rankText(figures: ArgumentFigures): string {
  const { reasonRank, evidenceSupport, resistance, networkPosition, expertConsensus, lifecycle } = figures;
  const factors = `evidence ${whole(evidenceSupport)}, resistance ${whole(resistance)}, position ${whole(networkPosition)}, consensus ${whole(expertConsensus)}`;
  const status =
    lifecycle === 'ACTIVE'
      ? ''
      : `, ${lifecycle.toLowerCase()} and so weighted ${whole(figures.weightedScore)}`;
  return `ReasonRank ${whole(reasonRank)} (${factors})${status}. Strength ${whole(figures.strength)}.`;
}

export function detailsIn(debate: IndexedDebate, scores: Scores, now: Date): TreeOptions['detailsOf'] {
  const figuresOf = (id: string): Figures => required(scores, id).figures;
  return (id, link) => {
    const figures = figuresOf(id);
    const lines = figures.kind === 'ARGUMENT' ? [rankText(figures)] : [];
    const target = link && figuresOf(link.toId);
    if (link && target?.kind === 'BELIEF') {
      const { effect, backfires } = effectOn(target, figures, link.stance, debate.recordOf(id).held);
      lines.push(`Moves the conclusion score by ${signed(effect)}${backfires ? ' (backfires)' : ''}.`);
    }
    if (!link && figures.kind === 'BELIEF') {
      const reasons = debate.countedLinksTo(id).map(({ fromId, stance }) => ({
        stance,
        node: figuresOf(fromId),
      }));
      const { supporting, opposing } = breakdownOf(reasons, now);
      const sides = `${sideText('for', supporting)} and ${sideText('against', opposing)}`;
      lines.push(
        `Conclusion score ${whole(figures.conclusionScore)}, from ${sides}. Strength ${whole(figures.strength)}.`,
      );
    }
    return lines;
  };
}

export function* explanationLines(
  debate: IndexedDebate,
  explanations: Map<string, Explanation>,
  width: number,
): Generator<string> {
  const line = (start: string, id: string): string =>
    start + caption(wording(debate.recordOf(id)), Math.max(width / 2, width - start.length));
  const score = (figure: number): string => String(whole(figure)).padStart(3);
  for (const [beliefId, { verdict }] of explanations) {
    const { standing, shares, cruxes } = verdict;
    if (shares.length === 0) continue;
    yield line('Why: ', beliefId);
    yield `  Verdict: ${verdictLabel({ standing, reasonCount: shares.length })}`;
    yield '  Shares: the points that each direct reason adds to 50, or takes away';
    for (const { id, points } of shares) yield line(`  ${signed(points).padStart(7)}  `, id);
    if (!cruxes) yield '  Its cycles are too large to find the cruxes.';
    else if (cruxes.length === 0) yield '  No one statement could move the standing by a point.';
    else yield '  Cruxes: the standing if each were false, or true';
    for (const { id, ifFalse, ifTrue } of cruxes ?? [])
      yield line(`  ${score(ifFalse)} if false, ${score(ifTrue)} if true  `, id);
    yield '';
  }
}
