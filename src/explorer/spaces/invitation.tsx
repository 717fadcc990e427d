import { type ReactNode, useState } from 'react';
import { type CombinedError, useMutation } from 'urql';
import { graphql } from '../api/graphql.js';
import { codeOf, messageOf } from '../api/hooks.js';
import { keepToken } from '../api/token.js';
import { onFields } from '../parts/forms.js';
import { Title } from '../parts/states.js';
import { SPACE_ID } from './here.js';

const ACCEPT = graphql(`
  mutation Accept($code: String!, $name: String) {
    acceptInvitation(code: $code, name: $name) {
      spaceId
      token
    }
  }
`);

function refusalOf(error: CombinedError, hasToken: boolean): string {
  if (codeOf(error) === 'BAD_USER_INPUT') return 'That name cannot be used. Try a shorter one.';
  if (codeOf(error) !== 'UNAUTHENTICATED') return messageOf(error);
  return hasToken
    ? 'Your sign-in is no longer valid. Sign out, and then try again.'
    : 'Sign in first, with the token that your organisation gives you, and then join.';
}

interface InvitationProps {
  code: string;
  /** Known only if the visitor may already read the space. */
  spaceName?: string;
  hasToken: boolean;
  isSignedIn: boolean;
  /** Goes on to the space, with the new token if joining gave one. */
  onDone: (token?: string) => void;
}

/** Even someone who is signed in must press the button: joining tells the space's members who they are. */
export function Invitation({ code, spaceName, hasToken, isSignedIn, onDone }: InvitationProps): ReactNode {
  const [{ error, fetching }, accept] = useMutation(ACCEPT);
  const [lacksName, setLacksName] = useState(false);

  async function join(name: string): Promise<void> {
    const isBlank = !isSignedIn && name === '';
    setLacksName(isBlank);
    if (isBlank) return;
    // A private space's own address answers only its members.
    const { data } = await accept({ code, name: name || null }, { url: '/graphql' });
    if (!data) return;
    const { spaceId, token } = data.acceptInvitation;
    if (token) keepToken(token);
    if (spaceId === SPACE_ID) onDone(token ?? undefined);
    else location.replace(`/spaces/${spaceId}/`);
  }

  if (codeOf(error) === 'NOT_FOUND')
    return (
      <section className="card">
        <Title>This invitation does not work</Title>
        <p role="alert">
          It has expired, been used up or been withdrawn, or the link is incomplete. Ask whoever invited you
          for a new one.
        </p>
        <button onClick={() => onDone()}>Go on without it</button>
      </section>
    );
  const problem = lacksName ? 'Write your name first.' : error && refusalOf(error, hasToken);
  return (
    <form className="card" onSubmit={onFields((field) => join(field('name').trim()))}>
      <Title>{`You are invited to “${spaceName ?? SPACE_ID}”`}</Title>
      {isSignedIn ? (
        <p>You are signed in. The other members will see that you have joined.</p>
      ) : (
        <>
          <p>Others will see your name beside what you write. This browser will keep you signed in.</p>
          <label className="row">
            Your name <input name="name" autoComplete="name" onInput={() => setLacksName(false)} />
          </label>
        </>
      )}
      {problem && (
        <p role="alert" className="problem">
          {problem}
        </p>
      )}
      <button disabled={fetching}>Join</button>
    </form>
  );
}
