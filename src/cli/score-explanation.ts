import { byId, required } from '../common/collections.js';
import { whole } from '../common/rounding.js';
import { caption } from '../common/text.js';
import type { Debate } from '../debate/model/records.js';
import { verdictLabel } from '../debate/scoring/interpretation.js';
import type { Explanation } from '../explain/core/debate-explanations.js';
import { signed } from './score-details.js';
import { wording } from './score-tree.js';

export function* explanationLines(
  debate: Debate,
  explanations: Map<string, Explanation>,
  width: number,
): Generator<string> {
  const records = byId(debate.statements);
  const line = (start: string, id: string): string =>
    start + caption(wording(required(records, id)), Math.max(width / 2, width - start.length));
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
