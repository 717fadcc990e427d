import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { addressOf, debateAddress, useParameter } from '../addresses.js';
import { graphql } from '../api/graphql.js';
import { useHasRole, useLiveQuery } from '../api/hooks.js';
import { Ask } from '../parts/forms.js';
import { PLACED, StatementLink } from '../parts/statement-link.js';
import { Empty, Loaded, Title } from '../parts/states.js';
import { type Level, LEVELS, Verdict, VERDICT } from '../parts/verdict.js';
import { shortened } from '../parts/words.js';
import { ImportBox } from './import-box.js';

const ORDERS = [
  ['NEWEST', 'Newest'],
  ['HIGHEST_SCORE', 'Highest standing'],
  ['LOWEST_SCORE', 'Lowest standing'],
  ['MOST_CONTESTED', 'Most contested'],
] as const;
const FILTERS = Object.keys(LEVELS) as Level[];

const BELIEFS = graphql(
  `
    query Beliefs($orderBy: BeliefOrder!, $verdict: Verdict, $after: String) {
      beliefs(basis: STANDING, orderBy: $orderBy, verdict: $verdict, after: $after) {
        pageInfo {
          hasNextPage
          endCursor
        }
        nodes {
          id
          text
          verdict {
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
            verdict {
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
                  <Verdict {...statement.verdict} />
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
  const [[order], [filter], [after]] = [
    useParameter('order'),
    useParameter('verdict'),
    useParameter('after'),
  ];
  const [, navigate] = useLocation();
  const orderBy = ORDERS.find(([each]) => each === order)?.[0] ?? 'NEWEST';
  const verdict = FILTERS.find((each) => each === filter);
  const result = useLiveQuery(BELIEFS, { orderBy, verdict: verdict ?? null, after: after || null });
  return (
    <>
      <nav className="row card" aria-label="Order and filter">
        {ORDERS.map(([each, name]) =>
          each === orderBy ? (
            <b key={each}>{name}</b>
          ) : (
            <Link key={each} href={addressOf('/', { order: each, verdict })}>
              {name}
            </Link>
          ),
        )}
        <label className="filter">
          Verdict{' '}
          <select
            value={verdict ?? ''}
            onChange={({ target }) => navigate(addressOf('/', { order, verdict: target.value }))}
          >
            <option value="">Any</option>
            {FILTERS.map((each) => (
              <option key={each} value={each}>
                {LEVELS[each].name}
              </option>
            ))}
          </select>
        </label>
      </nav>
      <Loaded result={result}>
        {({ beliefs: { nodes, pageInfo } }) => (
          <>
            {nodes.length === 0 && (
              <Empty>
                {verdict
                  ? 'No belief has this verdict.'
                  : 'There are no beliefs yet. An admin can import a debate.'}
              </Empty>
            )}
            <ul className="plain">
              {nodes.map((belief) => (
                <li key={belief.id} className="card">
                  <Link href={debateAddress(belief.id)}>{shortened(belief, 300)}</Link>
                  <Verdict {...belief.verdict} />
                </li>
              ))}
            </ul>
            {pageInfo.hasNextPage && (
              <Link href={addressOf('/', { order, verdict, after: pageInfo.endCursor ?? undefined })}>
                Next page
              </Link>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}

export function Beliefs(): ReactNode {
  const [search, setSearch] = useParameter('search');
  const mayImport = useHasRole('verifier', 'contributor', 'moderator');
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
