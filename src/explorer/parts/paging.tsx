import type { ReactNode } from 'react';
import { setParameters, useParameter } from '../addresses.js';
import { graphql, type ResultOf } from '../api/graphql.js';

export const PAGE = graphql(`
  fragment Page on PageInfo {
    hasNextPage
    endCursor
  }
`);

/** The cursor that the address has under that name. */
export function useCursor(name = 'after'): string | null {
  return useParameter(name) || null;
}

export function Pager({
  name = 'after',
  hasNextPage,
  endCursor,
}: ResultOf<typeof PAGE> & { name?: string }): ReactNode {
  const isLater = useCursor(name) !== null;
  if (!isLater && !hasNextPage) return null;
  return (
    <p className="row">
      {isLater && <button onClick={() => setParameters({ [name]: null })}>First page</button>}
      {hasNextPage && <button onClick={() => setParameters({ [name]: endCursor })}>Next page</button>}
    </p>
  );
}
