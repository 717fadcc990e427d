import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { addressOf, useParameter } from '../addresses.js';
import { graphql } from '../api/graphql.js';
import { useLiveQuery, usePolling } from '../api/hooks.js';
import { AGENCY, AgentMark } from '../debate/agent-mark.js';
import { PAGE, Pager, useCursor } from '../parts/paging.js';
import { PLACED, StatementLink, Whereabouts } from '../parts/statement-link.js';
import { Loaded, Title } from '../parts/states.js';
import { counted, dayOf, nameOf } from '../parts/words.js';
import { useMay } from '../session/session.js';
import { ReleaseButton } from './hold.js';

const QUEUE = graphql(
  `
    query Queue($after: String, $along: Boolean!) {
      statements(held: true, heldAlong: $along, after: $after) {
        pageInfo {
          ...Page
        }
        nodes {
          __typename
          ...Placed
          ...Agency
          holdReason
          createdAt
          author {
            id
            name
          }
        }
      }
      along: statements(held: true, heldAlong: true, first: 0) {
        totalCount
      }
    }
  `,
  [PLACED, PAGE, AGENCY],
);

const POLL_MS = 3_000;

export function Queue(): ReactNode {
  const [isAlong, may] = [useParameter('along') !== '', useMay()];
  const result = useLiveQuery(QUEUE, { after: useCursor(), along: isAlong });
  usePolling(POLL_MS);
  return (
    <>
      <Title>Held statements</Title>
      <p className="lede">
        {may.moderate
          ? 'These count in no score, and only their authors and moderators see them.'
          : 'What a moderator has held of yours is listed here.'}
      </p>
      <Loaded result={result}>
        {({ statements: { nodes, pageInfo }, along }) => (
          <>
            <ul className="card lines">
              {nodes.length === 0 && <li className="muted">Nothing that you may see is held.</li>}
              {nodes.map((statement) => (
                <li key={statement.id} className="line">
                  <div>
                    <StatementLink {...statement} />
                    <p className="facts">
                      {statement.__typename === 'Belief' ? (
                        <span>A debate</span>
                      ) : (
                        <Whereabouts {...statement} />
                      )}
                      <span>{statement.author ? `by ${nameOf(statement.author)}` : 'no known author'}</span>
                      <span>{dayOf(statement.createdAt)}</span>
                      {statement.__typename === 'Argument' && <AgentMark {...statement} />}
                    </p>
                    {statement.holdReason && <p>Why: {statement.holdReason}</p>}
                  </div>
                  {!isAlong && <ReleaseButton id={statement.id} />}
                </li>
              ))}
            </ul>
            <Pager {...pageInfo} />
            {!isAlong && along.totalCount > 0 && (
              <p>
                <Link href={addressOf('/held', { along: 'yes' })}>
                  {counted(along.totalCount, 'more is', 'more are')} held
                </Link>{' '}
                along with what they reply to, and will be released with it.
              </p>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}
