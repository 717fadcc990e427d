import { ThumbsDown, ThumbsUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useWrite } from '../api/hooks.js';
import { useMay, useSession } from '../session/session.js';
import { attempt } from '../shell/toasts.js';

/** The same for everyone. */
export const TALLY = graphql(`
  fragment Tally on Argument {
    id
    author {
      id
      name
    }
    votes {
      up
      down
    }
  }
`);

export const MY_VOTE = graphql(`
  fragment MyVote on Argument {
    id
    votes {
      mine
    }
  }
`);

export const VOTES = graphql(
  `
    fragment Votes on Argument {
      ...Tally
      ...MyVote
    }
  `,
  [TALLY, MY_VOTE],
);

const VOTE = graphql(`
  mutation Vote($id: ID!, $direction: VoteDirection) {
    voteOnArgument(id: $id, direction: $direction) {
      id
    }
  }
`);

/** A contributor votes on, rates and reviews only what others wrote. */
export function useMayJudge(author: { id: string } | null): boolean {
  const [may, { viewer }] = [useMay(), useSession()];
  return may.moderate || (may.contribute && author?.id !== viewer?.id);
}

const DIRECTIONS = [
  { direction: 'UP', Icon: ThumbsUp, name: 'Vote up', side: 'up' },
  { direction: 'DOWN', Icon: ThumbsDown, name: 'Vote down', side: 'down' },
] as const;

export function Votes({
  id,
  author,
  votes,
  onVote,
}: ResultOf<typeof VOTES> & { onVote?: () => void }): ReactNode {
  const [write, mayVote] = [useWrite(), useMayJudge(author)];
  if (!mayVote)
    return (
      <span className="tally" role="img" aria-label={`${votes.up} votes up, ${votes.down} down`}>
        <ThumbsUp /> {votes.up} <ThumbsDown /> {votes.down}
      </span>
    );
  return (
    <span className="segments">
      {DIRECTIONS.map(({ direction, Icon, name, side }) => (
        <button
          key={direction}
          aria-label={`${name}, ${votes[side]}`}
          title={direction === 'UP' ? 'A good argument' : 'A poor argument'}
          aria-pressed={votes.mine === direction}
          onClick={() => {
            onVote?.();
            attempt(() => write(VOTE, { id, direction: votes.mine === direction ? null : direction }));
          }}
        >
          <Icon aria-hidden /> {votes[side]}
        </button>
      ))}
    </span>
  );
}
