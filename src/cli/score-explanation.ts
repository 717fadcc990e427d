import type { Debate } from '../beliefs/core/records.js';
import { caption } from '../common/caption.js';
import { byId, required } from '../common/collections.js';
import { whole } from '../common/rounding.js';
import type { Explanation } from '../explain/core/debate-explanations.js';
import { wording } from './score-tree.js';

function signed(figure: number, digits: number): string {
  return `${figure < 0 ? '-' : '+'}${Math.abs(figure).toFixed(digits)}`.padStart(6);
}

export function* explanationLines(
  debate: Debate,
  explanations: Map<string, Explanation>,
  width: number,
): Generator<string> {
  const records = byId(debate.statements);
  const line = (start: string, id: string): string =>
    start + caption(wording(required(records, id)), Math.max(width / 2, width - start.length));
  const score = (figure: number): string => String(whole(figure)).padStart(3);
  for (const [beliefId, { cruxes, attribution }] of explanations) {
    if (attribution.length === 0) continue;
    yield '';
    yield line('Why: ', beliefId);
    yield '  Cruxes: the gradient, and the strength if each were false or true';
    for (const { id, gradient, ifFalse, ifTrue } of cruxes)
      yield line(`  ${signed(gradient, 2)}  ${score(ifFalse)} or ${score(ifTrue)}  `, id);
    yield '  Shares: the points that each direct reason adds to the prior';
    for (const { id, points } of attribution) yield line(`  ${signed(points, 1)}  `, id);
  }
}
