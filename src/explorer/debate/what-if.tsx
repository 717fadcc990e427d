import { type ReactNode, useContext } from 'react';
import { graphql } from '../api/graphql.js';
import { useLiveQuery } from '../api/hooks.js';
import { Empty, Loaded } from '../parts/states.js';
import { Verdict } from '../parts/verdict.js';
import { DebateContext, NO_SUPPOSITIONS, withEntry } from './context.js';
import { DIRECT_REASONS, hasReasonsWithout } from './remaining-reasons.js';

const WHAT_IF = graphql(
  `
    query WhatIf($id: ID!, $scenario: ScenarioInput!) {
      belief(id: $id) {
        ...DirectReasons
        standing
        whatIf(scenario: $scenario) {
          standing
          interpretation(basis: STANDING) {
            verdict
          }
        }
      }
    }
  `,
  [DIRECT_REASONS],
);

/** In a large debate most moves are too small for a whole number to show. */
function moveOf(from: number, to: number): string {
  const size = Math.abs(to - from).toFixed(2);
  if (Number(size) === 0) return from === to ? 'stays' : 'moves by less than 0.01';
  return `${to > from ? 'rises' : 'falls'} by ${size}`;
}

export function WhatIf(): ReactNode {
  const { beliefId, off, assumed, supposed, suppose } = useContext(DebateContext);
  const scenario = {
    remove: [...off.keys()],
    assume: [...assumed].map(([condition, holds]) => ({ condition, holds })),
    suppose: [...supposed].map(([id, { holds }]) => ({ id, holds })),
  };
  const isEmpty = off.size + assumed.size + supposed.size === 0;
  const result = useLiveQuery(WHAT_IF, { id: beliefId, scenario }, isEmpty);
  if (isEmpty) return null;
  const isSupposedGone = result.error?.graphQLErrors.some(
    ({ extensions: { field } }) => typeof field === 'string' && field.startsWith('scenario.suppose'),
  );
  const suppositions = [
    ...[...off.values()].map((caption) => `without “${caption}”`),
    ...[...assumed].map(([condition, holds]) => `“${condition}” is ${String(holds)}`),
    ...[...supposed.values()].map(({ caption, holds }) => `“${caption}” is ${String(holds)}`),
  ];
  return (
    <section className="card what-if" aria-label="What if" aria-live="polite" aria-busy={result.fetching}>
      <h2>What if: {suppositions.join('; ')}</h2>
      {isSupposedGone && (
        <Empty>A statement that you supposed is gone, or lies beneath one that is switched off.</Empty>
      )}
      <Loaded result={isSupposedGone ? { data: result.data } : result}>
        {({ belief }) =>
          belief?.whatIf && (
            <>
              <Verdict
                level={
                  hasReasonsWithout(belief, scenario.remove) ? belief.whatIf.interpretation.verdict : null
                }
                standing={belief.whatIf.standing}
              />
              <p className="muted">
                The standing {moveOf(belief.standing, belief.whatIf.standing)}. Nothing is stored.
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
  const { off, supposed, suppose } = useContext(DebateContext);
  return (
    <button
      aria-pressed={off.has(id)}
      onClick={() =>
        suppose({
          off: withEntry(off, id, off.has(id) ? undefined : caption),
          supposed: withEntry(supposed, id),
        })
      }
    >
      Switch off
    </button>
  );
}

interface TrueOrFalseProps {
  verb: string;
  chosen: boolean | undefined;
  /** Gets undefined when the pressed button is pressed again. */
  onChoice: (holds: boolean | undefined) => void;
}

function TrueOrFalse({ verb, chosen, onChoice }: TrueOrFalseProps): ReactNode {
  return [false, true].map((holds) => (
    <button
      key={String(holds)}
      aria-pressed={chosen === holds}
      onClick={() => onChoice(chosen === holds ? undefined : holds)}
    >
      {verb} {String(holds)}
    </button>
  ));
}

export function Assume({ condition }: { condition: string }): ReactNode {
  const { assumed, suppose } = useContext(DebateContext);
  return (
    <p className="row" role="group" aria-label={condition}>
      If “{condition}”
      <TrueOrFalse
        verb="Assume"
        chosen={assumed.get(condition)}
        onChoice={(holds) => suppose({ assumed: withEntry(assumed, condition, holds) })}
      />
    </p>
  );
}

export function Suppose({ id, caption }: { id: string; caption: string }): ReactNode {
  const { off, supposed, suppose } = useContext(DebateContext);
  const choose = (holds: boolean | undefined): void =>
    suppose({
      supposed: withEntry(supposed, id, holds === undefined ? undefined : { caption, holds }),
      off: withEntry(off, id),
    });
  return (
    <span className="row suppose" role="group" aria-label={caption}>
      <TrueOrFalse verb="Suppose" chosen={supposed.get(id)?.holds} onChoice={choose} />
    </span>
  );
}
