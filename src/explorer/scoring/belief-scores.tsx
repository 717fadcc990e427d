import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useLiveQuery } from '../api/hooks.js';
import { useDebate } from '../debate/context.js';
import { ReasonLink } from '../debate/reason-link.js';
import { NAMED } from '../debate/summary.js';
import { Loaded, Muted } from '../parts/states.js';
import { signed, SIDES, whole } from '../parts/words.js';
import { Score, Strength } from './disclosure.js';

const SIDE_SUMMARY = graphql(`
  fragment SideSummary on SideSummary {
    count
    averageReasonRank
    averageOverall
  }
`);

const BELIEF_SCORES = graphql(
  `
    query BeliefScores($id: ID!) {
      belief(id: $id) {
        standing
        conclusionScore
        strength
        prior
        breakdown {
          supporting {
            ...SideSummary
          }
          opposing {
            ...SideSummary
          }
        }
        reasons(first: 20, orderBy: STANDING) {
          totalCount
          edges {
            stance
            effect
            backfires
            node {
              __typename
              ...Named
              ... on Argument {
                reasonRank
                health {
                  overall
                }
              }
            }
          }
        }
      }
    }
  `,
  [SIDE_SUMMARY, NAMED],
);

type Belief = NonNullable<ResultOf<typeof BELIEF_SCORES>['belief']>;

function Measure({
  name,
  means,
  children,
}: {
  name: string;
  means: (number | null)[];
  children: ReactNode;
}): ReactNode {
  const said = means.flatMap((mean, place) =>
    mean === null ? [] : `${whole(mean)} for the ${place === 0 ? 'pros' : 'cons'}`,
  );
  return (
    <p className="score">
      <b>{name}</b>{' '}
      <span>
        {children} {said.length > 0 && `The mean is ${said.join(', and ')}.`}
      </span>
    </p>
  );
}

function Reasons({ totalCount, edges }: Belief['reasons']): ReactNode {
  const { outcome, moved, removedIds } = useDebate();
  const shown = edges.filter(({ node }) => !removedIds.has(node.id));
  if (shown.length === 0) return null;
  return (
    <>
      <table className="figures-table">
        <thead>
          <tr>
            <th>Reason</th>
            <th>ReasonRank</th>
            <th>Health</th>
            {!outcome && <th>Moves the conclusion score</th>}
          </tr>
        </thead>
        <tbody>
          {shown.map(({ stance, effect, backfires, node }) => (
            <tr key={node.id} className={stance}>
              <td>
                <b className="toned">{SIDES[stance]}</b> <ReasonLink to={node} length={70} />
              </td>
              <td>
                {node.__typename === 'Argument' && whole(moved.get(node.id)?.reasonRank ?? node.reasonRank)}
              </td>
              <td>{node.__typename === 'Argument' && whole(node.health.overall)}</td>
              {!outcome && (
                <td>
                  {effect !== null && signed(effect)} {backfires && <span className="tag">backfires</span>}
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      {totalCount > edges.length && <Muted>And {totalCount - edges.length} more.</Muted>}
      {!outcome && edges.some(({ backfires }) => backfires) && (
        <Muted>
          A reason backfires when it moves that mean against its own side, as a weak objection does. The
          verdict does not go by the mean.
        </Muted>
      )}
    </>
  );
}

function Scores({ id, belief }: { id: string; belief: Belief }): ReactNode {
  const { outcome, moved } = useDebate();
  const supposed = moved.get(id);
  const { standing, strength } = supposed ?? belief;
  // The service gives no means for a what-if.
  const sides = outcome ? [] : [belief.breakdown.supporting, belief.breakdown.opposing];
  return (
    <>
      <Score name="Standing" value={standing}>
        The verdict goes by this alone. It starts at 50, and each reason moves it as far as that reason stands
        up to objections and people back it.
      </Score>
      <Strength value={strength} prior={belief.prior} />
      <Score name="Conclusion score" value={supposed?.weightedScore ?? belief.conclusionScore}>
        The mean ReasonRank of its direct reasons, with an objection counted as 100 minus its own.
      </Score>
      <Measure name="ReasonRank" means={sides.map((side) => side.averageReasonRank)}>
        Rates an argument by its evidence, its resistance to objections, its place in the debate and its
        votes.
      </Measure>
      <Measure name="Health" means={sides.map((side) => side.averageOverall)}>
        Rates an argument on its own: evidence, logic, freshness, relevance and impact.
      </Measure>
      <Reasons {...belief.reasons} />
    </>
  );
}

export function BeliefScores({ id }: { id: string }): ReactNode {
  return (
    <Loaded result={useLiveQuery(BELIEF_SCORES, { id })}>
      {({ belief }) => belief && <Scores id={id} belief={belief} />}
    </Loaded>
  );
}
