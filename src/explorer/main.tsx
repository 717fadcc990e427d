import { type ReactNode, useMemo, useState, useSyncExternalStore } from 'react';
import { createRoot } from 'react-dom/client';
import { Provider } from 'urql';
import { Router } from 'wouter';
import { createClient } from './api/client.js';
import { App } from './app.js';
import { takeFromFragment } from './session/fragment.js';
import { CALLBACK_PATH, finishSignOn, loadSignOn } from './session/sign-on.js';
import { currentIdentity, keepToken, onTokenChange } from './session/tokens.js';
import { SPACE_PATH } from './spaces/here.js';
import { forgetInvitationCode, takeInvitationCode } from './spaces/invitation-code.js';

function takeLinkedToken(): void {
  const token = takeFromFragment('token');
  if (token) keepToken(token);
}

/** All that is on the page is made anew for another person, so that nothing that one was shown is left for the next. */
function Root(): ReactNode {
  const identity = useSyncExternalStore(onTokenChange, currentIdentity);
  const [code, setCode] = useState(takeInvitationCode);
  const client = useMemo(createClient, [identity, code]);
  const leaveInvitation = (): void => {
    forgetInvitationCode();
    setCode(undefined);
  };
  return (
    <Provider key={JSON.stringify([identity, code])} value={client}>
      <Router base={SPACE_PATH}>
        <App invitationCode={code} onInvitationDone={leaveInvitation} />
      </Router>
    </Provider>
  );
}

// Following a sign-in link or an invitation from the page itself changes only the fragment, and loads nothing.
addEventListener('hashchange', () => {
  takeLinkedToken();
  if (location.hash.includes('invitation=')) location.reload();
});

takeLinkedToken();
await loadSignOn();
if (location.pathname === CALLBACK_PATH) await finishSignOn();
else createRoot(document.getElementById('app') ?? document.body).render(<Root />);
