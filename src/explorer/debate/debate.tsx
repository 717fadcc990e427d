import { type ReactNode, useContext, useEffect, useMemo, useRef, useState } from 'react';
import { useSubscription } from 'urql';
import { useParameter } from '../addresses.js';
import { graphql, type ResultOf } from '../api/graphql.js';
import { SessionContext, useLiveQuery } from '../api/hooks.js';
import { Empty, Loaded, Title } from '../parts/states.js';
import { Verdict, VERDICT } from '../parts/verdict.js';
import { shortened } from '../parts/words.js';
import { BeliefScores } from '../scoring/belief-scores.js';
import { HowScored } from '../scoring/disclosure.js';
import { DebateContext, NO_SUPPOSITIONS, type Suppositions } from './context.js';
import { Firmness } from './firmness.js';
import { HistoryPlot, SCORE_CHANGE } from './history-plot.js';
import { DebateMap } from './map.js';
import { MAP_NODE } from './map-node.js';
import { STATEMENT, StatementPanel } from './statement.js';
import { WhatIf } from './what-if.js';
import { Cruxes, Shares, WHY } from './why.js';

// Any statement can be the top: one that a hold has cut off has no belief above it.
const TOP = graphql(
  `
    query Top($id: ID!) {
      statement(id: $id) {
        ...MapNode
        ... on Belief {
          verdict {
            ...Verdict
            summary
          }
          history(first: 200) {
            nodes {
              ...Change
            }
          }
        }
      }
    }
  `,
  [MAP_NODE, VERDICT, SCORE_CHANGE],
);

const CHANGED = graphql(`
  subscription Changed($id: ID!) {
    beliefChanged(id: $id) {
      id
    }
  }
`);

/** Each refresh asks again for all that is open, so a busy debate gets no more than one in this time. */
const REFRESH_PAUSE_MS = 2_000;

function Live({ id }: { id: string }): ReactNode {
  const { changed } = useContext(SessionContext);
  const [{ data: count, error }] = useSubscription(
    { query: CHANGED, variables: { id } },
    (before?: number) => (before ?? 0) + 1,
  );
  const told = useRef({ count: 0, at: 0 });
  useEffect(() => {
    if (!count || count === told.current.count) return undefined;
    const tell = (): void => {
      told.current = { count, at: Date.now() };
      changed();
    };
    const timer = setTimeout(tell, Math.max(0, told.current.at + REFRESH_PAUSE_MS - Date.now()));
    return () => clearTimeout(timer);
  }, [count, changed]);
  return error && <Empty>Others’ changes no longer arrive. Reload the page.</Empty>;
}

function Card({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="card" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

function DebateOf({ top }: { top: NonNullable<ResultOf<typeof TOP>['statement']> }): ReactNode {
  const chosenId = useParameter('statement')[0] || top.id;
  const chosen = useLiveQuery(STATEMENT, { id: chosenId, topId: top.id });
  const hasVerdict = top.__typename === 'Belief' && top.verdict.level !== null;
  const why = useLiveQuery(WHY, { id: top.id }, !hasVerdict);
  const [suppositions, setSuppositions] = useState(NO_SUPPOSITIONS);
  const cruxes = hasVerdict ? why.data?.belief?.verdict.cruxes : undefined;
  const way = chosen.data?.statement?.path;
  const state = useMemo(
    () => ({
      ...suppositions,
      beliefId: top.id,
      chosenId,
      wayIds: way?.map(({ id }) => id) ?? [],
      cruxIds: cruxes?.map(({ statement }) => statement.id) ?? [],
      suppose: (changes: Partial<Suppositions>) => setSuppositions({ ...suppositions, ...changes }),
    }),
    [suppositions, top.id, chosenId, way, cruxes],
  );
  return (
    <DebateContext.Provider value={state}>
      <Title>{shortened({ text: top.text }, 400)}</Title>
      {top.__typename === 'Belief' && (
        <section className="card lead" aria-label="Verdict">
          <div aria-live="polite">
            <Verdict {...top.verdict} />
            <Live id={top.id} />
          </div>
          <p>{top.verdict.summary}</p>
          <HowScored>
            <BeliefScores id={top.id} />
          </HowScored>
        </section>
      )}
      <div className="split debate">
        <DebateMap top={top} />
        <section className="card statement" aria-label="Statement">
          <Loaded result={chosen}>
            {({ statement }) =>
              statement ? (
                <StatementPanel key={statement.id} statement={statement} />
              ) : (
                <Empty>This statement is gone, or hidden.</Empty>
              )
            }
          </Loaded>
        </section>
        {hasVerdict && (
          <div className="columns explanations">
            <Card title="What each reason is worth">
              <Loaded result={why}>{(data) => <Shares {...data} />}</Loaded>
            </Card>
            <Card title="What it hangs on">
              <Loaded result={why}>{(data) => <Cruxes {...data} />}</Loaded>
            </Card>
            <Card title="How firm it is">
              <Firmness id={top.id} />
            </Card>
            <Card title="History">
              <HistoryPlot entries={top.history.nodes} />
            </Card>
          </div>
        )}
      </div>
      <WhatIf />
    </DebateContext.Provider>
  );
}

export function Debate(): ReactNode {
  const [id] = useParameter('id');
  return (
    <Loaded result={useLiveQuery(TOP, { id })}>
      {({ statement }) =>
        statement ? <DebateOf key={statement.id} top={statement} /> : <Title>There is no such debate</Title>
      }
    </Loaded>
  );
}
