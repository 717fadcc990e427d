import { createClient as createSocket } from 'graphql-ws';
import { Client, fetchExchange, subscriptionExchange } from 'urql';
import { SPACE_API } from '../spaces/here.js';

export const RECONNECTED = 'reasongraph-reconnected';

/** It keeps no cache: any write can move any score, and the service always has them right. */
export function createClient(token: string | undefined): Client {
  const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
  const socket = createSocket({
    url: `${location.origin.replace(/^http/, 'ws')}${SPACE_API}`,
    connectionParams: headers,
    shouldRetry: () => true,
    retryAttempts: 8,
    on: { connected: (_socket, _payload, wasRetry) => wasRetry && dispatchEvent(new Event(RECONNECTED)) },
  });
  const overSocket = subscriptionExchange({
    forwardSubscription: ({ query = '', variables }) => ({
      subscribe: (sink) => ({ unsubscribe: socket.subscribe({ query, variables }, sink) }),
    }),
  });
  return new Client({
    url: SPACE_API,
    preferGetMethod: false,
    fetchOptions: { headers },
    exchanges: [fetchExchange, overSocket],
  });
}
