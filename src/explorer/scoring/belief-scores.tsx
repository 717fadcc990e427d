import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useLiveQuery } from '../api/hooks.js';
import { NAMED, ReasonLink } from '../debate/reason-link.js';
import { Empty, Loaded } from '../parts/states.js';
import { signed, STANCE_WORDS, whole } from '../parts/words.js';
import { Score, Strength } from './disclosure.js';

const SIDE_SUMMARY = graphql(`
  fragment SideSummary on SideSummary {
    count
    averageReasonRank
    averageOverall
    lifecycles {
      lifecycle
      count
    }
  }
`);

const BELIEF_SCORES = graphql(
  `
    query BeliefScores($id: ID!) {
      belief(id: $id) {
        standing
        conclusionScore
        strength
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
              }
            }
          }
        }
      }
    }
  `,
  [SIDE_SUMMARY, NAMED],
);

type Reasons = NonNullable<ResultOf<typeof BELIEF_SCORES>['belief']>['reasons'];

function Side({ name, side }: { name: string; side: ResultOf<typeof SIDE_SUMMARY> }): ReactNode {
  const { count, averageReasonRank, averageOverall, lifecycles } = side;
  const statuses = lifecycles
    .filter((each) => each.count > 0)
    .map((each) => `${each.count} ${each.lifecycle.toLowerCase()}`);
  return (
    <li>
      {count} {name}
      {count > 0 && ` (${statuses.join(', ')})`}
      {averageReasonRank !== null && `, mean ReasonRank ${whole(averageReasonRank)}`}
      {averageOverall !== null && `, mean health ${whole(averageOverall)}`}
    </li>
  );
}

function Effects({ totalCount, edges }: Reasons): ReactNode {
  return (
    <>
      <ul className="plain">
        {edges.map(({ stance, effect, backfires, node }) => (
          <li key={node.id} className={`reason ${stance}`}>
            <ReasonLink to={node} />
            <div className="muted">
              {STANCE_WORDS[stance]}
              {node.__typename === 'Argument' && `, ReasonRank ${whole(node.reasonRank)}`}
              {effect !== null && `, moves the conclusion score by ${signed(effect)}`}{' '}
              {backfires && <span className="tag">backfires</span>}
            </div>
          </li>
        ))}
      </ul>
      {totalCount > edges.length && <Empty>And {totalCount - edges.length} more.</Empty>}
      {edges.some(({ backfires }) => backfires) && (
        <Empty>
          A reason backfires when it moves this mean against its own side, as a weak objection does. The
          verdict does not go by the mean.
        </Empty>
      )}
    </>
  );
}

export function BeliefScores({ id }: { id: string }): ReactNode {
  return (
    <Loaded result={useLiveQuery(BELIEF_SCORES, { id })}>
      {({ belief }) =>
        belief && (
          <>
            <Score name="Standing" value={belief.standing}>
              The verdict goes by this alone. It starts at 50, and each reason moves it as far as that reason
              stands up to objections and people back it.
            </Score>
            <Strength value={belief.strength} />
            <Score name="Conclusion score" value={belief.conclusionScore}>
              The mean of its direct reasons’ ReasonRanks, each scaled by its status, with an objection
              counted as 100 minus that. ReasonRank rates an argument by its evidence, resistance to
              objections, position in the network and expert consensus: choose an argument to see the four.
            </Score>
            <ul>
              <Side name="for" side={belief.breakdown.supporting} />
              <Side name="against" side={belief.breakdown.opposing} />
            </ul>
            <Effects {...belief.reasons} />
          </>
        )
      }
    </Loaded>
  );
}
