import { nanoid } from 'nanoid';
import { useEffect, useRef, useState } from 'react';
import {
  type AnyVariables,
  type CombinedError,
  createRequest,
  type OperationContext,
  type TypedDocumentNode,
  useClient,
} from 'urql';
import { useSession } from '../session/session.js';
import { codeOf } from './errors.js';

export interface Answer<Data> {
  data?: Data;
  error?: CombinedError;
  /** Set while `data` is still the answer to the question before. */
  isStale?: boolean;
}

interface LiveOptions {
  pause?: boolean;
  /** The least time between two refreshes, for what is costly. */
  gapMs?: number;
  /** Keeps the last answer while that to a new question is under way, so that the page does not jump. */
  keepsLast?: boolean;
}

/**
 * What `load` gives for the question that `key` stands for, asked again after each change. A load that is under way
 * is left to finish, or a busy debate would never be shown. A failed refresh leaves the last answer beside its error.
 */
export function useLive<Data>(
  key: number,
  load: () => PromiseLike<Answer<Data>>,
  options: LiveOptions,
): Answer<Data> {
  const { pause = false, gapMs = 0, keepsLast = false } = options;
  const { changes } = useSession();
  const [last, setLast] = useState<Answer<Data> & { key: number; changes: number; at: number }>();
  const [wanted, loading] = [useRef(key), useRef(new Set<number>())];
  useEffect(() => {
    wanted.current = key;
    const isRefresh = last?.key === key;
    if (pause || loading.current.has(key) || (isRefresh && last.changes === changes)) return undefined;
    async function refresh(): Promise<void> {
      loading.current.add(key);
      const { data, error } = await load();
      loading.current.delete(key);
      if (wanted.current !== key) return;
      setLast({ key, changes, at: Date.now(), error, data: data ?? (isRefresh ? last.data : undefined) });
    }
    const timer = setTimeout(() => void refresh(), isRefresh ? last.at + gapMs - Date.now() : 0);
    return () => clearTimeout(timer);
  }, [key, changes, pause, gapMs, last]);
  if (pause || !last) return {};
  if (last.key === key) return last;
  return keepsLast ? { data: last.data, isStale: true } : {};
}

export function useLiveQuery<Data, Variables extends AnyVariables>(
  query: TypedDocumentNode<Data, Variables>,
  variables: Variables,
  options: LiveOptions & { context?: Partial<OperationContext> } = {},
): Answer<Data> {
  const client = useClient();
  return useLive(
    createRequest(query, variables).key,
    () => client.query(query, variables, options.context),
    options,
  );
}

interface Connection<Node> {
  nodes: Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

/** All pages of a list. The query takes its cursor as `$after`. */
export function useWholeList<Data, Variables extends { after?: string | null }, Node>(
  query: TypedDocumentNode<Data, Variables>,
  variables: Variables,
  listIn: (data: Data) => Connection<Node> | null | undefined,
  options: LiveOptions = {},
): Answer<Node[]> {
  const client = useClient();
  async function load(): Promise<Answer<Node[]>> {
    const nodes: Node[] = [];
    for (let after: string | null = null; ;) {
      const { data, error }: Answer<Data> = await client.query(query, { ...variables, after });
      if (error) return { error };
      const page: Connection<Node> | null | undefined = data ? listIn(data) : undefined;
      nodes.push(...(page?.nodes ?? []));
      if (!page?.pageInfo.hasNextPage) return { data: nodes };
      after = page.pageInfo.endCursor;
    }
  }
  return useLive(createRequest(query, variables).key, load, options);
}

/** Refreshes the page now and then, for what no subscription tells of. A tab that is out of sight asks nothing. */
export function usePolling(everyMs: number, isOn = true): void {
  const { changed } = useSession();
  useEffect(() => {
    if (!isOn) return undefined;
    function refresh(): void {
      if (!document.hidden) changed();
    }
    const timer = setInterval(refresh, everyMs);
    document.addEventListener('visibilitychange', refresh);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', refresh);
    };
  }, [everyMs, isOn, changed]);
}

/** Resolves to the answer, or rejects with the service's error. The page is then refreshed. */
type Write = <Data, Variables extends AnyVariables>(
  mutation: TypedDocumentNode<Data, Variables>,
  variables: Variables,
  context?: Partial<OperationContext>,
) => Promise<Data>;

export function useWrite(): Write {
  const [client, { changed, accessChanged }] = [useClient(), useSession()];
  return async (mutation, variables, context) => {
    const { data, error } = await client.mutation(mutation, variables, context);
    // A write whose answer was lost may still have been stored, and a refusal often means that the page is out of date.
    changed();
    if (codeOf(error) === 'FORBIDDEN') accessChanged();
    if (error || !data) throw error ?? new Error('The service gave no answer');
    return data;
  };
}

/**
 * Gives something new an id, which is the same for as long as its content is. The service stores an id once, so
 * trying again after a lost answer makes no copy. Use it in a form that is unmounted once it has succeeded.
 */
export function useRetrySafeId(): <Input extends object>(input: Input) => Input & { id: string } {
  const ids = useRef(new Map<string, string>());
  return (input) => {
    const content = JSON.stringify(input);
    const id = ids.current.get(content) ?? nanoid();
    ids.current.set(content, id);
    return { ...input, id };
  };
}

/** The value, once it has stayed the same for a moment. */
export function useSettled<Value>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), 300);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
