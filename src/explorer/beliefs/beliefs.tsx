import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { addressOf, debateAddress, useParameter } from '../addresses.js';
import { graphql } from '../api/graphql.js';
import { useHasRole, useLiveQuery } from '../api/hooks.js';
import { Scores, VERDICT } from '../parts/figures.js';
import { Ask } from '../parts/forms.js';
import { PLACED, StatementLink } from '../parts/statement-link.js';
import { Empty, Loaded, Title } from '../parts/states.js';
import { inWords, shortened } from '../parts/words.js';
import { ImportBox } from './import-box.js';

const ORDERS = ['NEWEST', 'HIGHEST_SCORE', 'LOWEST_SCORE', 'MOST_CONTESTED'] as const;

const BELIEFS = graphql(
  `
    query Beliefs($orderBy: BeliefOrder!, $after: String) {
      beliefs(orderBy: $orderBy, after: $after) {
        pageInfo {
          hasNextPage
          endCursor
        }
        nodes {
          id
          text
          conclusion: interpretation {
            ...Verdict
          }
          byStrength: interpretation(basis: STRENGTH) {
            ...Verdict
          }
        }
      }
    }
  `,
  [VERDICT],
);

const SEARCH = graphql(
  `
    query Search($text: String!) {
      searchStatements(text: $text, first: 30) {
        statement {
          __typename
          ...Placed
          ... on Belief {
            conclusion: interpretation {
              ...Verdict
            }
            byStrength: interpretation(basis: STRENGTH) {
              ...Verdict
            }
          }
        }
      }
    }
  `,
  [PLACED, VERDICT],
);

function Hits({ text }: { text: string }): ReactNode {
  return (
    <Loaded result={useLiveQuery(SEARCH, { text })}>
      {({ searchStatements: hits }) =>
        hits?.length === 0 ? (
          <Empty>No statement has any of those words.</Empty>
        ) : (
          <ul className="plain">
            {hits?.map(({ statement }) => (
              <li key={statement.id} className="card">
                <StatementLink {...statement} />
                {statement.__typename === 'Belief' ? (
                  <Scores {...statement} />
                ) : (
                  <p className="muted">An argument</p>
                )}
              </li>
            ))}
          </ul>
        )
      }
    </Loaded>
  );
}

function BeliefList(): ReactNode {
  const [[order], [after]] = [useParameter('order'), useParameter('after')];
  const orderBy = ORDERS.find((each) => each === order) ?? 'NEWEST';
  const result = useLiveQuery(BELIEFS, { orderBy, after: after || null });
  return (
    <>
      <nav className="row card" aria-label="Order">
        {ORDERS.map((each) =>
          each === orderBy ? (
            <b key={each}>{inWords(each)}</b>
          ) : (
            <Link key={each} href={addressOf('/', { order: each })}>
              {inWords(each)}
            </Link>
          ),
        )}
      </nav>
      <Loaded result={result}>
        {({ beliefs: { nodes, pageInfo } }) => (
          <>
            {nodes.length === 0 && <Empty>There are no beliefs yet. An admin can import a debate.</Empty>}
            <ul className="plain">
              {nodes.map((belief) => (
                <li key={belief.id} className="card">
                  <Link href={debateAddress(belief.id)}>{shortened(belief, 300)}</Link>
                  <Scores {...belief} />
                </li>
              ))}
            </ul>
            {pageInfo.hasNextPage && (
              <Link href={addressOf('/', { order, after: pageInfo.endCursor ?? undefined })}>Next page</Link>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}

export function Beliefs(): ReactNode {
  const [search, setSearch] = useParameter('search');
  const mayImport = useHasRole();
  return (
    <>
      <Title>Beliefs</Title>
      <div className="card">
        <Ask label="Words" button="Search" value={search} onValue={setSearch} />
      </div>
      {mayImport && <ImportBox />}
      {search ? <Hits key={search} text={search} /> : <BeliefList />}
    </>
  );
}
