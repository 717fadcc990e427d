import { ChevronDown, Scale } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Link, useLocation } from 'wouter';
import { changesAddress } from '../addresses.js';
import { ActionMenu } from '../parts/menu.js';
import { nameOf } from '../parts/words.js';
import { useMay, useSession } from '../session/session.js';
import { PasteDialog, SignInButton, signOut, SignOutDialog } from '../session/sign-in.js';
import { isConfinedHere } from '../session/tokens.js';
import { SPACE_API } from '../spaces/here.js';
import { SpaceMenu } from '../spaces/space-menu.js';

const DEBATE_VIEWS = ['/debate', '/question', '/report'];

function Navigation(): ReactNode {
  const [[here, navigate], may, { viewer, seesMembers }] = [useLocation(), useMay(), useSession()];
  const views = [
    { path: '/', name: 'Debates', also: DEBATE_VIEWS },
    may.teach
      ? { path: '/class', name: 'Class', also: ['/trust', '/checklist'] }
      : { path: '/trust', name: 'Learning', also: ['/checklist'] },
    (seesMembers || may.administer) && { path: '/members', name: 'Members' },
    may.moderate && { path: '/held', name: 'Held' },
  ].filter((view) => view !== false);
  const leadingTo = (name: string, path: string): { name: string; run: () => void } => ({
    name,
    run: () => navigate(path),
  });
  return (
    <nav aria-label="Views">
      {views.map(({ path, name, also }) => (
        <Link
          key={path}
          href={path}
          aria-current={path === here ? 'page' : also?.includes(here) || undefined}
        >
          {name}
        </Link>
      ))}
      <ActionMenu
        label="More views"
        actions={[
          leadingTo('Changes', changesAddress()),
          may.contribute && leadingTo('Recently deleted', '/deleted'),
          viewer && !may.moderate && may.contribute && leadingTo('Your held statements', '/held'),
          leadingTo('Scan a text', '/scan'),
          leadingTo('Check a receipt', '/receipt'),
          { name: 'API', run: () => location.assign(SPACE_API) },
        ]}
      >
        More <ChevronDown aria-hidden />
      </ActionMenu>
    </nav>
  );
}

function Account(): ReactNode {
  const { viewer } = useSession();
  const name = viewer ? nameOf(viewer) : 'Signed in';
  return (
    <ActionMenu
      label={`${name}: your account`}
      className="quiet named"
      actions={[
        { name: 'Use another link or token…', dialog: (props) => <PasteDialog {...props} /> },
        isConfinedHere()
          ? { name: 'Sign out', dialog: (props) => <SignOutDialog {...props} /> }
          : { name: 'Sign out', run: signOut },
      ]}
    >
      <span>{name}</span> <ChevronDown aria-hidden />
    </ActionMenu>
  );
}

export function Header({ hasViews, hasToken }: { hasViews: boolean; hasToken: boolean }): ReactNode {
  const [here] = useLocation();
  useEffect(() => {
    scrollTo(0, 0);
  }, [here]);
  return (
    <header>
      <Link href="/" className="brand" aria-label="Reasongraph">
        <Scale aria-hidden /> <span>Reasongraph</span>
      </Link>
      <SpaceMenu />
      {hasViews && <Navigation />}
      <div className="account">{hasToken ? <Account /> : <SignInButton />}</div>
    </header>
  );
}
