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
    }
  }
`);

/** Leads to a statement within its nearest debate. */
export function StatementLink({ id, text, path }: ResultOf<typeof PLACED>): ReactNode {
  return <Link href={debateAddress(path[0]?.id ?? id, id)}>{shortened({ text }, 200)}</Link>;
}
