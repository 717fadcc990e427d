import { createRoot } from 'react-dom/client';
import { Provider } from 'urql';
import { createClient } from './api/client.js';
import { takeToken } from './api/token.js';
import { App } from './app.js';

const token = takeToken();

// Following a sign-in link from the page itself changes only the fragment, and loads nothing.
addEventListener('hashchange', () => takeToken() !== token && location.reload());

createRoot(document.getElementById('app') ?? document.body).render(
  <Provider value={createClient(token)}>
    <App hasToken={token !== undefined} />
  </Provider>,
);
