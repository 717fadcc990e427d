import { type ReactNode, useEffect, useMemo, useReducer } from 'react';
import { useQuery } from 'urql';
import { Link, Route, Switch, useLocation } from 'wouter';
import { RECONNECTED } from './api/client.js';
import { graphql } from './api/graphql.js';
import { codeOf, SessionContext } from './api/hooks.js';
import { confinementOf, signOut, switchToken } from './api/token.js';
import { Beliefs } from './beliefs/beliefs.js';
import { Queue } from './beliefs/queue.js';
import { Debate } from './debate/debate.js';
import { Ask } from './parts/forms.js';
import { Guarded, Loading } from './parts/states.js';
import { Receipt } from './receipt.js';
import { Scan } from './scan.js';
import { SPACE_API, SPACE_PATH } from './spaces/here.js';
import { Invitation } from './spaces/invitation.js';
import { NoEntry } from './spaces/no-entry.js';
import { Trust } from './trust/trust.js';

const VIEWER = graphql(`
  query Viewer {
    currentPerson {
      id
      name
    }
    currentRoles
  }
`);

const SPACE = graphql(`
  query Space {
    currentSpace {
      name
    }
  }
`);

const VIEWS = { '/': 'Beliefs', '/trust': 'Trust', '/receipt': 'Receipt', '/scan': 'Scan', '/held': 'Held' };

interface AppProps {
  token?: string;
  invitationCode?: string;
  onInvitationDone: (token?: string) => void;
}

export function App({ token, invitationCode, onInvitationDone }: AppProps): ReactNode {
  const hasToken = token !== undefined;
  const [{ data, fetching }] = useQuery({ query: VIEWER, pause: !hasToken });
  const [space] = useQuery({ query: SPACE, pause: !SPACE_PATH });
  const [changes, changed] = useReducer((count: number) => count + 1, 0);
  const session = useMemo(() => ({ roles: data?.currentRoles ?? [], changes, changed }), [data, changes]);
  // What changed while the socket was down is never announced.
  useEffect(() => {
    addEventListener(RECONNECTED, changed);
    return () => removeEventListener(RECONNECTED, changed);
  }, []);
  const [here] = useLocation();
  const viewer = data?.currentPerson;
  const spaceName = space.data?.currentSpace.name;
  const needsToken = codeOf(space.error) === 'UNAUTHENTICATED';
  const isShutOut = needsToken || codeOf(space.error) === 'NOT_FOUND';
  const hasViews = invitationCode === undefined && !isShutOut;

  function content(): ReactNode {
    if (space.fetching || (invitationCode && fetching)) return <Loading />;
    if (invitationCode) {
      // A confined token ends with its membership. An ordinary one holds even where its owner may not yet read.
      const isSignedIn = hasToken && (confinementOf(token) === undefined || Boolean(viewer));
      return (
        <Invitation
          code={invitationCode}
          spaceName={spaceName}
          hasToken={hasToken}
          isSignedIn={isSignedIn}
          onDone={onInvitationDone}
        />
      );
    }
    if (isShutOut) return <NoEntry hasToken={hasToken} needsToken={needsToken} />;
    return (
      <Guarded key={here}>
        <Switch>
          <Route path="/debate" component={Debate} />
          <Route path="/trust">
            <Trust viewerId={viewer?.id} />
          </Route>
          <Route path="/receipt" component={Receipt} />
          <Route path="/scan" component={Scan} />
          <Route path="/held" component={Queue} />
          <Route component={Beliefs} />
        </Switch>
      </Guarded>
    );
  }

  return (
    <SessionContext.Provider value={session}>
      <header>
        <b>Reasongraph</b>
        {spaceName && <span className="space">{spaceName}</span>}
        {hasViews && (
          <nav className="row" aria-label="Views">
            {Object.entries(VIEWS).map(([path, name]) => (
              <Link key={path} href={path} aria-current={path === here ? 'page' : undefined}>
                {name}
              </Link>
            ))}
            <a href={SPACE_API}>API</a>
          </nav>
        )}
        {hasToken ? (
          <span>
            {viewer?.name ?? viewer?.id} <button onClick={signOut}>Sign out</button>
          </span>
        ) : (
          <Ask label="Token" button="Sign in" value="" onValue={switchToken} />
        )}
      </header>
      <main className={here === '/debate' || here === '/trust' ? 'wide' : undefined}>{content()}</main>
    </SessionContext.Provider>
  );
}
