import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useLiveQuery } from '../api/hooks.js';
import { NAMED, ReasonLink } from '../debate/reason-link.js';
import { Figures } from '../parts/figures.js';
import { Loaded } from '../parts/states.js';
import { whole } from '../parts/words.js';
import { Score, Strength } from './disclosure.js';

const ARGUMENT_SCORES = graphql(
  `
    query ArgumentScores($id: ID!) {
      argument(id: $id) {
        standing
        strength
        reasonRank
        lifecycle
        lifecycleSince
        lifecycleReason
        obituary {
          lastReasonRank
          killedBy {
            ...Named
          }
        }
        factors {
          evidenceSupport
          resistance
          networkPosition
          expertConsensus
        }
        health {
          overall
          evidence: strength
          integrity
          freshness
          relevance
          impact
        }
      }
    }
  `,
  [NAMED],
);

type Scores = NonNullable<ResultOf<typeof ARGUMENT_SCORES>['argument']>;

const FACTORS = [
  ['evidenceSupport', 'Evidence', 'How good its sources are, and how they were reviewed (40%).'],
  ['resistance', 'Resistance', 'How its support compares with its objections (30%).'],
  ['networkPosition', 'Network position', 'How central it is, and how its reasons balance (20%).'],
  ['expertConsensus', 'Expert consensus', 'Its share of the votes, weighted by expertise (10%).'],
] as const;

const STATUS_EFFECTS: Record<Scores['lifecycle'], string> = {
  ACTIVE: 'counts its ReasonRank in full',
  CONDITIONAL: 'counts 80% of its ReasonRank',
  WEAKENED: 'counts 70% of its ReasonRank',
  OUTDATED: 'leaves it out',
  REFUTED: 'leaves it out',
};

function Status({ lifecycle, lifecycleSince, lifecycleReason, obituary }: Scores): ReactNode {
  return (
    <>
      <p>
        <b>
          Status: {lifecycle.toLowerCase()} since {new Date(lifecycleSince).toLocaleDateString()}.
        </b>{' '}
        {lifecycleReason} So a conclusion score {STATUS_EFFECTS[lifecycle]}.{' '}
        {obituary && `Its last ReasonRank was ${whole(obituary.lastReasonRank)}.`}
      </p>
      {obituary?.killedBy.map((killer) => (
        <p key={killer.id} className="reason OPPOSES">
          Refuted by: <ReasonLink to={killer} />
        </p>
      ))}
    </>
  );
}

function Health({ overall, ...metrics }: Scores['health']): ReactNode {
  return (
    <>
      <Score name="Health" value={overall}>
        The mean of five measures of the argument itself.
      </Score>
      <Figures of={metrics} />
    </>
  );
}

export function ArgumentScores({ id }: { id: string }): ReactNode {
  return (
    <Loaded result={useLiveQuery(ARGUMENT_SCORES, { id })}>
      {({ argument }) =>
        argument && (
          <>
            <Score name="Standing" value={argument.standing}>
              How well it stands up, by its votes, its sources and the reasons beneath it. Verdicts go by this
              alone. People back it by voting it up or by verifying a source.
            </Score>
            <Strength value={argument.strength} />
            <Score name="ReasonRank" value={argument.reasonRank}>
              Rates the argument for a belief’s conclusion score, from four factors:
            </Score>
            <ul>
              {FACTORS.map(([factor, name, meaning]) => (
                <li key={factor}>
                  <Score name={name} value={argument.factors[factor]}>
                    {meaning}
                  </Score>
                </li>
              ))}
            </ul>
            <Status {...argument} />
            <Health {...argument.health} />
          </>
        )
      }
    </Loaded>
  );
}
