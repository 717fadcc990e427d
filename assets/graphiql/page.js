/* global document, GraphiQL, location, React, ReactDOM */

const DEFAULT_QUERY = `# Run with Ctrl-Enter. Ctrl-Space lists the fields.
# To write, get a token from \`reasongraph token\`
# and paste it over the dots under Headers.
{
  beliefs(first: 5) {
    nodes {
      text
      verdict {
        level
        standing
        summary
      }
    }
  }
}
`;

const TOKEN_HINT = 'Bearer ...';

const [spacePath = '', spaceId = 'default'] = /^\/spaces\/([^/]+)/i.exec(location.pathname) ?? [];
const url = `${spacePath}/graphql`;

// A subscription's socket gets the headers as its parameters, and so the token too.
const send = GraphiQL.createFetcher({
  url,
  subscriptionUrl: location.origin.replace(/^http/, 'ws') + url,
  enableIncrementalDelivery: false,
});

// Someone who came by an invitation has a token only in the explorer's storage, which a browser may block.
function invitedToken() {
  try {
    const token = localStorage.getItem(`reasongraph-token:${spaceId}`);
    return token && `Bearer ${token}`;
  } catch {
    return null;
  }
}

// The hint is not sent: the server would refuse it as a bad token.
function fetcher(request, options) {
  const headers = Object.entries(options?.headers ?? {}).filter(([, value]) => value !== TOKEN_HINT);
  return send(request, { ...options, headers: Object.fromEntries(headers) });
}

ReactDOM.createRoot(document.getElementById('graphiql')).render(
  React.createElement(GraphiQL, {
    fetcher,
    defaultQuery: DEFAULT_QUERY,
    defaultHeaders: JSON.stringify({ Authorization: invitedToken() ?? TOKEN_HINT }, null, 2),
    defaultEditorToolsVisibility: 'headers',
  }),
);
