import { scaleLinear, scaleTime } from 'd3-scale';
import { curveStepAfter, line } from 'd3-shape';
import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { Empty } from '../parts/states.js';

export const SCORE_CHANGE = graphql(`
  fragment Change on ScoreChange {
    at
    conclusionScore
    strength
    summary
  }
`);

type Change = ResultOf<typeof SCORE_CHANGE>;

const [WIDTH, HEIGHT, LEFT, BOTTOM] = [360, 150, 28, 20];

/** The changes come the latest first. */
export function HistoryPlot({ changes }: { changes: readonly Change[] }): ReactNode {
  const [latest, earliest] = [changes[0], changes.at(-1)];
  if (!latest || !earliest || changes.length < 2) return <Empty>The scores have not moved yet.</Empty>;
  const [start, end] = [new Date(earliest.at), new Date(Math.max(Date.now(), Date.parse(latest.at) + 1_000))];
  const points = [...changes.toReversed(), { ...latest, at: end.toISOString() }];
  const x = scaleTime([start, end], [LEFT, WIDTH]);
  const y = scaleLinear([0, 100], [HEIGHT - BOTTOM, 8]);
  const pathOf = (score: 'conclusionScore' | 'strength'): string =>
    line<Change>(
      ({ at }) => x(new Date(at)),
      (change) => y(change[score]),
    ).curve(curveStepAfter)(points) ?? '';
  return (
    <>
      <svg className="plot" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label="Both scores over time">
        {[0, 50, 100].map((score) => (
          <g key={score}>
            <line x1={LEFT} x2={WIDTH} y1={y(score)} y2={y(score)} />
            <text x={LEFT - 5} y={y(score) + 4} textAnchor="end">
              {score}
            </text>
          </g>
        ))}
        <path d={pathOf('conclusionScore')} />
        <path d={pathOf('strength')} className="strength" />
        <text x={LEFT} y={HEIGHT - 4}>
          {start.toLocaleString()}
        </text>
        <text x={WIDTH} y={HEIGHT - 4} textAnchor="end">
          now
        </text>
      </svg>
      <p className="muted">
        The solid line is the conclusion score, and the dashed one the strength. {latest.summary}
      </p>
    </>
  );
}
