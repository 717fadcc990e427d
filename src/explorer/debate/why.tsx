import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { Empty } from '../parts/states.js';
import { shortened, signed, whole } from '../parts/words.js';
import { NAMED, ReasonLink } from './reason-link.js';
import { Suppose } from './what-if.js';

const MOST_SHARES = 10;

// Asked apart, since it reads the whole debate. The share beyond those shown tells whether there are more.
export const WHY = graphql(
  `
    query Why($id: ID!) {
      belief(id: $id) {
        verdict {
          shares(first: 11) {
            points
            stance
            statement {
              ...Named
            }
          }
          cruxes {
            ifFalse
            ifTrue
            statement {
              ...Named
            }
          }
        }
      }
    }
  `,
  [NAMED],
);

export function Shares({ belief }: ResultOf<typeof WHY>): ReactNode {
  const shares = belief?.verdict.shares;
  if (!shares) return null;
  return (
    <>
      <Empty>A belief starts at 50. Each reason adds points or takes them away.</Empty>
      <ul className="plain">
        {shares.slice(0, MOST_SHARES).map(({ points, stance, statement }) => (
          <li key={statement.id} className={`share ${stance}`}>
            <b className="toned">{signed(points)}</b> <ReasonLink to={statement} />
          </li>
        ))}
      </ul>
      {shares.length > MOST_SHARES && <Empty>The other reasons are each worth no more than these.</Empty>}
    </>
  );
}

export function Cruxes({ belief }: ResultOf<typeof WHY>): ReactNode {
  const cruxes = belief?.verdict.cruxes;
  if (!cruxes) return null;
  if (cruxes.length === 0) return <Empty>No single statement moves its standing by a point.</Empty>;
  return (
    <>
      <Empty>The belief’s standing if one of these cruxes were settled.</Empty>
      <ul className="plain">
        {cruxes.map(({ statement, ifFalse, ifTrue }) => (
          <li key={statement.id}>
            <ReasonLink to={statement} />
            <div className="row muted">
              <span>
                {whole(ifFalse)} if false, {whole(ifTrue)} if true
              </span>
              <Suppose id={statement.id} caption={shortened(statement, 50)} />
            </div>
          </li>
        ))}
      </ul>
    </>
  );
}
