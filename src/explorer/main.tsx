import { createRoot } from 'react-dom/client';
import { Provider } from 'urql';
import { Router } from 'wouter';
import { createClient } from './api/client.js';
import { takeToken } from './api/token.js';
import { App } from './app.js';
import { SPACE_PATH } from './spaces/here.js';
import { forgetInvitationCode, takeInvitationCode } from './spaces/invitation-code.js';

const root = createRoot(document.getElementById('app') ?? document.body);
let [token, code] = [takeToken(), takeInvitationCode()];

/** It does not reload, which would lose a new token in a browser that stores nothing. */
function leaveInvitation(newToken = token): void {
  forgetInvitationCode();
  [token, code] = [newToken, undefined];
  render();
}

function render(): void {
  root.render(
    <Provider key={code} value={createClient(token)}>
      <Router base={SPACE_PATH}>
        <App token={token} invitationCode={code} onInvitationDone={leaveInvitation} />
      </Router>
    </Provider>,
  );
}

// Following a sign-in link or an invitation from the page itself changes only the fragment, and loads nothing.
addEventListener('hashchange', () => {
  const [linkedToken, linkedCode] = [takeToken(), takeInvitationCode()];
  if (linkedToken !== token || linkedCode !== code) location.reload();
});

render();
