import { whole } from '../../common/rounding.js';

export const VERDICTS = [
  'STRONGLY_SUPPORTED',
  'MODERATELY_SUPPORTED',
  'CONTESTED',
  'WEAKLY_SUPPORTED',
  'LIKELY_FALSE',
] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface BeliefScores {
  standing: number;
  conclusionScore: number;
  strength: number;
}

export const SCORE_OF_BASIS = {
  STANDING: 'standing',
  CONCLUSION: 'conclusionScore',
  STRENGTH: 'strength',
} as const satisfies Record<string, keyof BeliefScores>;

export type ScoreBasis = keyof typeof SCORE_OF_BASIS;

interface Level {
  level: string;
  description: string;
  confidence: 'LOW' | 'MODERATE' | 'HIGH';
  color: 'GREEN' | 'YELLOW' | 'RED';
}

export interface Interpretation extends Level {
  score: number;
  verdict: Verdict;
}

/** The least and the greatest whole score of each verdict. */
export const VERDICT_RANGES: Record<Verdict, readonly [number, number]> = {
  STRONGLY_SUPPORTED: [80, 100],
  MODERATELY_SUPPORTED: [60, 79],
  CONTESTED: [40, 59],
  WEAKLY_SUPPORTED: [20, 39],
  LIKELY_FALSE: [0, 19],
};

const LEVELS: Record<Verdict, Level> = {
  STRONGLY_SUPPORTED: {
    level: 'Strongly Supported',
    description: 'The reasons given are clearly in favour of this belief.',
    confidence: 'HIGH',
    color: 'GREEN',
  },
  MODERATELY_SUPPORTED: {
    level: 'Moderately Supported',
    description: 'The reasons given lean towards this belief, with room for doubt.',
    confidence: 'MODERATE',
    color: 'GREEN',
  },
  CONTESTED: {
    level: 'Contested',
    description: 'The reasons given do not settle this belief either way.',
    confidence: 'LOW',
    color: 'YELLOW',
  },
  WEAKLY_SUPPORTED: {
    level: 'Weakly Supported',
    description: 'The reasons given lean against this belief.',
    confidence: 'MODERATE',
    color: 'RED',
  },
  LIKELY_FALSE: {
    level: 'Likely False',
    description: 'The reasons given are clearly against this belief.',
    confidence: 'HIGH',
    color: 'RED',
  },
};

export function verdictOf(score: number): Verdict {
  const wholeScore = whole(score);
  return VERDICTS.find((verdict) => wholeScore >= VERDICT_RANGES[verdict][0]) ?? 'LIKELY_FALSE';
}

export function interpret(score: number): Interpretation {
  const verdict = verdictOf(score);
  return { score: whole(score), verdict, ...LEVELS[verdict] };
}

export function scoreOn(basis: ScoreBasis, belief: BeliefScores): number {
  return belief[SCORE_OF_BASIS[basis]];
}

/** What the verdict on a belief is called. One with no reasons has none: it is not contested, but unexamined. */
export function levelOf({
  standing,
  reasonCount,
}: {
  standing: number;
  reasonCount: number;
}): Verdict | undefined {
  return reasonCount > 0 ? verdictOf(standing) : undefined;
}

/** A verdict for display, such as "Contested (standing 53)". */
export function verdictLabel(belief: { standing: number; reasonCount: number }): string {
  const level = levelOf(belief);
  return `${level ? LEVELS[level].level : 'No reasons yet'} (standing ${whole(belief.standing)})`;
}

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
