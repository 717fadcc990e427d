import { compareText } from '../../common/collections.js';

export type ClaimRole = 'question' | 'thesis' | 'pro' | 'con';

const LABELS: Record<ClaimRole, string[]> = {
  question: ['question', 'frage', 'pregunta'],
  thesis: ['thesis', 'these', 'tesis', 'thèse'],
  pro: ['pro', 'pour', 'a favor'],
  con: ['con', 'contra', 'contre', 'kontra', 'en contra'],
};
const ROLES = new Map(
  Object.entries(LABELS).flatMap(([role, labels]) => labels.map((label) => [label, role as ClaimRole])),
);

/** A line that begins with a number such as `1.2.`. It opens a claim, or is part of a claim's text. */
export interface Heading {
  /** Without its last dot. */
  number: string;
  label?: string;
  /** What the label means, if it is one of Kialo's. */
  role?: ClaimRole;
  /** What follows the number and a known label. */
  text: string;
  /** Whether it ends at its label, as in the newer layout. */
  isBare: boolean;
}

const NUMBER = /^\s*(\d[\d.]*)\.(?:\s+|$)/;
// Typed by hand, a number can lack its last dot or the space after it. Only a known label then makes a heading.
const LOOSE_NUMBER = /^\s*(\d+\.[\d.]*\d)\.?\s*/;
// French puts a space before a colon, and Chinese and Japanese have a wide one.
const LABEL = /^([\p{L}\p{M}]{1,20}(?: [\p{L}\p{M}]{1,20})?) ?[:：]\s*/u;

export function headingOf(line: string): Heading | undefined {
  const exact = headingBy(NUMBER, line);
  if (exact) return exact;
  const loose = headingBy(LOOSE_NUMBER, line);
  return loose?.role ? loose : undefined;
}

function headingBy(pattern: RegExp, line: string): Heading | undefined {
  const [numbering, number] = pattern.exec(line) ?? [];
  if (numbering === undefined || number === undefined) return undefined;
  const rest = line.slice(numbering.length);
  const [labelling = '', label] = LABEL.exec(rest) ?? [];
  const role = label === undefined ? undefined : ROLES.get(label.normalize().toLowerCase());
  const isBare = label !== undefined && labelling === rest;
  return { number, label, role, text: role ? rest.slice(labelling.length) : rest, isBare };
}

export function isStartOfLabel(word: string): boolean {
  return [...ROLES.keys()].some((label) => label.startsWith(word.toLowerCase()));
}

/** The number of the claim above, or '' at the top. */
export function parentOf(number: string): string {
  return number.slice(0, Math.max(0, number.lastIndexOf('.')));
}

/** The number before it in a list: 1.2 for 1.3, and 1.0 for 1.1. */
export function siblingBefore(number: string): string {
  const start = number.lastIndexOf('.') + 1;
  return `${number.slice(0, start)}${Number(number.slice(start)) - 1}`;
}

/** Whether an export could go on with this number after that one, which is '' before the first claim. */
export function comesNext(number: string, previous: string): boolean {
  if (number === (previous === '' ? '1' : `${previous}.1`)) return true;
  return `${previous}.`.startsWith(`${siblingBefore(number)}.`);
}

export function comesBefore(number: string, other: string): boolean {
  const sortable = (text: string): string => text.replace(/\d+/g, (part) => part.padStart(9, '0'));
  return compareText(sortable(number), sortable(other)) < 0;
}
