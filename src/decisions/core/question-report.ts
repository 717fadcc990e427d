// It is laid out like an architecture decision record.

import { whole } from '../../common/rounding.js';
import { plural } from '../../common/text.js';
import { isoDay } from '../../common/time.js';
import type { QuestionFindings, ReportedDecision } from './findings.js';
import { hasGoneStale, LEADING_MARGIN, UNDECIDED } from './margins.js';
import { blockQuote, escaped, table } from './markdown.js';
import {
  type Blocks,
  changesSection,
  hasReasons,
  moving,
  named,
  nameOf,
  OBJECTIONS,
  objectionsTo,
  page,
  sideOf,
  supposing,
  verdictOn,
  wordingOf,
} from './report-parts.js';
import { type Upset, upsetsOf } from './upsets.js';

/** A question's latest decision, with the margin that it has by now. Without one, its option has gone. */
interface Standpoint {
  decision: ReportedDecision;
  marginNow: number | undefined;
}

const NOT_SHOWN = 'an option that is no longer shown';

/** It says "about", since the table's standings are rounded too, and their difference may be one more or less. */
function position(margin: number, { options, chosenId }: QuestionFindings): string {
  const points = whole(Math.abs(margin));
  const hasRival = options.some(({ id, votes }) => id !== chosenId && votes > 0);
  const rival = hasRival ? 'the best alternative' : `an undecided ${UNDECIDED}`;
  return points === 0
    ? `level with ${rival}`
    : `about ${plural(points, 'point')} ${margin > 0 ? 'ahead of' : 'behind'} ${rival}`;
}

function statusOf(standpoint: Standpoint | undefined): string {
  if (!standpoint) return '**Status: open.** Nothing has been decided yet.';
  const { decision, marginNow } = standpoint;
  return hasGoneStale(decision, marginNow)
    ? `**Status: stale.** The decision of ${isoDay(decision.at)} needs another look.`
    : `**Status: decided** on ${isoDay(decision.at)}.`;
}

/** What was chosen is quoted in the words of that day, since those are what was decided. */
function decisionSection({ decision, marginNow }: Standpoint, now: QuestionFindings): Blocks {
  const { chosenId, rationale, margin, report: then } = decision;
  const [chosen, chosenNow] = [then, now].map((findings) =>
    findings.options.find(({ id }) => id === findings.chosenId),
  );
  const choice = chosenId === undefined ? 'none of the options' : chosen ? named(chosen) : NOT_SHOWN;
  const [was, is] = [position(margin, then), marginNow === undefined ? undefined : position(marginNow, now)];
  const since =
    is === undefined ? ' It is no longer among the options.' : is === was ? '' : ` Now it is ${is}.`;
  return [
    '## Decision',
    then.text !== now.text && `The question has been reworded since. It was: ${escaped(then.text)}`,
    chosen &&
      chosenNow &&
      wordingOf(chosen) !== wordingOf(chosenNow) &&
      `The chosen option has been reworded since. It was: ${wordingOf(chosen)}`,
    `Chosen: ${choice}. The reason given:`,
    blockQuote(rationale),
    `When it was made, this choice was ${was}.${since}`,
  ];
}

function leadOf({ leader, options, hasVotes }: QuestionFindings): string {
  if (!hasVotes) return 'No option leads, since nobody has voted on their reasons yet.';
  if (leader) {
    const option = options.find(({ id }) => id === leader.id);
    return `The leader is ${option ? named(option) : NOT_SHOWN}, by about ${plural(whole(leader.margin), 'point')}.`;
  }
  const [only, ...others] = options.filter(({ votes }) => votes > 0);
  return only && others.length === 0
    ? `No option leads: ${named(only)} would need a standing of ${UNDECIDED + LEADING_MARGIN}.`
    : `Too close to call: no option leads by ${LEADING_MARGIN} points or more.`;
}

function optionsSection(findings: QuestionFindings): Blocks {
  const { options, optionCount, hasVotes } = findings;
  if (optionCount === 0) return ['## Options', 'There are none yet.'];
  const rows = options.map((option) => [
    nameOf(option),
    verdictOn(option),
    `${whole(option.standing)}`,
    `${option.votes}`,
  ]);
  return [
    '## Options',
    leadOf(findings),
    rows.length > 0 && table(['Option', 'Verdict', 'Standing', 'Votes on its reasons'], rows),
    optionCount > options.length && `Not shown: ${plural(optionCount - options.length, 'option')}.`,
    hasVotes &&
      options.some(({ votes }) => votes === 0) &&
      'An option with no votes is not counted in the comparison.',
    ...options.flatMap((option) => [
      `### ${nameOf(option)}`,
      nameOf(option) !== escaped(option.text) && escaped(option.text),
      ...(hasReasons(option) ? [] : ['No reasons have been given yet.']),
      ...(option.pro.count > 0 ? ['For:', sideOf(option.pro)] : []),
      ...(option.con.count > 0 ? ['Against:', sideOf(option.con)] : []),
    ]),
  ];
}

function upsetLine({ crux, holds, moves, changesLeader, leader }: Upset): string {
  const changes = moves
    .map(({ option, to }) => `${named(option)} ${moving(option.standing, to)}`)
    .join(', and ');
  const outcome = leader ? ` Then ${named(leader)} would lead.` : ' Then no option would lead.';
  return `${supposing(crux, holds)}, ${changes}.${changesLeader ? outcome : ''}`;
}

function outlookSections({ options, leader }: QuestionFindings): Blocks {
  const upsets = upsetsOf(options);
  const isFirm = upsets.length > 0 && !upsets.some(({ changesLeader }) => changesLeader);
  const objections = options.flatMap((option) =>
    option.unanswered.count > 0 ? [`To ${named(option)}:`, objectionsTo(option)] : [],
  );
  return [
    ...changesSection(upsets.map(upsetLine), options),
    leader && isFirm && 'None of these alone would change the leader.',
    OBJECTIONS,
    ...(objections.length > 0 ? objections : ['None.']),
  ];
}

export function questionReport(
  findings: QuestionFindings,
  standpoint: Standpoint | undefined,
  at: Date,
): string {
  return page(
    [
      `# ${escaped(findings.text)}`,
      statusOf(standpoint),
      ...(standpoint ? decisionSection(standpoint, findings) : []),
      ...optionsSection(findings),
      ...(findings.options.length > 0 ? outlookSections(findings) : []),
    ],
    at,
  );
}

/** The page as it was when the decision was made. */
export function decisionReport(decision: ReportedDecision): string {
  return questionReport(decision.report, { decision, marginNow: decision.margin }, decision.at);
}
