import { createContext, useContext, useEffect, useRef, useState } from 'react';
import {
  type AnyVariables,
  type CombinedError,
  createRequest,
  type TypedDocumentNode,
  useClient,
  useQuery,
} from 'urql';

interface Session {
  roles: readonly string[];
  /** Counts the changes that this page knows of. Every query on it is asked again after one. */
  changes: number;
  changed: () => void;
}

export const SessionContext = createContext<Session>({ roles: [], changes: 0, changed: () => undefined });

/** This only decides which controls to show. The service decides what is allowed. */
export function useHasRole(...roles: string[]): boolean {
  return useContext(SessionContext).roles.some((role) => role === 'admin' || roles.includes(role));
}

export function messageOf({ graphQLErrors: [first] }: CombinedError): string {
  return first?.message ?? 'The service cannot be reached.';
}

export function codeOf(error: CombinedError | undefined): unknown {
  return error?.graphQLErrors[0]?.extensions.code;
}

export interface Answer<Data> {
  data?: Data;
  error?: CombinedError;
  fetching: boolean;
}

/** The answer to this very question, never to the one before. A failed refresh leaves the last one beside its error. */
export function useLiveQuery<Data, Variables extends AnyVariables>(
  query: TypedDocumentNode<Data, Variables>,
  variables: Variables,
  pause = false,
): Answer<Data> {
  const { changes } = useContext(SessionContext);
  const [{ data, error, fetching, operation }, askAgain] = useQuery({ query, variables, pause });
  const heard = useRef(changes);
  // A query under way is left to finish, or a busy debate would never be shown.
  useEffect(() => {
    if (pause || fetching || heard.current === changes) return;
    heard.current = changes;
    askAgain();
  }, [changes, pause, fetching, askAgain]);

  const { key } = createRequest(query, variables);
  const last = useRef<{ key: number; data: Data }>();
  const isCurrent = operation?.key === key;
  if (isCurrent && data) last.current = { key, data };
  return {
    data: last.current?.key === key ? last.current.data : undefined,
    error: isCurrent ? error : undefined,
    fetching,
  };
}

export interface Action {
  /** Resolves to the answer, or to undefined if it was refused. */
  run: <Data, Variables extends AnyVariables>(
    mutation: TypedDocumentNode<Data, Variables>,
    variables: Variables,
  ) => Promise<Data | undefined>;
  busy: boolean;
  error?: CombinedError;
}

export function useAction(): Action {
  const [client, { changed }] = [useClient(), useContext(SessionContext)];
  const [state, setState] = useState<Omit<Action, 'run'>>({ busy: false });
  return {
    ...state,
    async run(mutation, variables) {
      setState({ busy: true });
      const { data, error } = await client.mutation(mutation, variables);
      setState({ busy: false, error });
      if (error) return undefined;
      changed();
      return data;
    },
  };
}

/** The value, once it has stayed the same for a moment. */
export function useSettled<Value>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), 350);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
