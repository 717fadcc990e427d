import { type ReactNode, type RefObject, useEffect, useRef, useState } from 'react';
import type { ResultOf } from '../api/graphql.js';
import { Muted } from '../parts/states.js';
import { Gauge, LEVELS, Verdict } from '../parts/verdict.js';
import { shortened, signed, type Stance, whole } from '../parts/words.js';
import { BeliefScores } from '../scoring/belief-scores.js';
import { HowScored } from '../scoring/disclosure.js';
import { useDebate } from './context.js';
import { ReasonLink } from './reason-link.js';
import type { SUMMARY } from './summary.js';

type Summary = ResultOf<typeof SUMMARY>;

const START = 50;
const MOST_SHARES = 6;
/** Bars are drawn to the largest share, but to no less than this many points, so that a trifle looks like one. */
const LEAST_SCALE = 10;

/** One sentence, from the largest share on each side. */
function whyOf({ level, shares }: Summary): string {
  const [pro, con] = (['SUPPORTS', 'OPPOSES'] as const).map((side) => {
    const largest = shares?.find(({ stance }) => stance === side);
    return largest && `“${shortened(largest.statement, 90).replace(/\.$/, '')}”`;
  });
  if (!level || !(pro ?? con)) return 'Nothing has been said for it or against it.';
  const [pros, cons] = [pro ? `pros, led by ${pro},` : 'pros', con ? `cons, led by ${con},` : 'cons'];
  const end = (words: string): string => words.replace(/,?$/, '.');
  if (level === 'CONTESTED')
    return pro && con
      ? `The ${pros} and the ${cons} are about even.`
      : `The ${pro ? pros : cons} are too weak so far to settle it.`;
  if (!pro || !con) return `The ${pro ? pros : cons} meet with no answer of any weight.`;
  return end(
    LEVELS[level].tone === 'GREEN' ? `The ${pros} outweigh the ${cons}` : `The ${cons} outweigh the ${pros}`,
  );
}

function Shares({ shares, standing }: Summary): ReactNode {
  if (!shares?.length) return null;
  const shown = shares.slice(0, MOST_SHARES);
  const rest = shown.reduce((left, { points }) => left - points, standing - START);
  const rows: { key: string; label: ReactNode; points: number; stance: Stance }[] = shown.map(
    ({ statement, points, stance }) => ({
      key: statement.id,
      label: <ReasonLink to={statement} />,
      points,
      stance,
    }),
  );
  if (shares.length > MOST_SHARES)
    rows.push({
      key: '',
      label: 'All the others together',
      points: rest,
      stance: rest < 0 ? 'OPPOSES' : 'SUPPORTS',
    });
  const scale = Math.max(LEAST_SCALE, ...rows.map(({ points }) => Math.abs(points)));
  return (
    <section aria-label="What each reason is worth">
      <h2 className="label">From {START}, each reason adds or takes away</h2>
      <ul className="shares">
        {rows.map(({ key, label, points, stance }) => (
          <li key={key} className={stance}>
            <span>{label}</span>
            <span className="axis" aria-hidden>
              <i style={{ width: `${(50 * Math.abs(points)) / scale}%` }} />
            </span>
            <b className="toned">{signed(points)}</b>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** Tells whether the element has gone out of sight at the top. */
function useHasScrolledAway(): [RefObject<HTMLDivElement>, boolean] {
  const element = useRef<HTMLDivElement>(null);
  const [isAway, setAway] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => entries.forEach(({ isIntersecting }) => setAway(!isIntersecting)),
      // What lies below the screen counts as in sight.
      { rootMargin: '0px 0px 100000px' },
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return [element, isAway];
}

export function VerdictCard({ id, actual }: { id: string; actual: Summary }): ReactNode {
  const { outcome } = useDebate();
  const verdict = outcome?.verdict ?? actual;
  const [headline, isAway] = useHasScrolledAway();
  const gauge = <Gauge {...verdict} actual={outcome && actual.standing} />;
  return (
    <>
      <section className={outcome ? 'card lead supposed' : 'card lead'} aria-label="Verdict">
        <div className="halves">
          <div>
            <h2 className="label">{outcome ? 'The verdict in this what-if' : 'The verdict so far'}</h2>
            <div ref={headline} aria-live="polite">
              <Verdict {...verdict} />
            </div>
            {gauge}
            <p>{whyOf(verdict)}</p>
            {verdict.level && verdict.votes === 0 && (
              <Muted>Nobody has voted on its pros and cons yet.</Muted>
            )}
            {outcome && <Muted>As things really are, it stands at {whole(actual.standing)}.</Muted>}
          </div>
          <Shares {...verdict} />
        </div>
        <HowScored>
          <BeliefScores id={id} />
        </HowScored>
      </section>
      {isAway && (
        // A second copy for the eye. A screen reader hears of changes from the first.
        <div className="pinned" aria-hidden>
          {outcome && <span className="tag">what if</span>}
          <Verdict {...verdict} />
          {gauge}
        </div>
      )}
    </>
  );
}
