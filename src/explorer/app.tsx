import { lazy, type ReactNode, Suspense, useCallback, useEffect, useMemo, useReducer, useRef } from 'react';
import { useQuery } from 'urql';
import { Route, Switch, useLocation } from 'wouter';
import { codeOf } from './api/errors.js';
import { graphql } from './api/graphql.js';
import { onServiceBack } from './api/presence.js';
import { Changes } from './changes/changes.js';
import { ChecklistPage } from './class/checklist.js';
import { Debate } from './debate/debate.js';
import { Home } from './home/home.js';
import { ImportPage } from './import/import-page.js';
import { Deleted } from './moderation/deleted.js';
import { Queue } from './moderation/queue.js';
import { Guarded, Loading, Problem } from './parts/states.js';
import { Question } from './questions/question.js';
import { Receipt } from './receipt.js';
import { Scan } from './scan.js';
import { type Session, SessionContext } from './session/session.js';
import { currentToken, forgetEndedToken } from './session/tokens.js';
import { Header } from './shell/header.js';
import { Notices } from './shell/notices.js';
import { Toasts } from './shell/toasts.js';
import { Invitation } from './spaces/invitation.js';
import { Members } from './spaces/members.js';
import { NoEntry } from './spaces/no-entry.js';

// These bring large libraries of their own.
const ClassGrid = lazy(async () => ({ default: (await import('./class/class-grid.js')).ClassGrid }));
const Pupil = lazy(async () => ({ default: (await import('./class/pupil.js')).Pupil }));
const Report = lazy(async () => ({ default: (await import('./questions/report.js')).Report }));

const VIEWER = graphql(`
  query Viewer($hasToken: Boolean!) {
    currentPerson {
      id
      name
    }
    currentRoles
    currentSpace {
      id
      name
      private
      members(first: 0) @include(if: $hasToken) {
        totalCount
      }
    }
  }
`);

const WIDE_VIEWS = ['/debate', '/question', '/class', '/trust', '/checklist'];

function Views(): ReactNode {
  return (
    <Suspense fallback={<Loading />}>
      <Switch>
        <Route path="/debate" component={Debate} />
        <Route path="/question" component={Question} />
        <Route path="/report" component={Report} />
        <Route path="/import" component={ImportPage} />
        <Route path="/class" component={ClassGrid} />
        <Route path="/trust" component={Pupil} />
        <Route path="/checklist" component={ChecklistPage} />
        <Route path="/members" component={Members} />
        <Route path="/held" component={Queue} />
        <Route path="/deleted" component={Deleted} />
        <Route path="/receipt" component={Receipt} />
        <Route path="/scan" component={Scan} />
        <Route path="/changes" component={Changes} />
        <Route component={Home} />
      </Switch>
    </Suspense>
  );
}

interface AppProps {
  invitationCode?: string;
  onInvitationDone: () => void;
}

export function App({ invitationCode, onInvitationDone }: AppProps): ReactNode {
  const hasToken = currentToken() !== undefined;
  const [{ data: fresh, error }, askForViewer] = useQuery({ query: VIEWER, variables: { hasToken } });
  // Only a refusal takes the page away. While the service is away it stays, with all that is typed in it.
  const isShutOut = ['UNAUTHENTICATED', 'NOT_FOUND'].includes(codeOf(error) ?? '');
  const last = useRef(fresh);
  const data = (last.current = isShutOut ? undefined : (fresh ?? last.current));
  const [changes, changed] = useReducer((count: number) => count + 1, 0);
  const accessChanged = useCallback(() => askForViewer(), [askForViewer]);
  const session = useMemo(
    (): Session => ({
      viewer: data?.currentPerson ?? undefined,
      roles: data?.currentRoles ?? [],
      space: data?.currentSpace,
      seesMembers: Boolean(data?.currentSpace.members),
      changes,
      changed,
      accessChanged,
    }),
    [data, changes, accessChanged],
  );
  // What changed while the service was away is never announced.
  useEffect(
    () =>
      onServiceBack(() => {
        accessChanged();
        changed();
      }),
    [accessChanged],
  );
  const isNobody = isShutOut || data?.currentPerson === null;
  useEffect(() => {
    if (isNobody) forgetEndedToken();
  }, [isNobody]);
  // An admin may have given them a role while they were in another window.
  useEffect(() => {
    addEventListener('focus', accessChanged);
    return () => removeEventListener('focus', accessChanged);
  }, [accessChanged]);
  const [here] = useLocation();

  function content(): ReactNode {
    if (!data && !error) return <Loading />;
    if (invitationCode) return <Invitation code={invitationCode} onDone={onInvitationDone} />;
    if (isShutOut) return <NoEntry needsToken={codeOf(error) === 'UNAUTHENTICATED'} />;
    if (!data) return <Problem error={error} />;
    return (
      <Guarded key={here}>
        <Views />
      </Guarded>
    );
  }

  const hasViews = data !== undefined && invitationCode === undefined;
  return (
    <SessionContext.Provider value={session}>
      <Header hasViews={hasViews} hasToken={hasToken} />
      <Notices />
      <main tabIndex={-1} className={hasViews && WIDE_VIEWS.includes(here) ? 'wide' : undefined}>
        {content()}
      </main>
      <Toasts />
    </SessionContext.Provider>
  );
}
