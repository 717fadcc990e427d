import { type ReactNode, useContext, useEffect, useMemo, useRef, useState } from 'react';
import { useSubscription } from 'urql';
import { Link } from 'wouter';
import { debateAddress, useParameter } from '../addresses.js';
import { graphql, type ResultOf } from '../api/graphql.js';
import { SessionContext, useLiveQuery } from '../api/hooks.js';
import { Scores, VERDICT } from '../parts/figures.js';
import { Empty, Loaded, Title } from '../parts/states.js';
import { shortened, whole } from '../parts/words.js';
import { DebateContext, NO_SUPPOSITIONS, type Suppositions } from './context.js';
import { HistoryPlot, SCORE_CHANGE } from './history-plot.js';
import { DebateMap } from './map.js';
import { MAP_NODE } from './map-node.js';
import { STATEMENT, StatementPanel } from './statement.js';
import { WhatIf } from './what-if.js';

// Any statement can be the top: one that a hold has cut off has no belief above it.
const TOP = graphql(
  `
    query Top($id: ID!) {
      statement(id: $id) {
        ...MapNode
        ... on Belief {
          conclusion: interpretation {
            ...Verdict
          }
          byStrength: interpretation(basis: STRENGTH) {
            ...Verdict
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

// Asked apart, since it reads the whole debate.
const CRUXES = graphql(`
  query Cruxes($id: ID!) {
    belief(id: $id) {
      cruxes {
        ifFalse
        ifTrue
        statement {
          id
          text
          title
        }
      }
    }
  }
`);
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

function Cruxes({ belief }: ResultOf<typeof CRUXES>): ReactNode {
  const { beliefId } = useContext(DebateContext);
  if (belief?.cruxes?.length === 0) return <Empty>It has no reasons to hang on.</Empty>;
  return (
    <ul className="plain">
      {belief?.cruxes?.map(({ statement, ifFalse, ifTrue }) => (
        <li key={statement.id}>
          <Link href={debateAddress(beliefId, statement.id)}>{shortened(statement)}</Link>
          <div className="muted">
            strength {whole(ifFalse)} if false, {whole(ifTrue)} if true
          </div>
        </li>
      ))}
    </ul>
  );
}

function DebateOf({ top }: { top: NonNullable<ResultOf<typeof TOP>['statement']> }): ReactNode {
  const chosenId = useParameter('statement')[0] || top.id;
  const chosen = useLiveQuery(STATEMENT, { id: chosenId, topId: top.id });
  const cruxes = useLiveQuery(CRUXES, { id: top.id });
  const [suppositions, setSuppositions] = useState(NO_SUPPOSITIONS);
  const way = chosen.data?.statement?.path;
  const state = useMemo(
    () => ({
      ...suppositions,
      beliefId: top.id,
      chosenId,
      wayIds: way?.map(({ id }) => id) ?? [],
      cruxIds: cruxes.data?.belief?.cruxes?.map(({ statement }) => statement.id) ?? [],
      suppose: (changes: Partial<Suppositions>) => setSuppositions({ ...suppositions, ...changes }),
    }),
    [suppositions, top.id, chosenId, way, cruxes.data],
  );
  return (
    <DebateContext.Provider value={state}>
      <Title>{shortened({ text: top.text }, 400)}</Title>
      {top.__typename === 'Belief' && (
        <div aria-live="polite" className="standing">
          <Scores {...top} />
          <Live id={top.id} />
        </div>
      )}
      <div className="split">
        <div>
          <DebateMap top={top} />
          {top.__typename === 'Belief' && (
            <div className="columns">
              <section className="card">
                <h2>◆ Cruxes</h2>
                <Loaded result={cruxes}>{(data) => <Cruxes {...data} />}</Loaded>
              </section>
              <section className="card">
                <h2>History</h2>
                <HistoryPlot changes={top.history.nodes} />
              </section>
            </div>
          )}
        </div>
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
