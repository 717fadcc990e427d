import type { ReactNode } from 'react';
import { Title } from '../parts/states.js';
import { SignInButton } from '../session/sign-in.js';
import { currentToken } from '../session/tokens.js';

/** The service does not tell a private space from one that is not there, so neither can this. */
export function NoEntry({ needsToken }: { needsToken: boolean }): ReactNode {
  return (
    <section className="card narrow stack">
      <Title>{needsToken ? 'Sign in to see this space' : 'This space is private, or does not exist'}</Title>
      <p>
        To get in, ask one of its admins for an invitation link, and open it in this browser. Check the
        address too.
      </p>
      {currentToken() === undefined && (
        <p className="row">
          Already a member? <SignInButton />
        </p>
      )}
    </section>
  );
}
