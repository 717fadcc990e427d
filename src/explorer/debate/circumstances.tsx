import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { whole } from '../parts/words.js';
import { Suppose } from './what-if.js';

export const CIRCUMSTANCES = graphql(`
  fragment Circumstances on Argument {
    otherwiseValidity
    fallacies
    conditions {
      text
      validity
    }
    stakeholderImpacts {
      stakeholder
      magnitude
    }
  }
`);

function stakeOf(magnitude: number): string {
  return magnitude === 0
    ? 'neither gain nor lose'
    : `${magnitude > 0 ? 'gain' : 'lose'} ${Math.abs(magnitude)} of 10`;
}

/** An argument's conditions, stakeholders and fallacies, where it has any. */
export function Circumstances({ argument }: { argument: ResultOf<typeof CIRCUMSTANCES> }): ReactNode {
  const { conditions, otherwiseValidity, stakeholderImpacts, fallacies } = argument;
  return (
    <>
      {conditions.length > 0 && (
        <section className="part" aria-label="Conditions">
          <h3>It depends on</h3>
          <ul className="lines">
            {conditions.map(({ text, validity }, place) => (
              <li key={place} className="line wraps">
                <div>
                  {text} <p className="muted">If so, the argument is {whole(validity)}% valid.</p>
                </div>
                <Suppose subject={text} label={text} names={{ if: 'Assume so', unless: 'Assume not' }} />
              </li>
            ))}
            {otherwiseValidity !== null && (
              <li className="muted">Otherwise it is {whole(otherwiseValidity)}% valid.</li>
            )}
          </ul>
        </section>
      )}
      {stakeholderImpacts.length > 0 && (
        <section className="part" aria-label="Stakeholders">
          <h3>Who gains and who loses</h3>
          <ul className="plain">
            {stakeholderImpacts.map(({ stakeholder, magnitude }, place) => (
              <li key={place}>
                {stakeholder}: <span className="muted">{stakeOf(magnitude)}</span>
              </li>
            ))}
          </ul>
        </section>
      )}
      {fallacies.length > 0 && <p className="part">It is flagged for: {fallacies.join(', ')}.</p>}
    </>
  );
}
