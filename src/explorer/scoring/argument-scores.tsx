import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useLiveQuery } from '../api/hooks.js';
import { useDebate } from '../debate/context.js';
import { ReasonLink } from '../debate/reason-link.js';
import { NAMED } from '../debate/summary.js';
import { Loaded, Muted } from '../parts/states.js';
import { dayOf, inWords, whole } from '../parts/words.js';
import { Score, Strength } from './disclosure.js';

const ARGUMENT_SCORES = graphql(
  `
    query ArgumentScores($id: ID!) {
      argument(id: $id) {
        id
        standing
        strength
        reasonRank
        lifecycle
        lifecycleSince
        lifecycleReason
        obituary {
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
          logic: integrity
          freshness
          relevance
          impact
        }
      }
    }
  `,
  [NAMED],
);

const MINDS = graphql(`
  query Minds($id: ID!) {
    statement(id: $id) {
      threeMind {
        factual
        felt
      }
    }
  }
`);

type Argument = NonNullable<ResultOf<typeof ARGUMENT_SCORES>['argument']>;

const FACTORS = [
  ['evidenceSupport', 'Evidence', 'How good its sources are, and how they were reviewed (40%).'],
  ['resistance', 'Resistance', 'How its support compares with its objections (30%).'],
  ['networkPosition', 'Network position', 'How central it is, and how its reasons balance (20%).'],
  ['expertConsensus', 'Expert consensus', 'Its share of the votes, weighted by expertise (10%).'],
] as const;

const STATUS_EFFECTS: Record<Argument['lifecycle'], string> = {
  ACTIVE: 'counts its ReasonRank in full',
  CONDITIONAL: 'counts 80% of its ReasonRank',
  WEAKENED: 'counts 70% of its ReasonRank',
  OUTDATED: 'leaves it out',
  REFUTED: 'leaves it out',
};

function Status({
  argument,
  lifecycle,
}: {
  argument: Argument;
  lifecycle: Argument['lifecycle'];
}): ReactNode {
  const isActual = lifecycle === argument.lifecycle;
  return (
    <p className="score">
      <b>{inWords(lifecycle)}</b>{' '}
      <span>
        {isActual && `Since ${dayOf(argument.lifecycleSince)}. ${argument.lifecycleReason} `}A conclusion
        score {STATUS_EFFECTS[lifecycle]}.
        {isActual &&
          argument.obituary?.killedBy.map((killer) => (
            <span key={killer.id}>
              {' '}
              Refuted by: <ReasonLink to={killer} />
            </span>
          ))}
      </span>
    </p>
  );
}

/** Asked apart, since the model may be slow or absent. */
function Minds({ id }: { id: string }): ReactNode {
  const minds = useLiveQuery(MINDS, { id }).data?.statement?.threeMind;
  if (!minds) return null;
  return (
    <p className="score">
      <b>Tone</b>{' '}
      <span>
        It sounds {minds.factual.toFixed(1)} of 10 factual, and {minds.felt.toFixed(1)} felt. That moves no
        score.
      </span>
    </p>
  );
}

function Scores({ argument }: { argument: Argument }): ReactNode {
  const { moved, removedIds } = useDebate();
  if (removedIds.has(argument.id)) return <Muted>This what-if leaves it out, so it has no scores.</Muted>;
  const { standing, strength, reasonRank, factors, lifecycle } = moved.get(argument.id) ?? argument;
  const { overall, ...metrics } = argument.health;
  const measures = Object.entries(metrics).map(([name, figure]) => `${name} ${whole(figure)}`);
  return (
    <>
      <Score name="Standing" value={standing}>
        How well it stands up, by its votes, its sources and the reasons beneath it. Verdicts go by this
        alone. People back it by voting it up or by finding that a source holds up.
      </Score>
      <Strength value={strength} />
      <Score name="ReasonRank" value={reasonRank}>
        Rates the argument for a belief’s conclusion score, from four factors:
      </Score>
      {FACTORS.map(([factor, name, meaning]) => (
        <Score key={factor} name={name} value={factors?.[factor] ?? null} isPart>
          {meaning}
        </Score>
      ))}
      <Status argument={argument} lifecycle={lifecycle} />
      <Score name="Health" value={overall}>
        The mean of five measures of the argument on its own: {measures.join(', ')}.
      </Score>
      <Minds id={argument.id} />
    </>
  );
}

export function ArgumentScores({ id }: { id: string }): ReactNode {
  return (
    <Loaded result={useLiveQuery(ARGUMENT_SCORES, { id })}>
      {({ argument }) => argument && <Scores argument={argument} />}
    </Loaded>
  );
}
