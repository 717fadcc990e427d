import type { ReactNode } from 'react';
import { graphql } from '../api/graphql.js';
import { useLiveQuery } from '../api/hooks.js';
import { PLACED, StatementLink, Whereabouts } from '../parts/statement-link.js';
import { Card, Loaded, Muted } from '../parts/states.js';
import { BeliefRow, LISTED } from './belief-row.js';

const MOST_HITS = 30;

const SEARCH = graphql(
  `
    query Search($text: String!, $first: Int!) {
      searchStatements(text: $text, first: $first) {
        statement {
          __typename
          ...Placed
          ...Listed
        }
      }
    }
  `,
  [PLACED, LISTED],
);

export function Hits({ text }: { text: string }): ReactNode {
  const result = useLiveQuery(SEARCH, { text, first: MOST_HITS + 1 });
  const hits = result.data?.searchStatements;
  return (
    <Loaded result={result}>
      {() =>
        hits && (
          <Card title="What was found">
            {hits.length === 0 && <Muted>No statement has any of those words.</Muted>}
            <ul className="lines">
              {hits.slice(0, MOST_HITS).map(({ statement }) =>
                statement.__typename === 'Belief' ? (
                  <BeliefRow key={statement.id} belief={statement} />
                ) : (
                  <li key={statement.id}>
                    <StatementLink {...statement} />
                    <p className="facts">
                      <Whereabouts {...statement} />
                    </p>
                  </li>
                ),
              )}
            </ul>
            {hits.length > MOST_HITS && (
              <Muted>These are the best {MOST_HITS}. Add a word to narrow them down.</Muted>
            )}
          </Card>
        )
      }
    </Loaded>
  );
}
