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
        whatIf(scenario: $scenario) {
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
      <Loaded result={result}>{({ belief }) => belief?.whatIf && <Scores {...belief.whatIf} />}</Loaded>
      <button onClick={() => suppose(NO_SUPPOSITIONS)}>Reset</button>{' '}
      <span className="muted">Nothing is stored.</span>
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
