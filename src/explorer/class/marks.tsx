import { ArrowUpRight, Check, Contrast, Diff, Minus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';

export const MARKED = graphql(`
  fragment Marked on Trust {
    level
    latestResult
    decayedConfidence
  }
`);

type Marked = ResultOf<typeof MARKED>;

/** Each has a shape of its own, so that none depends on colour. */
export const MARKS = {
  shown: { Icon: Check, name: 'Shown', meaning: 'They passed, and nothing speaks against it.' },
  partly: { Icon: Contrast, name: 'Partly', meaning: 'Their last result was partial.' },
  mixed: {
    Icon: Diff,
    name: 'Mixed',
    meaning: 'A success speaks for it, and a failure here or on a prerequisite against it.',
  },
  failed: { Icon: X, name: 'Not shown', meaning: 'They have tried, and not shown it.' },
  inferred: {
    Icon: ArrowUpRight,
    name: 'Inferred',
    meaning: 'It has no result. They have shown something that leads to it.',
  },
  untested: { Icon: Minus, name: 'No result', meaning: 'It has no result.' },
};

export type Mark = keyof typeof MARKS;

/** The level alone would show a plain failure as no result or as mixed, and a partial result as a pass. */
export function markOf({ level, latestResult, decayedConfidence }: Marked): Mark {
  if (latestResult === null) return level === 'INFERRED' ? 'inferred' : 'untested';
  if (latestResult === 'FAILED' && decayedConfidence === 0) return 'failed';
  if (level === 'CONTESTED') return 'mixed';
  return latestResult === 'PARTIAL' ? 'partly' : 'shown';
}

export function MarkIcon({ mark }: { mark: Mark }): ReactNode {
  const { Icon } = MARKS[mark];
  return (
    <span className={`mark ${mark}`} aria-hidden>
      <Icon />
    </span>
  );
}

export function Legend({ children }: { children?: ReactNode }): ReactNode {
  return (
    <ul className="legend" aria-label="Legend">
      {Object.entries(MARKS).map(([mark, { name, meaning }]) => (
        <li key={mark} title={meaning}>
          <MarkIcon mark={mark as Mark} /> {name}
        </li>
      ))}
      {children}
    </ul>
  );
}
