import { createClient } from 'graphql-ws';
import { onTestFinished } from 'vitest';
import WebSocket from 'ws';

/** Speaks graphql-ws, until the test ends. */
export function socketOf(url, token) {
  const client = createClient({
    url: `${url.replace('http', 'ws')}/graphql`,
    webSocketImpl: WebSocket,
    retryAttempts: 0,
    connectionParams: async () => (token ? { authorization: `Bearer ${await token}` } : {}),
  });
  onTestFinished(() => Promise.resolve(client.dispose()).catch(() => undefined));
  return {
    /** Starts an operation, and returns what waits for its next result. */
    start(query) {
      const results = client.iterate({ query });
      return async () => (await results.next()).value;
    },
  };
}
