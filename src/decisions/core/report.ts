// A report is one Markdown page, laid out like an architecture decision record, for a reader with two minutes.

import { whole } from '../../common/rounding.js';
import { caption, plural } from '../../common/text.js';
import { interpret } from '../../debate/scoring/interpretation.js';
import type {
  BeliefFindings,
  Listed,
  QuestionFindings,
  Quote,
  ReasonFindings,
  ReportedDecision,
} from './findings.js';
import { hasGoneStale, LEADING_MARGIN } from './margins.js';
import { blockQuote, bullets, escaped, link, table } from './markdown.js';

/** A question's latest decision, with the margin that it has by now. Without one, its option has gone. */
export interface Standpoint {
  decision: ReportedDecision;
  marginNow: number | undefined;
}

type Blocks = (string | false | undefined)[];

const NAME_CHARACTERS = 100;
const NOT_SHOWN = 'an option that is no longer shown';

function page(blocks: Blocks, at: Date): string {
  const legend =
    'A standing runs from 0 to 100, and 50 is undecided. It weighs the reasons for and against, each as far as people back it.';
  return `${[...blocks, '---', `As of ${day(at)}. ${legend}`].filter(Boolean).join('\n\n')}\n`;
}

function day(at: Date): string {
  return at.toISOString().slice(0, 10);
}

function nameOf({ title, text }: Quote): string {
  return escaped(caption(title ?? text, NAME_CHARACTERS));
}

/** Within a sentence of ours, it loses its own full stop. */
function named(quote: Quote): string {
  return `“${nameOf(quote).replace(/(?<![.\\])\.$/, '')}”`;
}

function hasReasons({ pro, con }: BeliefFindings): boolean {
  return pro.count + con.count > 0;
}

function levelAt(standing: number): string {
  return interpret(standing).level.toLowerCase();
}

function verdictOn(belief: BeliefFindings): string {
  return hasReasons(belief) ? interpret(belief.standing).level : 'No reasons yet';
}

function votesOf({ votes }: ReasonFindings): string[] {
  if (!votes) return [];
  return [votes.up + votes.down === 0 ? 'no votes' : `${votes.up} up, ${votes.down} down`];
}

function reasonLine(reason: ReasonFindings): string {
  const { title, text, sources, sourceCount } = reason;
  const cited = sources.map((source) =>
    source.url ? link(source.title, source.url) : escaped(source.title),
  );
  if (sourceCount > sources.length) cited.push(`${sourceCount - sources.length} more`);
  const backing = [
    ...votesOf(reason),
    ...(cited.length > 0 ? [`${sourceCount === 1 ? 'source' : 'sources'}: ${cited.join(', ')}`] : []),
  ];
  const wording = title === undefined ? escaped(text) : `${escaped(title)}: ${escaped(text)}`;
  return backing.length > 0 ? `${wording} (${backing.join('; ')})` : wording;
}

function listed(lines: string[], count: number): string {
  return bullets(
    count > lines.length ? [...lines, `And ${(count - lines.length).toLocaleString('en')} more.`] : lines,
  );
}

function sideOf({ main, count }: Listed<ReasonFindings>): string {
  return count > 0 ? listed(main.map(reasonLine), count) : 'None has been given.';
}

interface Move {
  crux: Quote;
  holds: boolean;
  standing: number;
}

/** The suppositions that would move a belief furthest in one direction, by a whole point at least. */
function movesOf({ cruxes = [], standing: from }: BeliefFindings, sign: 1 | -1): Move[] {
  return cruxes
    .flatMap((crux) => [
      { crux, holds: false, standing: crux.ifFalse },
      { crux, holds: true, standing: crux.ifTrue },
    ])
    .filter(({ standing }) => sign * (whole(standing) - whole(from)) > 0)
    .sort((a, b) => sign * (b.standing - a.standing));
}

function moveLine({ crux, holds, standing }: Move, subject: string, from: number): string {
  const change = `${standing > from ? 'rise' : 'fall'} from ${whole(from)} to ${whole(standing)}`;
  return `If ${named(crux)} proves ${String(holds)}, ${subject} would ${change}`;
}

function changesSection(lines: string[], beliefs: readonly BeliefFindings[]): Blocks {
  const isUnknown = beliefs.some(({ cruxes }) => !cruxes);
  const nothing = beliefs.some(hasReasons)
    ? 'No single statement would.'
    : 'Any reason would: none has been given yet.';
  return [
    '## What would change the result',
    lines.length > 0 ? bullets(lines) : !isUnknown && nothing,
    isUnknown && 'Part of the debate is too tangled to work this out for it.',
  ];
}

/** Those that the page has already given in full are only named. */
function objectionLines({ unanswered, con }: BeliefFindings): string[] {
  return unanswered.main.map((objection) => {
    const line = con.main.some(({ id }) => id === objection.id) ? nameOf(objection) : reasonLine(objection);
    return objection.target ? `Against ${named(objection.target)}: ${line}` : line;
  });
}

const OBJECTIONS = '## Objections that nobody has answered';

