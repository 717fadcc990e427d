import type { ReactNode } from 'react';
import { Title } from '../parts/states.js';

interface NoEntryProps {
  hasToken: boolean;
  /** The service wants a valid token before it says anything of the space. */
  needsToken: boolean;
}

/** The service does not tell a private space from one that is not there, so neither can this. */
export function NoEntry({ hasToken, needsToken }: NoEntryProps): ReactNode {
  const signInProblem = hasToken ? 'Your sign-in is no longer valid' : 'Sign in to see this space';
  return (
    <section className="card">
      <Title>{needsToken ? signInProblem : 'This space is private, or does not exist'}</Title>
      <p>To get in, ask one of its admins for an invitation link, and open it in this browser.</p>
      <p>
        {hasToken
          ? 'If you have another token that is a member’s, sign out, and sign in with that.'
          : 'If you are already a member, sign in with your token above.'}{' '}
        Check the address too.
      </p>
    </section>
  );
}
