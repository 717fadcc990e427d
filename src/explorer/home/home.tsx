import { Plus, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { addressOf, useParameter } from '../addresses.js';
import { usePolling } from '../api/hooks.js';
import { DialogButton } from '../parts/dialog.js';
import { Ask } from '../parts/forms.js';
import { Title } from '../parts/states.js';
import { useMay } from '../session/session.js';
import { ReaderHint } from '../session/sign-in.js';
import { BeliefList, ListControls, useIsListed } from './belief-list.js';
import { Grouped } from './grouped.js';
import { NewDebateDialog, NewQuestionDialog } from './new-dialogs.js';
import { Hits } from './search.js';

const POLL_MS = 30_000;

export function Home(): ReactNode {
  const [search, isListed, may, [, navigate]] = [
    useParameter('search'),
    useIsListed(),
    useMay(),
    useLocation(),
  ];
  usePolling(POLL_MS);
  const actions = (
    <>
      {may.contribute && (
        <>
          <DialogButton className="primary" dialog={(props) => <NewDebateDialog {...props} />}>
            <Plus aria-hidden /> New debate
          </DialogButton>
          <DialogButton dialog={(props) => <NewQuestionDialog {...props} />}>New question</DialogButton>
        </>
      )}
      {may.import && (
        <Link className="button" href="/import">
          <Upload aria-hidden /> Import
        </Link>
      )}
    </>
  );
  return (
    <>
      <Title actions={actions}>Debates</Title>
      <ReaderHint />
      <div className="toolbar">
        <Ask
          label="Search all debates"
          value={search}
          onValue={(words) => navigate(addressOf('/', { search: words }))}
        />
        {!search && <ListControls />}
      </div>
      {search ? <Hits text={search} /> : isListed ? <BeliefList /> : <Grouped />}
    </>
  );
}
