import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useLiveQuery } from '../api/hooks.js';
import { Empty, Loaded } from '../parts/states.js';
import { LEVELS } from '../parts/verdict.js';
import { whole } from '../parts/words.js';
import { NAMED, ReasonLink } from './reason-link.js';
import { DIRECT_REASONS, hasReasonsWithout } from './remaining-reasons.js';

const MOST_NAMED = 5;

const BREAKPOINT = graphql(
  `
    fragment Breakpoint on VerdictBreakpoint {
      score
      verdict
      remove {
        ...Named
      }
    }
  `,
  [NAMED],
);

// Asked apart, since it scores the whole debate many times.
const FIRMNESS = graphql(
  `
    query Firmness($id: ID!) {
      belief(id: $id) {
        ...DirectReasons
        interval(basis: STANDING) {
          low
          high
        }
        up: breakpoint(basis: STANDING, direction: UP) {
          ...Breakpoint
        }
        down: breakpoint(basis: STANDING, direction: DOWN) {
          ...Breakpoint
        }
      }
    }
  `,
  [DIRECT_REASONS, BREAKPOINT],
);

interface BreakpointProps {
  belief: ResultOf<typeof DIRECT_REASONS>;
  move: 'rise' | 'fall';
  breakpoint: ResultOf<typeof BREAKPOINT>;
}

function Breakpoint({ belief, move, breakpoint: { score, verdict, remove } }: BreakpointProps): ReactNode {
  const removedIds = remove.map(({ id }) => id);
  if (!hasReasonsWithout(belief, removedIds))
    return <p>Taking reasons away changes the verdict only once none is left.</p>;
  return (
    <>
      <p>
        It would {move} to {whole(score)}, {LEVELS[verdict].name}, without:
      </p>
      <ul>
        {remove.slice(0, MOST_NAMED).map((reason) => (
          <li key={reason.id}>
            <ReasonLink to={reason} />
          </li>
        ))}
        {remove.length > MOST_NAMED && <li>and {remove.length - MOST_NAMED} more</li>}
      </ul>
    </>
  );
}

/** The standing's range, and what would have to go for the verdict to change. */
export function Firmness({ id }: { id: string }): ReactNode {
  const result = useLiveQuery(FIRMNESS, { id });
  return (
    <Loaded result={result}>
      {({ belief }) =>
        belief && (
          <>
            {belief.interval && (
              <p>
                Given how many have voted and checked sources, its standing is likely to lie between{' '}
                {whole(belief.interval.low)} and {whole(belief.interval.high)}.
              </p>
            )}
            {belief.up && <Breakpoint belief={belief} move="rise" breakpoint={belief.up} />}
            {belief.down && <Breakpoint belief={belief} move="fall" breakpoint={belief.down} />}
            {!belief.up && !belief.down && !result.error && (
              <Empty>No reasons were found whose removal would change the verdict.</Empty>
            )}
          </>
        )
      }
    </Loaded>
  );
}
