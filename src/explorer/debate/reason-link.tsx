import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { ResultOf } from '../api/graphql.js';
import { shortened } from '../parts/words.js';
import { useDebate } from './context.js';
import type { NAMED } from './summary.js';

/** Chooses a statement within the debate that is open. */
export function ReasonLink({ to, length }: { to: ResultOf<typeof NAMED>; length?: number }): ReactNode {
  return (
    <Link href={useDebate().addressOf(to.id)} dir="auto">
      {shortened(to, length)}
    </Link>
  );
}
