import type { ReactNode } from 'react';
import { whole } from '../parts/words.js';
import { useDebate } from './context.js';

/** How well a reason stands, with what it was beside it if the what-if has moved it. */
export function Standing({ of: statement }: { of: { id: string; standing: number } }): ReactNode {
  const standing = useDebate().standingOf(statement);
  if (standing === undefined) return <span className="tag">left out</span>;
  return (
    <span className="standing">
      <span className="meter" aria-hidden>
        <i style={{ width: `${standing}%` }} />
      </span>
      <span>
        stands at <b>{whole(standing)}</b>
        {whole(standing) !== whole(statement.standing) && `, was ${whole(statement.standing)}`}
      </span>
    </span>
  );
}
