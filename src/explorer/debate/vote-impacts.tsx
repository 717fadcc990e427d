import { type ReactNode, useRef } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useLiveQuery } from '../api/hooks.js';
import { Muted } from '../parts/states.js';
import { useSteadyOrder } from '../parts/steady-order.js';
import { whole } from '../parts/words.js';
import { ReasonLink } from './reason-link.js';
import { NAMED } from './summary.js';
import { Votes, VOTES } from './votes.js';

export const IMPACT = graphql(
  `
    fragment Impact on VoteImpact {
      ifUp
      ifDown
      argument {
        ...Named
        ...Votes
      }
    }
  `,
  [NAMED, VOTES],
);

const TALLY = graphql(
  `
    query Tally($id: ID!) {
      argument(id: $id) {
        ...Votes
      }
    }
  `,
  [VOTES],
);

type Impact = ResultOf<typeof IMPACT>;

function effectOf({ ifUp, ifDown }: Impact): string {
  // Two figures that a whole number would show as one get a decimal.
  const [up, down] = [ifUp, ifDown].map((figure) =>
    Math.abs(ifUp - ifDown) < 2 ? figure.toFixed(1) : whole(figure),
  );
  return `A vote up takes the verdict to ${up ?? ''}, and a vote down to ${down ?? ''}.`;
}

function Row({ impact, isOpen, onVote }: { impact: Impact; isOpen: boolean; onVote: () => void }): ReactNode {
  const tally = useLiveQuery(TALLY, { id: impact.argument.id }, { pause: isOpen }).data?.argument;
  return (
    <li className="line">
      <div>
        <ReasonLink to={impact.argument} length={160} />
        <Muted>
          {tally?.votes.mine
            ? 'Your vote is counted, and the verdict above has it.'
            : isOpen && effectOf(impact)}
        </Muted>
      </div>
      <Votes {...(tally ?? impact.argument)} onVote={onVote} />
    </li>
  );
}

/** The service drops what has been voted on. Here it stays, or the next row would slide under the finger. */
export function VoteImpacts({ impacts }: { impacts: readonly Impact[] }): ReactNode {
  const kept = useRef(new Map<string, Impact>()).current;
  const open = new Map(impacts.map((impact) => [impact.argument.id, impact]));
  const rows = useSteadyOrder(
    [...new Map([...kept, ...open]).values()],
    ({ argument }) => argument.id,
    'last',
  );
  if (rows.length === 0) return <Muted>There is nothing on which a vote would move the verdict much.</Muted>;
  return (
    <ul className="lines">
      {rows.map((impact) => {
        const { id } = impact.argument;
        return <Row key={id} impact={impact} isOpen={open.has(id)} onVote={() => kept.set(id, impact)} />;
      })}
    </ul>
  );
}
