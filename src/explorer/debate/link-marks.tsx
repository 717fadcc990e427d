import type { ReactNode } from 'react';
import { Muted } from '../parts/states.js';

interface LinkFlags {
  premise?: boolean;
  unconfirmed?: boolean;
}

export function LinkTags({ premise, unconfirmed }: LinkFlags): ReactNode {
  return (
    <>
      {premise && <span className="tag">premise</span>}{' '}
      {unconfirmed && <span className="tag">unconfirmed link</span>}
    </>
  );
}

/** Explains the tags that these links carry. */
export function LinkLegend({ links }: { links: readonly LinkFlags[] }): ReactNode {
  return (
    <>
      {links.some(({ premise }) => premise) && (
        <Muted>An argument needs its premises: when one of them falls, the argument falls with it.</Muted>
      )}
      {links.some(({ unconfirmed }) => unconfirmed) && (
        <Muted>
          An unconfirmed link brings in a statement from elsewhere. It counts little until a moderator
          confirms it.
        </Muted>
      )}
    </>
  );
}
