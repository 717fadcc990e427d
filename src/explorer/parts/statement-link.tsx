import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { debateAddress } from '../addresses.js';
import { graphql, type ResultOf } from '../api/graphql.js';
import { shortened } from './words.js';

export const PLACED = graphql(`
  fragment Placed on Statement {
    id
    text
    path {
      id
      title
      text
    }
  }
`);

type Placed = ResultOf<typeof PLACED>;

/** Leads to a statement within its nearest debate. */
export function StatementLink({ id, text, path }: Placed): ReactNode {
  return (
    <Link className="headline" dir="auto" href={debateAddress(path[0]?.id ?? id, id)}>
      {shortened({ text }, 240)}
    </Link>
  );
}

/** The debate that an argument is in. */
export function Whereabouts({ path: [top, next] }: Placed): ReactNode {
  return (
    top &&
    next && (
      <span>
        in <Link href={debateAddress(top.id)}>{shortened(top, 80)}</Link>
      </span>
    )
  );
}
