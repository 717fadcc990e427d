import type { ReactNode } from 'react';
import { inWords, whole } from './words.js';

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
