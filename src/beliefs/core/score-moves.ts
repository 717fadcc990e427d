import { whole } from '../../common/rounding.js';
import type { BeliefScores } from './interpretation.js';

const NAMES: [score: keyof BeliefScores, name: string][] = [
  ['standing', 'The standing'],
  ['conclusionScore', 'The conclusion score'],
  ['strength', 'The strength'],
];

/**
 * Says how the whole scores have moved, or undefined if they have not. A new belief has none from before, and one
 * that is being upgraded has no standing.
 */
export function describeMove(before: Partial<BeliefScores>, after: BeliefScores): string | undefined {
  if (before.conclusionScore === undefined) {
    const others = `a conclusion score of ${whole(after.conclusionScore)} and a strength of ${whole(after.strength)}`;
    return `It began with a standing of ${whole(after.standing)}, ${others}.`;
  }
  const sentences = NAMES.flatMap(([score, name]) => {
    const [from, to] = [whole(before[score] ?? after[score]), whole(after[score])];
    return from === to ? [] : `${name} ${to > from ? 'rose' : 'fell'} from ${from} to ${to}.`;
  });
  return sentences.length > 0 ? sentences.join(' ') : undefined;
}
