import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { codeOf } from '../api/errors.js';
import type { ResultOf } from '../api/graphql.js';
import type { Answer } from '../api/hooks.js';
import { keepFocusOnPage, Problem } from '../parts/states.js';
import { shortened } from '../parts/words.js';
import { useDebate } from './context.js';
import { resetScenario, type SuppositionKind, toggle } from './scenario.js';
import type { NAMED } from './summary.js';

const WORDS: Record<SuppositionKind, (subject: string) => string> = {
  off: (subject) => `without ${subject}`,
  true: (subject) => `${subject} is true`,
  false: (subject) => `${subject} is false`,
  if: (subject) => `${subject} holds`,
  unless: (subject) => `${subject} does not hold`,
};

/** In a large debate most moves are too small for a whole number to show. */
function moveOf(from: number, to: number): string {
  const size = Math.abs(to - from);
  if (size < 0.005) return size < 1e-9 ? 'stays as it is' : 'moves by less than 0.01';
  return `${to > from ? 'rises' : 'falls'} by ${size.toFixed(size < 1 ? 2 : 1)}`;
}

interface BarProps {
  answer: Answer<unknown>;
  actual: number;
  statements?: readonly ResultOf<typeof NAMED>[];
}

/** Says what is supposed, for as long as anything is. */
export function WhatIfBar({ answer: { error, isStale }, actual, statements }: BarProps): ReactNode {
  const { scenario, outcome } = useDebate();
  if (scenario.isEmpty) return null;
  function captionOf(kind: SuppositionKind, subject: string): string {
    const named =
      kind === 'if' || kind === 'unless' ? { text: subject } : statements?.find(({ id }) => id === subject);
    return WORDS[kind](named ? `“${shortened(named, 40)}”` : 'a statement that is not here');
  }
  const suppositions = Object.entries(scenario.parameters).flatMap(([kind, subjects]) =>
    subjects.map((subject) => ({ kind: kind as SuppositionKind, subject })),
  );
  return (
    <section className="what-if" aria-label="What if" aria-busy={isStale}>
      <div className="row">
        <h2>What if</h2>
        {suppositions.map(({ kind, subject }) => (
          <button
            key={`${kind} ${subject}`}
            className="chip"
            aria-label={`Take back: ${captionOf(kind, subject)}`}
            onClick={() => toggle(scenario, kind, subject)}
          >
            <span>{captionOf(kind, subject)}</span> <X aria-hidden />
          </button>
        ))}
      </div>
      <div className="line">
        <div role="status">
          {outcome && `The standing ${moveOf(actual, outcome.standing)}. Nothing is stored.`}
          {codeOf(error) === 'NOT_FOUND' ? (
            'One of these is gone, or lies beneath a statement that is left out. Take it back to see the rest.'
          ) : (
            <Problem error={error} />
          )}
        </div>
        <button
          onClick={() => {
            resetScenario();
            keepFocusOnPage();
          }}
        >
          Reset
        </button>
      </div>
    </section>
  );
}

interface TogglesProps {
  /** A statement's id, or a condition's text. */
  subject: string;
  label: string;
  names: Partial<Record<SuppositionKind, string>>;
}

export function Suppose({ subject, label, names }: TogglesProps): ReactNode {
  const { scenario } = useDebate();
  return (
    <span className="segments" role="group" aria-label={label}>
      {Object.entries(names).map(([kind, name]) => (
        <button
          key={kind}
          aria-pressed={scenario.parameters[kind as SuppositionKind].includes(subject)}
          onClick={() => toggle(scenario, kind as SuppositionKind, subject)}
        >
          {name}
        </button>
      ))}
    </span>
  );
}
