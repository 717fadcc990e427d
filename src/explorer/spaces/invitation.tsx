import { type ReactNode, useEffect } from 'react';
import { useLocation } from 'wouter';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useLiveQuery, useWrite } from '../api/hooks.js';
import { Form, TextField } from '../parts/forms.js';
import { Loaded, Title } from '../parts/states.js';
import { useSession } from '../session/session.js';
import { SignInButton } from '../session/sign-in.js';
import { hasSignOn } from '../session/sign-on.js';
import { currentToken, keepToken } from '../session/tokens.js';
import { SPACE_ID, spaceAddress } from './here.js';
import { rolesInWords } from './roles.js';

const OFFER = graphql(`
  query Offer($code: String!) {
    spaceInvitationOffer(code: $code) {
      spaceName
      roles
      personName
    }
  }
`);

const ACCEPT = graphql(`
  mutation Accept($code: String!, $name: String) {
    acceptInvitation(code: $code, name: $name) {
      spaceId
      token
    }
  }
`);

/** A private space's own address answers only its members. */
const OUTSIDE = { url: '/graphql' };

type Offer = NonNullable<ResultOf<typeof OFFER>['spaceInvitationOffer']>;

interface Props {
  code: string;
  onDone: () => void;
}

/** Even someone who is signed in must press the button: joining tells the space's members who they are. */
function Joining({
  code,
  offer: { spaceName, roles, personName },
  onDone,
}: Props & { offer: Offer }): ReactNode {
  const [write, [, navigate]] = [useWrite(), useLocation()];
  const isSignedIn = currentToken() !== undefined;
  const needsName = !isSignedIn && personName === null;

  async function join(name: string): Promise<string | undefined> {
    if (needsName && name === '') return 'Write your name first.';
    const { spaceId, token } = (await write(ACCEPT, { code, name: name || null }, OUTSIDE)).acceptInvitation;
    onDone();
    if (token) keepToken(token);
    if (spaceId !== SPACE_ID) location.replace(spaceAddress(spaceId));
    // A link in someone's name that gives no role is a pupil's, who has come for their results.
    else if (personName !== null && roles.length === 0) navigate('/trust', { replace: true });
    return undefined;
  }

  const title = <Title>{`You are invited to “${spaceName}”`}</Title>;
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
  const buttons = (
    <>
      <button className="primary">{personName === null ? 'Join' : `Sign in as ${personName}`}</button>
      {isSignedIn && (
        <button type="button" onClick={onDone}>
          Not now
        </button>
      )}
    </>
  );
  return (
    <Form className="card narrow" onSubmit={(field) => join(field('name'))} buttons={buttons}>
      {title}
      {personName === null ? (
        <p>
          Your role: {rolesInWords(roles)}.{' '}
          {isSignedIn && 'You are signed in, and the other members will see that you have joined.'}
        </p>
      ) : (
        <p className={isSignedIn ? 'warning' : undefined}>
          This link is for {personName}, and works once.{' '}
          {isSignedIn
            ? 'This browser is signed in already, and would be signed in as them instead.'
            : 'This browser will keep you signed in.'}
        </p>
      )}
      {needsName && (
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

function Spent({ onDone }: Pick<Props, 'onDone'>): ReactNode {
  // The link by which someone joined is often the only address that they have.
  const { seesMembers: isMember } = useSession();
  useEffect(() => {
    if (isMember) onDone();
  }, [isMember, onDone]);
  return (
    <section className="card narrow stack">
      <Title>This invitation does not work</Title>
      <p role="alert">
        It has expired, been used up or been withdrawn, or the link is incomplete. Ask whoever invited you for
        a new one.
      </p>
      <p>
        <button onClick={onDone}>Go on without it</button>
      </p>
    </section>
  );
}

export function Invitation({ code, onDone }: Props): ReactNode {
  return (
    <Loaded result={useLiveQuery(OFFER, { code }, { context: OUTSIDE })}>
      {({ spaceInvitationOffer: offer }) =>
        offer ? <Joining {...{ code, offer, onDone }} /> : <Spent onDone={onDone} />
      }
    </Loaded>
  );
}