export function beliefReport(belief: BeliefFindings, at: Date): string {
  const { standing, votes, pro, con, unanswered } = belief;
  const backing =
    votes > 0
      ? `Its direct reasons have ${plural(votes, 'vote')}.`
      : 'Nobody has voted on its direct reasons yet.';
  const moves = [...movesOf(belief, -1).slice(0, 2), ...movesOf(belief, 1).slice(0, 2)].map((move) => {
    const level = levelAt(move.standing);
    return `${moveLine(move, 'the standing', standing)}${level === levelAt(standing) ? '' : ` (${level})`}.`;
  });
  return page(
    [
      `# ${escaped(belief.title ?? belief.text)}`,
      belief.title !== undefined && escaped(belief.text),
      '## Verdict',
      `**${verdictOn(belief)}**, with a standing of ${whole(standing)}.${hasReasons(belief) ? ` ${backing}` : ''}`,
      ...['## Reasons for', sideOf(pro), '## Reasons against', sideOf(con)],
      ...changesSection(moves, [belief]),
      OBJECTIONS,
      unanswered.count > 0 ? listed(objectionLines(belief), unanswered.count) : 'None.',
    ],
    at,
  );
}

/** It says "about", since the table's standings are rounded too, and their difference may be one more or less. */
function position(margin: number): string {
  const points = whole(Math.abs(margin));
  return points === 0
    ? 'level with'
    : `about ${plural(points, 'point')} ${margin > 0 ? 'ahead of' : 'behind'}`;
}

function statusOf(standpoint: Standpoint | undefined): string {
  if (!standpoint) return '**Status: open.** Nothing has been decided yet.';
  const { decision, marginNow } = standpoint;
  return hasGoneStale(decision, marginNow)
    ? `**Status: stale.** The decision of ${day(decision.at)} needs another look.`
    : `**Status: decided** on ${day(decision.at)}.`;
}

function decisionSection({ decision, marginNow }: Standpoint, findings: QuestionFindings): Blocks {
  const { chosenId, rationale, margin, report } = decision;
  const chosen =
    findings.options.find(({ id }) => id === findings.chosenId) ??
    report.options.find(({ id }) => id === report.chosenId);
  const choice = chosenId === undefined ? 'none of the options' : chosen ? named(chosen) : NOT_SHOWN;
  const since =
    marginNow === undefined
      ? ' It is no longer among the options.'
      : position(marginNow) === position(margin)
        ? ''
        : ` Now it is ${position(marginNow)} the best alternative.`;
  return [
    '## Decision',
    `Chosen: ${choice}. The reason given:`,
    blockQuote(rationale),
    `When it was made, this choice was ${position(margin)} the best alternative.${since}`,
  ];
}

function leadOf({ leader, options, hasVotes }: QuestionFindings): string {
  if (!hasVotes) return 'No option leads, since nobody has voted on their reasons yet.';
  if (!leader) return `Too close to call: no option leads by ${LEADING_MARGIN} points or more.`;
  const option = options.find(({ id }) => id === leader.id);
  return `The leader is ${option ? named(option) : NOT_SHOWN}, by about ${plural(whole(leader.margin), 'point')}.`;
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
    table(['Option', 'Verdict', 'Standing', 'Votes on its reasons'], rows),
    optionCount > options.length &&
      `Not shown: ${plural(optionCount - options.length, 'option')} with a lower standing.`,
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

/** The result changes if the option in front falls, or if another rises. */
function upsetsOf({
  options,
  leader,
  hasVotes,
}: QuestionFindings): { line: string; isOvertaking: boolean }[] {
  const compared = options.filter(({ votes }) => votes > 0 || !hasVotes);
  const front = compared.find(({ id }) => id === leader?.id) ?? compared[0];
  if (!front) return [];
  const others = compared.filter((option) => option !== front);
  const upset = (
    option: BeliefFindings,
    move: Move,
    rival = option,
  ): { line: string; isOvertaking: boolean } => {
    const gap = whole(move.standing) - whole(rival.standing);
    const isOvertaking = rival !== option && (option === front ? gap < 0 : gap > 0);
    const comparison = `, ${gap < 0 ? 'below' : 'above'} the ${whole(rival.standing)} of ${named(rival)}`;
    return {
      line: `${moveLine(move, named(option), option.standing)}${isOvertaking ? comparison : ''}.`,
      isOvertaking,
    };
  };
  return [
    ...movesOf(front, -1)
      .slice(0, 2)
      .map((move) => upset(front, move, others[0])),
    ...others.slice(0, 2).flatMap((option) =>
      movesOf(option, 1)
        .slice(0, 1)
        .map((move) => upset(option, move, front)),
    ),
  ];
}

function upsetsSection(findings: QuestionFindings): Blocks {
  const upsets = upsetsOf(findings);
  const isFirm =
    findings.leader &&
    findings.options.length > 1 &&
    upsets.length > 0 &&
    !upsets.some(({ isOvertaking }) => isOvertaking);
  return [
    ...changesSection(
      upsets.map(({ line }) => line),
      findings.options,
    ),
    isFirm && 'None of these alone would put another option ahead.',
  ];
}

export function questionReport(
  findings: QuestionFindings,
  standpoint: Standpoint | undefined,
  at: Date,
): string {
  const { text, options } = findings;
  const objections = options.flatMap((option) =>
    option.unanswered.count > 0
      ? [`To ${named(option)}:`, listed(objectionLines(option), option.unanswered.count)]
      : [],
  );
  return page(
    [
      `# ${escaped(text)}`,
      statusOf(standpoint),
      ...(standpoint ? decisionSection(standpoint, findings) : []),
      ...optionsSection(findings),
      ...(options.length > 0
        ? [...upsetsSection(findings), OBJECTIONS, ...(objections.length > 0 ? objections : ['None.'])]
        : []),
    ],
    at,
  );
}

/** The page as it was when the decision was made. */
export function decisionReport(decision: ReportedDecision): string {
  return questionReport(decision.report, { decision, marginNow: decision.margin }, decision.at);
}
