import { type ReactNode, useEffect, useMemo, useReducer } from 'react';
import { useQuery } from 'urql';
import { Link, Route, Switch, useLocation } from 'wouter';
import { RECONNECTED } from './api/client.js';
import { graphql } from './api/graphql.js';
import { SessionContext } from './api/hooks.js';
import { switchToken } from './api/token.js';
import { Beliefs } from './beliefs/beliefs.js';
import { Queue } from './beliefs/queue.js';
import { Debate } from './debate/debate.js';
import { Ask } from './parts/forms.js';
import { Guarded } from './parts/states.js';
import { Receipt } from './receipt.js';
import { Scan } from './scan.js';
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

const VIEWS = { '/': 'Beliefs', '/trust': 'Trust', '/receipt': 'Receipt', '/scan': 'Scan', '/held': 'Held' };

export function App({ hasToken }: { hasToken: boolean }): ReactNode {
  const [{ data }] = useQuery({ query: VIEWER, pause: !hasToken });
  const [changes, changed] = useReducer((count: number) => count + 1, 0);
  const session = useMemo(() => ({ roles: data?.currentRoles ?? [], changes, changed }), [data, changes]);
  // What changed while the socket was down is never announced.
  useEffect(() => {
    addEventListener(RECONNECTED, changed);
    return () => removeEventListener(RECONNECTED, changed);
  }, []);
  const [here] = useLocation();
  const viewer = data?.currentPerson;
  return (
    <SessionContext.Provider value={session}>
      <header>
        <b>Reasongraph</b>
        <nav className="row" aria-label="Views">
          {Object.entries(VIEWS).map(([path, name]) => (
            <Link key={path} href={path} aria-current={path === here ? 'page' : undefined}>
              {name}
            </Link>
          ))}
          <a href="/graphql">API</a>
        </nav>
        {hasToken ? (
          <span>
            {viewer?.name ?? viewer?.id} <button onClick={() => switchToken()}>Sign out</button>
          </span>
        ) : (
          <Ask label="Token" button="Sign in" value="" onValue={switchToken} />
        )}
      </header>
      <main className={here === '/debate' || here === '/trust' ? 'wide' : undefined}>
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
      </main>
    </SessionContext.Provider>
  );
}
