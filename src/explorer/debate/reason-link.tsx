import { type ReactNode, useContext } from 'react';
import { Link } from 'wouter';
import { debateAddress } from '../addresses.js';
import { graphql, type ResultOf } from '../api/graphql.js';
import { shortened } from '../parts/words.js';
import { DebateContext } from './context.js';

export const NAMED = graphql(`
  fragment Named on Statement {
    id
    text
    title
  }
`);

/** Chooses a statement within the debate that is open. */
export function ReasonLink({ to }: { to: ResultOf<typeof NAMED> }): ReactNode {
  const { beliefId } = useContext(DebateContext);
  return <Link href={debateAddress(beliefId, to.id)}>{shortened(to)}</Link>;
}
