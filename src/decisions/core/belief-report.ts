import { whole } from '../../common/rounding.js';
import { plural } from '../../common/text.js';
import { interpret } from '../../debate/scoring/interpretation.js';
import type { BeliefFindings } from './findings.js';
import { escaped } from './markdown.js';
import {
  changesSection,
  hasReasons,
  moving,
  OBJECTIONS,
  objectionsTo,
  page,
  sideOf,
  supposing,
  verdictOn,
} from './report-parts.js';

const MOVES_EACH_WAY = 2;

/** The suppositions that would move it furthest in one direction, by a whole point at least. */
function movesOf({ cruxes = [], standing: from }: BeliefFindings, sign: 1 | -1): string[] {
  return cruxes
    .flatMap((crux) => [
      { crux, holds: false, to: crux.ifFalse },
      { crux, holds: true, to: crux.ifTrue },
    ])
    .filter(({ to }) => sign * (whole(to) - whole(from)) > 0)
    .sort((a, b) => sign * (b.to - a.to))
    .slice(0, MOVES_EACH_WAY)
    .map(({ crux, holds, to }) => {
      const { level } = interpret(to);
      const verdict = level === interpret(from).level ? '' : ` (${level.toLowerCase()})`;
      return `${supposing(crux, holds)}, the standing ${moving(from, to)}${verdict}.`;
    });
}

export function beliefReport(belief: BeliefFindings, at: Date): string {
  const { standing, votes, pro, con, unanswered } = belief;
  const backing =
    votes > 0
      ? `Its direct reasons have ${plural(votes, 'vote')}.`
      : 'Nobody has voted on its direct reasons yet.';
  return page(
    [
      `# ${escaped(belief.title ?? belief.text)}`,
      belief.title !== undefined && escaped(belief.text),
      '## Verdict',
      `**${verdictOn(belief)}**, with a standing of ${whole(standing)}.${hasReasons(belief) ? ` ${backing}` : ''}`,
      ...['## Reasons for', sideOf(pro), '## Reasons against', sideOf(con)],
      ...changesSection([...movesOf(belief, -1), ...movesOf(belief, 1)], [belief]),
      OBJECTIONS,
      unanswered.count > 0 ? objectionsTo(belief) : 'None.',
    ],
    at,
  );
}
