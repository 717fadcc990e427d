// What the reports on a belief and on a question share. Each is one Markdown page, for a reader with two minutes.

import { whole } from '../../common/rounding.js';
import { caption } from '../../common/text.js';
import { isoDay } from '../../common/time.js';
import { interpret } from '../../debate/scoring/interpretation.js';
import type { BeliefFindings, Listed, Quote, ReasonFindings } from './findings.js';
import { bullets, escaped, link } from './markdown.js';

export type Blocks = (string | false | undefined)[];

const NAME_CHARACTERS = 100;
const LEGEND =
  'A standing runs from 0 to 100, and 50 is undecided. It weighs the reasons for and against, each as far as people back it.';

export const OBJECTIONS = '## Objections that nobody has answered';

export function page(blocks: Blocks, at: Date): string {
  return `${[...blocks, '---', `As of ${isoDay(at)}. ${LEGEND}`].filter(Boolean).join('\n\n')}\n`;
}

export function nameOf({ title, text }: Omit<Quote, 'id'>): string {
  return escaped(caption(title ?? text, NAME_CHARACTERS));
}

/** Within a sentence of ours, it loses its own full stop. */
export function named(quote: Omit<Quote, 'id'>): string {
  return `“${nameOf(quote).replace(/(?<![.\\])\.$/, '')}”`;
}

export function wordingOf({ title, text }: Quote): string {
  return title === undefined ? escaped(text) : `${escaped(title)}: ${escaped(text)}`;
}

export function hasReasons({ pro, con }: BeliefFindings): boolean {
  return pro.count + con.count > 0;
}

export function verdictOn(belief: BeliefFindings): string {
  return hasReasons(belief) ? interpret(belief.standing).level : 'No reasons yet';
}

function reasonLine(reason: ReasonFindings): string {
  const { votes, sources, sourceCount } = reason;
  const cited = sources.map(({ title, url }) => (url ? link(title, url) : escaped(title)));
  if (sourceCount > sources.length) cited.push(`${sourceCount - sources.length} more`);
  const backing = [
    votes && (votes.up + votes.down === 0 ? 'no votes' : `${votes.up} up, ${votes.down} down`),
    cited.length > 0 && `${sourceCount === 1 ? 'source' : 'sources'}: ${cited.join(', ')}`,
  ].filter(Boolean);
  return backing.length > 0 ? `${wordingOf(reason)} (${backing.join('; ')})` : wordingOf(reason);
}

function listed(lines: string[], count: number): string {
  const rest = (count - lines.length).toLocaleString('en');
  if (lines.length === 0) return `${rest}, no longer shown.`;
  return bullets(count > lines.length ? [...lines, `And ${rest} more.`] : lines);
}

export function sideOf({ main, count }: Listed<ReasonFindings>): string {
  return count > 0 ? listed(main.map(reasonLine), count) : 'None has been given.';
}

/** Those that the page has already given in full are only named. */
export function objectionsTo({ unanswered, con }: BeliefFindings): string {
  const lines = unanswered.main.map((objection) => {
    const line = con.main.some(({ id }) => id === objection.id) ? nameOf(objection) : reasonLine(objection);
    return objection.target ? `Against ${named(objection.target)}: ${line}` : line;
  });
  return listed(lines, unanswered.count);
}

export function supposing(crux: Quote, holds: boolean): string {
  return `If ${named(crux)} proves ${String(holds)}`;
}

export function moving(from: number, to: number): string {
  return `would ${to > from ? 'rise' : 'fall'} from ${whole(from)} to ${whole(to)}`;
}

export function changesSection(lines: string[], beliefs: readonly BeliefFindings[]): Blocks {
  const isUnknown = beliefs.some(({ cruxes }) => !cruxes);
  const nothing = beliefs.some(hasReasons)
    ? 'No single statement that is shown here would.'
    : 'Any reason would: none has been given yet.';
  return [
    '## What would change the result',
    lines.length > 0 ? bullets(lines) : !isUnknown && nothing,
    isUnknown && 'Part of the debate is too tangled to work this out for it.',
  ];
}
