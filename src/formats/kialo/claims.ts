import { badLine } from '../../common/errors.js';
import type { ImportNotes } from '../import-notes.js';
import {
  comesBefore,
  comesNext,
  type Heading,
  isStartOfLabel,
  parentOf,
  type ClaimRole,
  siblingBefore,
} from './headings.js';
import type { KialoLayout, KialoLine } from './layout.js';

export interface Claim {
  number: string;
  line: number;
  role: ClaimRole;
  parent?: Claim;
  lines: string[];
}

/** The headings that come after a line. */
interface Ahead {
  next?: Heading;
  nextRegular?: Heading;
}

// What is left of a heading, such as "1.2" or "1.2. Co", when a file is cut in the middle of it.
const START_OF_HEADING = /^\s*(\d+\.[\d.]*)(?: (\p{L}+))?$/u;

/** Cuts the body into claims. A claim's own lines can be numbered too, so a number must fit its place. */
export function splitClaims({ body, isNewer }: KialoLayout, notes: ImportNotes): Claim[] {
  const claims: Claim[] = [];
  const byNumber = new Map<string, Claim>();
  const ahead = lookAhead(body);
  /** The number of the last line that was taken for part of the current claim's text. */
  let listedNumber: string | undefined;

  function opensClaim({ isRegular }: KialoLine, heading: Heading, { next, nextRegular }: Ahead): boolean {
    const { number, label, role, isBare } = heading;
    const previous = claims.at(-1)?.number ?? '';
    const isOrphan = parentOf(number) !== '' && !byNumber.has(parentOf(number));
    // It is only quoted if the numbering goes on after it as if it were not there.
    if (isOrphan && nextRegular && comesNext(nextRegular.number, previous)) return false;
    // Someone who inserts a claim by hand may leave two neighbours with one number.
    if (isRegular) return !byNumber.has(number) || isNewer || `${previous}.`.startsWith(`${number}.`);
    if (!comesNext(number, previous)) return false;
    if (nextRegular && !comesBefore(number, nextRegular.number)) return false;
    if (previous === '') return true;
    if (isNewer) return claims.at(-1)?.lines.length !== 0 && (role !== undefined || isBare);
    if (next && parentOf(next.number) === number) return true;
    return (
      listedNumber !== siblingBefore(number) && (label !== undefined || isPlaceOfThesis(number, byNumber))
    );
  }

  for (const [index, line] of body.entries()) {
    const { heading } = line;
    if (heading && opensClaim(line, heading, ahead[index] ?? {})) {
      const claim = claimAt(index + 1, heading, byNumber);
      if (byNumber.has(claim.number)) notes.countNamed('Claims that repeat a number, kept', claim.number);
      byNumber.set(claim.number, claim);
      claims.push(claim);
      listedNumber = undefined;
    } else if (claims.length > 0) {
      claims.at(-1)?.lines.push(line.text.trim());
      if (!heading) continue;
      listedNumber = heading.number;
      notes.countNamed("Numbered lines, kept as part of a claim's text", `line ${index + 1}`);
    } else if (line.text !== '') {
      notes.count('Lines of the title, skipped');
    }
  }
  checkEnd(body, claims.at(-1));
  return claims;
}

function lookAhead(body: readonly KialoLine[]): Ahead[] {
  let ahead: Ahead = {};
  const backwards = body.toReversed().map(({ heading, isRegular }) => {
    const own = ahead;
    if (heading) ahead = { next: heading, nextRegular: isRegular ? heading : ahead.nextRegular };
    return own;
  });
  return backwards.reverse();
}

/** A thesis stands at the top, or directly beneath a question, which has no pros and cons. */
function isPlaceOfThesis(number: string, byNumber: ReadonlyMap<string, Claim>): boolean {
  const neighbour = byNumber.get(siblingBefore(number))?.role ?? 'thesis';
  return parentOf(number) === '' || (parentOf(parentOf(number)) === '' && neighbour === 'thesis');
}

function claimAt(line: number, heading: Heading, byNumber: ReadonlyMap<string, Claim>): Claim {
  const { number, text } = heading;
  const above = parentOf(number);
  const parent = byNumber.get(above);
  if (above !== '' && !parent) {
    throw badLine(line, `The claim ${number}. belongs beneath ${above}., which does not come before it.`);
  }
  return {
    number,
    line,
    role: roleOf(line, heading, isPlaceOfThesis(number, byNumber)),
    parent,
    lines: text === '' ? [] : [text],
  };
}

function roleOf(line: number, { number, label, role, isBare }: Heading, mayBeThesis: boolean): ClaimRole {
  if (role) return role;
  // The older layout does not label a thesis, and "Resolved:" is then part of its text.
  if (mayBeThesis && !isBare && (label === undefined || parentOf(number) === '')) return 'thesis';
  const found = label === undefined ? 'no label' : `the unknown label "${label}"`;
  throw badLine(line, `The claim ${number}. has ${found}. Write Pro, Con, Thesis or Question.`);
}

function checkEnd(body: readonly KialoLine[], last: Claim | undefined): void {
  const end = body.findLastIndex(({ text }) => text !== '');
  if (!last) throw badLine(end + 1, 'This Kialo export has no claims, and may be cut short.');
  if (!last.lines.some(Boolean) || endsInHeading(body[end]?.text ?? '', last, end + 1)) {
    throw badLine(end + 1, 'The file ends before the text of its last claim, so it was cut short.');
  }
}

function endsInHeading(text: string, last: Claim, line: number): boolean {
  const [, numbering = '', word = ''] = START_OF_HEADING.exec(text) ?? [];
  const number = numbering.replace(/\.$/, '');
  if (!number.includes('.') || !isStartOfLabel(word)) return false;
  if (last.line === line) return true;
  const followsText = last.lines.filter(Boolean).length > 1;
  return followsText && (comesNext(number, last.number) || last.number.startsWith(number));
}
