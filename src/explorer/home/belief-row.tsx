import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { debateAddress } from '../addresses.js';
import { graphql, type ResultOf } from '../api/graphql.js';
import { Gauge, Verdict, VERDICT } from '../parts/verdict.js';
import { counted, shortened } from '../parts/words.js';

export const LISTED = graphql(
  `
    fragment Listed on Belief {
      id
      text
      held
      size
      pros: reasons(stance: SUPPORTS, first: 0) {
        totalCount
      }
      cons: reasons(stance: OPPOSES, first: 0) {
        totalCount
      }
      verdict {
        ...Verdict
        votes
      }
    }
  `,
  [VERDICT],
);

type Listed = ResultOf<typeof LISTED>;

export function BeliefRow({
  belief: { id, text, held, size, pros, cons, verdict },
}: {
  belief: Listed;
}): ReactNode {
  const direct = pros.totalCount + cons.totalCount;
  return (
    <li className="belief">
      <div>
        <Link className="headline" href={debateAddress(id)} dir="auto">
          {shortened({ text }, 200)}
        </Link>
        <p className="facts">
          {held && <span className="tag">held</span>}
          {direct > 0 && (
            <>
              <span>
                {counted(pros.totalCount, 'pro')}, {counted(cons.totalCount, 'con')}
              </span>
              {size > direct && <span>{counted(size, 'reason')} in all</span>}
              <span>{verdict.votes === 0 ? 'no votes yet' : counted(verdict.votes, 'vote')}</span>
            </>
          )}
        </p>
      </div>
      <div>
        <Verdict {...verdict} />
        {verdict.level && <Gauge {...verdict} />}
      </div>
    </li>
  );
}

export function BeliefRows({ beliefs }: { beliefs: readonly Listed[] }): ReactNode {
  return (
    <ul className="lines">
      {beliefs.map((belief) => (
        <BeliefRow key={belief.id} belief={belief} />
      ))}
    </ul>
  );
}
