import { type ReactNode, useState } from 'react';
import { whole } from '../parts/words.js';
import { USUAL_PRIOR } from './prior.js';

/** Its content is mounted only while it is open, so a closed one costs no query. */
export function HowScored({ children }: { children: ReactNode }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details className="scoring" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>How this is scored</summary>
      {isOpen && children}
    </details>
  );
}

interface ScoreProps {
  name: string;
  value: number | null;
  isPart?: boolean;
  children: ReactNode;
}

/** A score by name, with the line that explains it. */
export function Score({ name, value, isPart, children }: ScoreProps): ReactNode {
  if (value === null) return null;
  return (
    <p className={isPart ? 'score of-another' : 'score'}>
      <b>
        {name} <span>{whole(value)}</span>
      </b>{' '}
      <span>{children}</span>
    </p>
  );
}

export function Strength({ value, prior = USUAL_PRIOR }: { value: number; prior?: number }): ReactNode {
  return (
    <Score name="Strength" value={value}>
      Adds up all the reasons beneath it, however few people back them.{' '}
      {prior !== USUAL_PRIOR && `It was set to start at ${prior}.`}
    </Score>
  );
}
