import { scaleLinear, scaleTime } from 'd3-scale';
import { curveStepAfter, line } from 'd3-shape';
import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { Muted } from '../parts/states.js';
import { dayOf, whole } from '../parts/words.js';

export const SCORE_CHANGE = graphql(`
  fragment Change on ScoreChange {
    at
    standing
  }
`);

type Entry = ResultOf<typeof SCORE_CHANGE>;
type Change = Entry & { standing: number };

const [WIDTH, HEIGHT, LEFT, BOTTOM] = [360, 150, 28, 20];

/** The entries come the latest first. Those that an earlier release wrote have no standing, and are left out. */
export function HistoryPlot({ entries }: { entries: readonly Entry[] }): ReactNode {
  const changes = entries.filter((entry): entry is Change => entry.standing !== null);
  const [latest, earliest] = [changes[0], changes.at(-1)];
  // An entry is also written when only another score moves.
  const previous = latest && changes.find(({ standing }) => whole(standing) !== whole(latest.standing));
  if (!previous || !earliest) return <Muted>It has not moved yet.</Muted>;
  const [start, end] = [new Date(earliest.at), new Date(Math.max(Date.now(), Date.parse(latest.at) + 1_000))];
  const points = [...changes.toReversed(), { ...latest, at: end.toISOString() }];
  const x = scaleTime([start, end], [LEFT, WIDTH]);
  const y = scaleLinear([0, 100], [HEIGHT - BOTTOM, 8]);
  const steps = line<Change>(
    ({ at }) => x(new Date(at)),
    ({ standing }) => y(standing),
  ).curve(curveStepAfter);
  return (
    <>
      <svg className="plot" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label="Standing over time">
        {[0, 50, 100].map((score) => (
          <g key={score}>
            <line x1={LEFT} x2={WIDTH} y1={y(score)} y2={y(score)} />
            <text x={LEFT - 5} y={y(score) + 4} textAnchor="end">
              {score}
            </text>
          </g>
        ))}
        <path d={steps(points) ?? ''} />
        <text x={LEFT} y={HEIGHT - 4}>
          {dayOf(earliest.at)}
        </text>
        <text x={WIDTH} y={HEIGHT - 4} textAnchor="end">
          now
        </text>
      </svg>
      <p className="muted">
        It last went from {whole(previous.standing)} to {whole(latest.standing)}.
      </p>
    </>
  );
}
