import { whole } from '../../common/rounding.js';

export interface BeliefScores {
  conclusionScore: number;
  strength: number;
}

/** Says how the whole scores have moved, or undefined if they have not. A new belief has none from before. */
export function describeMove(before: BeliefScores | undefined, after: BeliefScores): string | undefined {
  if (!before)
    return `It began with a conclusion score of ${whole(after.conclusionScore)} and a strength of ${whole(after.strength)}.`;
  const sentences = (
    [
      ['The conclusion score', 'conclusionScore'],
      ['The strength', 'strength'],
    ] as const
  ).flatMap(([name, score]) => {
    const [from, to] = [whole(before[score]), whole(after[score])];
    return from === to ? [] : `${name} ${to > from ? 'rose' : 'fell'} from ${from} to ${to}.`;
  });
  return sentences.length > 0 ? sentences.join(' ') : undefined;
}
