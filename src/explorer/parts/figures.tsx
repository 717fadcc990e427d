import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { inWords, whole } from './words.js';

export const VERDICT = graphql(`
  fragment Verdict on Interpretation {
    score
    level
    color
  }
`);

type Verdict = ResultOf<typeof VERDICT>;

/** The conclusion score is never shown without the strength, since a weak objection can raise it. */
export function Scores({ conclusion, byStrength }: { conclusion: Verdict; byStrength: Verdict }): ReactNode {
  return (
    <p className="row">
      {Object.entries({ Conclusion: conclusion, Strength: byStrength }).map(
        ([name, { score, level, color }]) => (
          <span key={name} className={`score ${color}`}>
            <span className="muted">{name}</span> <b>{score}</b> {level}
          </span>
        ),
      )}
    </p>
  );
}

export function Figures({ of, digits }: { of: Record<string, number | null>; digits?: number }): ReactNode {
  return (
    <dl className="figures">
      {Object.entries(of).map(([name, figure]) => (
        <div key={name}>
          <dt>{inWords(name)}</dt>
          <dd>{figure === null ? 'none' : digits ? figure.toFixed(digits) : whole(figure)}</dd>
        </div>
      ))}
    </dl>
  );
}
