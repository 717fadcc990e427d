import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useLiveQuery } from '../api/hooks.js';
import { Card, Loaded, Muted } from '../parts/states.js';
import { LEVELS } from '../parts/verdict.js';
import { shortened, whole } from '../parts/words.js';
import { useMay } from '../session/session.js';
import { useDebate } from './context.js';
import { HistoryPlot, SCORE_CHANGE } from './history-plot.js';
import { ReasonLink } from './reason-link.js';
import { NAMED } from './summary.js';
import { IMPACT, VoteImpacts } from './vote-impacts.js';
import { Suppose } from './what-if.js';

const CRUXES = graphql(
  `
    fragment Cruxes on BeliefVerdict {
      cruxes(first: 5) {
        ifFalse
        ifTrue
        statement {
          ...Named
        }
      }
    }
  `,
  [NAMED],
);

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

// Asked apart, since it scores the whole debate many times. A belief and an outcome share these fields, but no type.
const OUTLOOK = graphql(
  `
    query Outlook($id: ID!, $scenario: ScenarioInput!, $isSupposing: Boolean!) {
      belief(id: $id) {
        voteImpacts(first: 3) @skip(if: $isSupposing) {
          ...Impact
        }
        history(first: 200) {
          nodes {
            ...Change
          }
        }
        direct: reasons(first: 200) {
          totalCount
          nodes {
            id
            held
          }
        }
      }
      actual: belief(id: $id) @skip(if: $isSupposing) {
        verdict {
          ...Cruxes
        }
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
      supposed: belief(id: $id) @include(if: $isSupposing) {
        whatIf(scenario: $scenario) {
          verdict {
            ...Cruxes
          }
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
    }
  `,
  [CRUXES, BREAKPOINT, IMPACT, SCORE_CHANGE],
);

type Belief = NonNullable<ResultOf<typeof OUTLOOK>['belief']>;

const MOST_NAMED = 3;

function Cruxes({ cruxes }: ResultOf<typeof CRUXES>): ReactNode {
  if (cruxes?.length === 0) return <Muted>No single statement would move it by a point.</Muted>;
  return (
    <ul className="lines">
      {cruxes?.map(({ statement, ifFalse, ifTrue }) => (
        <li key={statement.id} className="line wraps">
          <ReasonLink to={statement} length={160} />
          <Suppose
            subject={statement.id}
            label={shortened(statement, 50)}
            names={{ false: `If false: ${whole(ifFalse)}`, true: `If true: ${whole(ifTrue)}` }}
          />
        </li>
      ))}
    </ul>
  );
}

interface BreakpointProps {
  move: 'rise' | 'fall';
  breakpoint: ResultOf<typeof BREAKPOINT> | null;
  direct: Belief['direct'];
}

function Breakpoint({ move, breakpoint, direct }: BreakpointProps): ReactNode {
  const { removedIds } = useDebate();
  if (!breakpoint) return null;
  const { score, verdict, remove } = breakpoint;
  const isLeft = ({ id, held }: Belief['direct']['nodes'][number]): boolean =>
    !held && !removedIds.has(id) && !remove.some((each) => each.id === id);
  // The service calls a belief contested once all its reasons are removed, though it then has no verdict.
  if (direct.totalCount === direct.nodes.length && !direct.nodes.some(isLeft)) return null;
  return (
    <div>
      It would {move} to {whole(score)}, {LEVELS[verdict].name}, without:
      <ul>
        {remove.slice(0, MOST_NAMED).map((reason) => (
          <li key={reason.id}>
            <ReasonLink to={reason} />
          </li>
        ))}
        {remove.length > MOST_NAMED && <li>and {remove.length - MOST_NAMED} more</li>}
      </ul>
    </div>
  );
}

/** What would change the result. */
export function Outlook({ id, gapMs }: { id: string; gapMs: number }): ReactNode {
  const [{ scenario, outcome }, may] = [useDebate(), useMay()];
  // A what-if that the service refuses leaves the real figures on the page, here as elsewhere.
  const variables = outcome
    ? { scenario: scenario.input, isSupposing: true }
    : { scenario: {}, isSupposing: false };
  const result = useLiveQuery(OUTLOOK, { id, ...variables }, { gapMs, keepsLast: true });
  const [belief, figures] = [result.data?.belief, result.data?.actual ?? result.data?.supposed?.whatIf];
  return (
    <Card title="What would change the result" isBusy={result.isStale}>
      <Loaded result={result}>
        {() =>
          belief &&
          figures && (
            <div className="halves tiles">
              <section aria-label="What it hangs on">
                <h3>What it hangs on</h3>
                <Muted>
                  The verdict’s score if one of these were settled. Even a true reason counts only as far as
                  people back it. Press one to see the debate that way.
                </Muted>
                <Cruxes {...figures.verdict} />
              </section>
              {belief.voteImpacts && (
                <section aria-label="Where a vote matters most">
                  <h3>Where {may.contribute ? 'your' : 'a'} vote matters most</h3>
                  <VoteImpacts impacts={belief.voteImpacts} />
                </section>
              )}
              <section className="stack" aria-label="How firm it is">
                <h3>How firm it is</h3>
                {figures.interval && (
                  <p>
                    With the backing that its reasons have so far, its score is likely to lie between{' '}
                    <b>{whole(figures.interval.low)}</b> and <b>{whole(figures.interval.high)}</b>. New
                    backers and new reasons can take it further.
                  </p>
                )}
                <Breakpoint move="rise" breakpoint={figures.up} direct={belief.direct} />
                <Breakpoint move="fall" breakpoint={figures.down} direct={belief.direct} />
              </section>
              {!outcome && (
                <section aria-label="History">
                  <h3>How it has moved</h3>
                  <HistoryPlot entries={belief.history.nodes} />
                </section>
              )}
            </div>
          )
        }
      </Loaded>
    </Card>
  );
}
