import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useLiveQuery, useWrite } from '../api/hooks.js';
import { PAGE } from '../parts/paging.js';
import { Loaded, Muted } from '../parts/states.js';
import { useSteadyOrder } from '../parts/steady-order.js';
import { counted, shortened, SIDES, type Stance } from '../parts/words.js';
import { useMay } from '../session/session.js';
import { attempt } from '../shell/toasts.js';
import { LINK } from '../editing/linking.js';
import { AGENCY, AgentMark } from './agent-mark.js';
import { Composer, type Target } from './composer.js';
import { useDebate } from './context.js';
import { LinkTags } from './link-marks.js';
import { Standing } from './standing.js';
import { MY_VOTE, TALLY, Votes } from './votes.js';

export const SIDE = graphql(
  `
    fragment Side on ReasonConnection {
      totalCount
      pageInfo {
        ...Page
      }
      edges {
        stance
        premise
        unconfirmed
        node {
          __typename
          id
          text
          title
          standing
          held
          circular
          replies: reasons(first: 0) {
            totalCount
          }
          ... on Argument {
            ...Tally
            ...Agency
            lifecycle
            sources: evidence(first: 0) {
              totalCount
            }
          }
        }
      }
    }
  `,
  [PAGE, TALLY, AGENCY],
);

export const MY_VOTES = graphql(
  `
    fragment MyVotes on ReasonConnection {
      nodes {
        __typename
        id
        ...MyVote
      }
    }
  `,
  [MY_VOTE],
);

const MORE = graphql(
  `
    query MoreReasons($id: ID!, $stance: Stance!, $after: String) {
      statement(id: $id) {
        reasons(stance: $stance, first: 200, after: $after, orderBy: STANDING) {
          ...Side
          ...MyVotes
        }
      }
    }
  `,
  [SIDE, MY_VOTES],
);

type Page = ResultOf<typeof SIDE> & ResultOf<typeof MY_VOTES>;
type Edge = Page['edges'][number];

/** Only the statuses that bear on a standing. The others belong to ReasonRank, and would read as a second verdict. */
const STATUS_TAGS: Record<string, string | undefined> = {
  OUTDATED: 'out of date',
  CONDITIONAL: 'has conditions',
};

interface CardProps {
  edge: Edge;
  toId: string;
  myVote: ResultOf<typeof MY_VOTE>['votes']['mine'];
}

function ReasonCard({ edge, toId, myVote }: CardProps): ReactNode {
  const [{ addressOf, removedIds }, may, write] = [useDebate(), useMay(), useWrite()];
  const { node, stance, premise, unconfirmed } = edge;
  const argument = node.__typename === 'Argument' ? node : undefined;
  const tags = [
    argument && STATUS_TAGS[argument.lifecycle],
    node.held && 'held',
    node.circular && 'circular',
  ];
  const [replies, sources] = [node.replies.totalCount, argument?.sources.totalCount ?? 0];
  return (
    <li className={removedIds.has(node.id) ? 'reason removed' : 'reason'}>
      <Link href={addressOf(node.id)} dir="auto">
        {node.title && node.title !== node.text && <b>{shortened(node, 120)} </b>}
        {shortened({ text: node.text }, 260)}
      </Link>
      <div className="row spread">
        <span className="facts">
          <Standing of={node} />
          {replies > 0 && <span>{counted(replies, 'reply', 'replies')}</span>}
          {sources > 0 && <span>{counted(sources, 'source')}</span>}
          {argument && <AgentMark {...argument} />}
          <LinkTags premise={premise} unconfirmed={unconfirmed} />
          {tags.map(
            (tag) =>
              tag && (
                <span key={tag} className="tag">
                  {tag}
                </span>
              ),
          )}
          {unconfirmed && may.moderate && (
            <button
              className="link"
              onClick={() => attempt(() => write(LINK, { fromId: node.id, toId, stance }))}
            >
              Confirm link
            </button>
          )}
        </span>
        {argument && <Votes {...argument} votes={{ ...argument.votes, mine: myVote }} />}
      </div>
    </li>
  );
}

interface PagesProps {
  toId: string;
  stance: Stance;
  /** How many the pages before have. */
  before: number;
}

/** One page of reasons, and on request the next. */
function Reasons({ page, ...props }: PagesProps & { page: Page }): ReactNode {
  const [goesOn, setGoesOn] = useState(false);
  const before = props.before + page.edges.length;
  const myVotes = new Map(page.nodes.map((node) => [node.id, 'votes' in node ? node.votes.mine : null]));
  return (
    <>
      {useSteadyOrder(page.edges, ({ node }) => node.id, 'first').map((edge) => (
        <ReasonCard
          key={edge.node.id}
          edge={edge}
          toId={props.toId}
          myVote={myVotes.get(edge.node.id) ?? null}
        />
      ))}
      {page.pageInfo.hasNextPage &&
        (goesOn ? (
          <LaterReasons {...props} before={before} after={page.pageInfo.endCursor} />
        ) : (
          <li>
            <button onClick={() => setGoesOn(true)}>
              Show more ({(page.totalCount - before).toLocaleString('en')})
            </button>
          </li>
        ))}
    </>
  );
}

function LaterReasons({ after, ...props }: PagesProps & { after: string | null }): ReactNode {
  const result = useLiveQuery(MORE, { id: props.toId, stance: props.stance, after }, { keepsLast: true });
  const page = result.data?.statement?.reasons;
  if (page) return <Reasons {...props} page={page} />;
  return (
    <li>
      <Loaded result={result}>{() => null}</Loaded>
    </li>
  );
}

export function Side({ target, stance, first }: { target: Target; stance: Stance; first: Page }): ReactNode {
  const [name, may] = [stance === 'SUPPORTS' ? 'Pros' : 'Cons', useMay()];
  return (
    <section className={`side ${stance}`} aria-label={name}>
      <h2 tabIndex={-1} className="toned">
        {name} <span className="count">{first.totalCount.toLocaleString('en')}</span>
      </h2>
      {may.contribute && <Composer target={target} stance={stance} />}
      {first.totalCount === 0 && <Muted>No {SIDES[stance]}s yet.</Muted>}
      <ul className="stack">
        <Reasons page={first} toId={target.id} stance={stance} before={0} />
      </ul>
    </section>
  );
}
