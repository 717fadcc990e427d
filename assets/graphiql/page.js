/* global document, GraphiQL, React, ReactDOM */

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

const send = GraphiQL.createFetcher({ url: '/graphql', enableIncrementalDelivery: false });

// The hint is not sent: the server would refuse it as a bad token.
function fetcher(request, options) {
  const headers = Object.entries(options?.headers ?? {}).filter(([, value]) => value !== TOKEN_HINT);
  return send(request, { ...options, headers: Object.fromEntries(headers) });
}

ReactDOM.createRoot(document.getElementById('graphiql')).render(
  React.createElement(GraphiQL, {
    fetcher,
    defaultQuery: DEFAULT_QUERY,
    defaultHeaders: JSON.stringify({ Authorization: TOKEN_HINT }, null, 2),
    defaultEditorToolsVisibility: 'headers',
  }),
);
