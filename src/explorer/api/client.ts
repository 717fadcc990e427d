import { createClient as createSocket } from 'graphql-ws';
import { Client, fetchExchange, mapExchange, type OperationContext, subscriptionExchange } from 'urql';
import { renewIfEnding } from '../session/sign-on.js';
import { currentToken, forgetRefusedToken, ordinaryToken } from '../session/tokens.js';
import { SPACE_API } from '../spaces/here.js';
import { codeOf } from './errors.js';
import { announceReturn, suspectAbsence } from './presence.js';

const RECONNECT_PAUSE_MS = 2_000;
/** A request that takes longer than this may be waiting for a service that hangs. */
const PATIENCE_MS = 8_000;

async function refusalIn(response: Response): Promise<string> {
  const { errors } = (await response.clone().json()) as { errors?: { message: string }[] };
  const message = errors?.[0]?.message ?? '';
  return message.includes('expired') ? 'Your sign-in has expired.' : message;
}

function fetchWith(tokenOf: () => string | undefined): typeof fetch {
  return async (address, options) => {
    await renewIfEnding();
    const [token, headers] = [tokenOf(), new Headers(options?.headers)];
    if (token) headers.set('authorization', `Bearer ${token}`);
    const timer = setTimeout(() => void suspectAbsence(), PATIENCE_MS);
    const response = await fetch(address, { ...options, headers }).finally(() => clearTimeout(timer));
    if (token && response.status === 401) forgetRefusedToken(token, await refusalIn(response));
    return response;
  };
}

/** For what goes by the ordinary token and by no space, such as the list of one's spaces. */
export const ACROSS_SPACES: Partial<OperationContext> = { url: '/graphql', fetch: fetchWith(ordinaryToken) };

/** It keeps no cache: any write can move any score, and the service always has them right. */
export function createClient(): Client {
  const socket = createSocket({
    url: `${location.origin.replace(/^http/, 'ws')}${SPACE_API}`,
    async connectionParams() {
      await renewIfEnding();
      const token = currentToken();
      return token ? { authorization: `Bearer ${token}` } : {};
    },
    shouldRetry: () => true,
    retryAttempts: Infinity,
    async retryWait() {
      void suspectAbsence();
      await new Promise((resolve) => setTimeout(resolve, RECONNECT_PAUSE_MS));
    },
    on: { connected: (_socket, _payload, wasRetry) => wasRetry && announceReturn() },
  });
  return new Client({
    url: SPACE_API,
    preferGetMethod: false,
    fetch: fetchWith(currentToken),
    exchanges: [
      mapExchange({
        onError: (error) =>
          void ((error.networkError ?? codeOf(error) === 'UNAVAILABLE') && suspectAbsence()),
      }),
      fetchExchange,
      subscriptionExchange({
        forwardSubscription: ({ query = '', variables }) => ({
          subscribe: (sink) => ({ unsubscribe: socket.subscribe({ query, variables }, sink) }),
        }),
      }),
    ],
  });
}
