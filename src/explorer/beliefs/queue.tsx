import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { addressOf, useParameter } from '../addresses.js';
import { graphql } from '../api/graphql.js';
import { useLiveQuery } from '../api/hooks.js';
import { Hold } from '../debate/controls.js';
import { PLACED, StatementLink } from '../parts/statement-link.js';
import { Empty, Loaded, Title } from '../parts/states.js';

const QUEUE = graphql(
  `
    query Queue($after: String) {
      statements(held: true, after: $after) {
        pageInfo {
          hasNextPage
          endCursor
        }
        nodes {
          ...Placed
          held
          holdReason
        }
      }
    }
  `,
  [PLACED],
);

export function Queue(): ReactNode {
  const [after] = useParameter('after');
  return (
    <>
      <Title>Held statements</Title>
      <Loaded result={useLiveQuery(QUEUE, { after: after || null })}>
        {({ statements: { nodes, pageInfo } }) => (
          <>
            {nodes.length === 0 && <Empty>Nothing that you may see is held.</Empty>}
            <ul className="plain">
              {nodes.map((statement) => (
                <li key={statement.id} className="card">
                  <StatementLink {...statement} />
                  <Hold {...statement} />
                </li>
              ))}
            </ul>
            {pageInfo.hasNextPage && (
              <Link href={addressOf('/held', { after: pageInfo.endCursor ?? undefined })}>Next page</Link>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}
