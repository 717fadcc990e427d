import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { debateAddress } from '../addresses.js';
import { graphql } from '../api/graphql.js';
import { useLiveQuery, useWrite } from '../api/hooks.js';
import { PAGE, Pager, useCursor } from '../parts/paging.js';
import { Loaded, Muted, Title } from '../parts/states.js';
import { dayOf, shortened } from '../parts/words.js';
import { attempt, tell } from '../shell/toasts.js';

const DELETED = graphql(
  `
    query Deleted($after: String) {
      deletedStatements(after: $after) {
        pageInfo {
          ...Page
        }
        nodes {
          id
          text
          deletedAt
        }
      }
    }
  `,
  [PAGE],
);

export const RESTORE = graphql(`
  mutation Restore($id: ID!) {
    restoreStatement(id: $id) {
      path {
        id
      }
    }
  }
`);

export function Deleted(): ReactNode {
  const [write, [, navigate]] = [useWrite(), useLocation()];
  const result = useLiveQuery(DELETED, { after: useCursor() });
  async function restore(id: string): Promise<void> {
    const [top] = (await write(RESTORE, { id })).restoreStatement.path;
    tell('It is restored.', { name: 'Open it', run: () => navigate(debateAddress(top?.id ?? id, id)) });
  }
  return (
    <>
      <Title>Recently deleted</Title>
      <p className="lede">For 30 days, a statement can come back with its replies, evidence and votes.</p>
      <Loaded result={result}>
        {({ deletedStatements: page }) =>
          page && (
            <>
              <ul className="card lines">
                {page.nodes.length === 0 && <li className="muted">There is nothing that you can restore.</li>}
                {page.nodes.map(({ id, text, deletedAt }) => (
                  <li key={id + deletedAt} className="line">
                    <div>
                      {shortened({ text }, 240)} <Muted>Deleted {dayOf(deletedAt)}</Muted>
                    </div>
                    <button onClick={() => attempt(() => restore(id))}>Restore</button>
                  </li>
                ))}
              </ul>
              <Pager {...page.pageInfo} />
            </>
          )
        }
      </Loaded>
    </>
  );
}
