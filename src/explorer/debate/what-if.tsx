import { type ReactNode, useContext } from 'react';
import { graphql } from '../api/graphql.js';
import { useLiveQuery } from '../api/hooks.js';
import { Scores, VERDICT } from '../parts/figures.js';
import { Loaded } from '../parts/states.js';
import { DebateContext, NO_SUPPOSITIONS, withEntry } from './context.js';

const WHAT_IF = graphql(
  `
    query WhatIf($id: ID!, $scenario: ScenarioInput!) {
      belief(id: $id) {
        conclusionScore
        strength
        whatIf(scenario: $scenario) {
          conclusionScore
          strength
          conclusion: interpretation {
            ...Verdict
          }
          byStrength: interpretation(basis: STRENGTH) {
            ...Verdict
          }
        }
      }
    }
  `,
  [VERDICT],
);

/** In a large debate most moves are too small for a whole number to show. */
function moveOf(from: number, to: number): string {
  const size = Math.abs(to - from).toFixed(2);
  if (Number(size) === 0) return from === to ? 'stays' : 'moves by less than 0.01';
  return `${to > from ? 'rises' : 'falls'} by ${size}`;
}

export function WhatIf(): ReactNode {
  const { beliefId, off, assumed, suppose } = useContext(DebateContext);
  const scenario = {
    remove: [...off.keys()],
    assume: [...assumed].map(([condition, holds]) => ({ condition, holds })),
  };
  const isEmpty = off.size + assumed.size === 0;
  const result = useLiveQuery(WHAT_IF, { id: beliefId, scenario }, isEmpty);
  if (isEmpty) return null;
  const suppositions = [
    ...[...off.values()].map((caption) => `without “${caption}”`),
    ...[...assumed].map(([condition, holds]) => `“${condition}” is ${String(holds)}`),
  ];
  return (
    <section className="card what-if" aria-label="What if" aria-live="polite" aria-busy={result.fetching}>
      <h2>What if: {suppositions.join('; ')}</h2>
      <Loaded result={result}>
        {({ belief }) =>
          belief?.whatIf && (
            <>
              <Scores {...belief.whatIf} />
              <p className="muted">
                The conclusion {moveOf(belief.conclusionScore, belief.whatIf.conclusionScore)}, and the
                strength {moveOf(belief.strength, belief.whatIf.strength)}. Nothing is stored.
              </p>
            </>
          )
        }
      </Loaded>
      <button onClick={() => suppose(NO_SUPPOSITIONS)}>Reset</button>
    </section>
  );
}

export function SwitchOff({ id, caption }: { id: string; caption: string }): ReactNode {
  const { off, suppose } = useContext(DebateContext);
  return (
    <button
      aria-pressed={off.has(id)}
      onClick={() => suppose({ off: withEntry(off, id, off.has(id) ? undefined : caption) })}
    >
      Switch off
    </button>
  );
}

export function Assume({ condition }: { condition: string }): ReactNode {
  const { assumed, suppose } = useContext(DebateContext);
  return (
    <p className="row" role="group" aria-label={condition}>
      If “{condition}”
      {[true, false].map((holds) => {
        const isAssumed = assumed.get(condition) === holds;
        return (
          <button
            key={String(holds)}
            aria-pressed={isAssumed}
            onClick={() => suppose({ assumed: withEntry(assumed, condition, isAssumed ? undefined : holds) })}
          >
            Assume {String(holds)}
          </button>
        );
      })}
    </p>
  );
}
