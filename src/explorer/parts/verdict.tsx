import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { whole } from './words.js';

export const VERDICT = graphql(`
  fragment Verdict on BeliefVerdict {
    level
    standing
  }
`);

type Props = ResultOf<typeof VERDICT>;
export type Level = NonNullable<Props['level']>;

/** From the highest to the lowest. */
export const LEVELS: Record<Level, { name: string; tone: string }> = {
  STRONGLY_SUPPORTED: { name: 'Strongly Supported', tone: 'GREEN' },
  MODERATELY_SUPPORTED: { name: 'Moderately Supported', tone: 'GREEN' },
  CONTESTED: { name: 'Contested', tone: 'YELLOW' },
  WEAKLY_SUPPORTED: { name: 'Weakly Supported', tone: 'RED' },
  LIKELY_FALSE: { name: 'Likely False', tone: 'RED' },
};

/** A belief with no reasons shows no figure, since its 50 would read as a tie. */
export function Verdict({ level, standing }: Props): ReactNode {
  if (!level)
    return (
      <p className="verdict">
        <b>No reasons yet</b>
      </p>
    );
  return (
    <p className={`verdict ${LEVELS[level].tone}`}>
      <b>{LEVELS[level].name}</b> <span>{whole(standing)} of 100</span>
    </p>
  );
}

/** The five levels side by side, with a mark at the standing. It repeats what the words say. */
export function Gauge({ level, standing, actual }: Props & { actual?: number }): ReactNode {
  return (
    <div className="gauge" aria-hidden>
      {Object.entries(LEVELS)
        .toReversed()
        .map(([each, { tone }]) => (
          <span key={each} className={each === level ? `${tone} reached` : tone} />
        ))}
      {actual !== undefined && <i className="actual" style={{ left: `${actual}%` }} />}
      {level && <i style={{ left: `${standing}%` }} />}
    </div>
  );
}
