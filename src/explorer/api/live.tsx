import { type ReactNode, useEffect, useRef } from 'react';
import { useSubscription } from 'urql';
import { useSession } from '../session/session.js';
import { graphql } from './graphql.js';
import { usePolling } from './hooks.js';

const CHANGED = graphql(`
  subscription Changed($id: ID!) {
    beliefChanged(id: $id) {
      id
    }
  }
`);

/** Each refresh asks again for all that is on the page, so a busy debate gets no more than one in this time. */
const REFRESH_PAUSE_MS = 2_000;
const POLL_MS = 5_000;

/** Refreshes the page when a belief changes. One that is held or deleted cannot be followed, and is asked after. */
export function Live({ id }: { id: string }): ReactNode {
  const { changed } = useSession();
  const [{ data: count, error, fetching }] = useSubscription(
    { query: CHANGED, variables: { id } },
    (before?: number) => (before ?? 0) + 1,
  );
  usePolling(POLL_MS, error !== undefined || !fetching);
  const told = useRef({ count: 0, at: 0 });
  useEffect(() => {
    if (!count || count === told.current.count) return undefined;
    const tell = (): void => {
      told.current = { count, at: Date.now() };
      changed();
    };
    const timer = setTimeout(tell, Math.max(0, told.current.at + REFRESH_PAUSE_MS - Date.now()));
    return () => clearTimeout(timer);
  }, [count, changed]);
  return null;
}
