import type { ReactNode } from 'react';
import { useState } from 'react';
import { CombinedError } from 'urql';
import { codeOf } from '../api/errors.js';
import { graphql } from '../api/graphql.js';
import { useWrite } from '../api/hooks.js';
import { Form, TextField } from '../parts/forms.js';
import { Title } from '../parts/states.js';
import { useSession } from '../session/session.js';
import { SignInButton } from '../session/sign-in.js';
import { hasSignOn } from '../session/sign-on.js';
import { currentToken, keepToken } from '../session/tokens.js';
import { SPACE_ID } from './here.js';

const ACCEPT = graphql(`
  mutation Accept($code: String!, $name: String) {
    acceptInvitation(code: $code, name: $name) {
      spaceId
      token
    }
  }
`);

/** Even someone who is signed in must press the button: joining tells the space's members who they are. */
export function Invitation({ code, onDone }: { code: string; onDone: () => void }): ReactNode {
  const [write, { space }] = [useWrite(), useSession()];
  const [isDead, setDead] = useState(false);
  const isSignedIn = currentToken() !== undefined;

  async function join(name: string): Promise<string | undefined> {
    if (!isSignedIn && name === '') return 'Write your name first.';
    try {
      // A private space's own address answers only its members.
      const { acceptInvitation: admission } = await write(
        ACCEPT,
        { code, name: name || null },
        { url: '/graphql' },
      );
      onDone();
      if (admission.token) keepToken(admission.token);
      if (admission.spaceId !== SPACE_ID) location.replace(`/spaces/${admission.spaceId}/`);
    } catch (error) {
      if (!(error instanceof CombinedError) || codeOf(error) !== 'NOT_FOUND') throw error;
      setDead(true);
    }
    return undefined;
  }

  if (isDead)
    return (
      <section className="card narrow stack">
        <Title>This invitation does not work</Title>
        <p role="alert">
          It has expired, been used up or been withdrawn, or the link is incomplete. Ask whoever invited you
          for a new one.
        </p>
        <p>
          <button onClick={onDone}>Go on without it</button>
        </p>
      </section>
    );
  const title = <Title>{`You are invited to “${space?.name ?? SPACE_ID}”`}</Title>;
  if (!isSignedIn && hasSignOn())
    return (
      <section className="card narrow stack">
        {title}
        <p>Sign in with your organisation’s account. You will come back here to join.</p>
        <p>
          <SignInButton />
        </p>
      </section>
    );
  return (
    <Form
      className="card narrow"
      onSubmit={(field) => join(field('name'))}
      buttons={<button className="primary">Join</button>}
    >
      {title}
      {isSignedIn ? (
        <p>You are signed in. The other members will see that you have joined.</p>
      ) : (
        <TextField
          name="name"
          label="Your name"
          hint="Others will see it beside what you write. This browser will keep you signed in."
          autoComplete="name"
          autoFocus
        />
      )}
    </Form>
  );
}
