// How a statement with its links comes from Neo4j, and how it lies in memory.

import { type Link, STATEMENT_KINDS } from '../model/records.js';
import {
  CONTENT_PROPERTIES,
  type Properties,
  type StatementWithLinks,
  type StoredArgument,
  type StoredStatement,
} from '../nodes.js';
import type { LifecycleInfo } from '../scoring/lifecycle-info.js';
import { LIFECYCLES } from '../scoring/lifecycle.js';
import { STATEMENT_FIGURES } from './figure-properties.js';

const LIFECYCLE_INFO: Record<keyof LifecycleInfo, true> = {
  lifecycleSince: true,
  lifecycleReason: true,
  killedBy: true,
  lastReasonRank: true,
};
const PROPERTIES = [
  ...new Set([
    'moderated',
    ...CONTENT_PROPERTIES,
    ...Object.keys({ ...STATEMENT_FIGURES, ...LIFECYCLE_INFO }),
  ]),
];

/** These come as numbers, which the driver reads faster. Any other datetime comes as it is. */
const INSTANTS: string[] = [
  'createdAt',
  'freshSince',
  'agesAt',
  'lifecycleSince',
] satisfies (keyof StoredArgument)[];
const PLAIN = PROPERTIES.filter((name) => !INSTANTS.includes(name));

/** The query's parameters: which properties a row lists, in order. */
export const LAYOUT = { plain: PLAIN, instants: INSTANTS };

/**
 * Every node is a copy of this, so that all have one shape. V8 makes a dictionary of an object that is built key by
 * key, which is slower and several times as large, but it gives a parsed one a fixed shape.
 */
const BLANK = JSON.parse(
  JSON.stringify(Object.fromEntries(['id', 'authorId', ...PROPERTIES].map((name) => [name, null]))),
) as Properties;
for (const name in BLANK) BLANK[name] = undefined;

/** One string for each of these words, and not one for each statement. */
const WORDS = new Map<unknown, string>([...STATEMENT_KINDS, ...LIFECYCLES].map((word) => [word, word]));
const NO_LINKS: readonly Required<Link>[] = [];

type Ends = [otherId: string, supports: boolean, premise?: boolean, unconfirmed?: boolean][];
export type StatementRow = [
  id: string,
  authorId: string | undefined,
  plain: unknown[],
  instants: (number | undefined)[],
  reasons: Ends,
  targets: Ends,
];

/** One of the two ids is the statement's own, and each of the ends gives the other. */
function linksOf(
  ends: Ends,
  fromId: string | undefined,
  toId: string | undefined,
): readonly Required<Link>[] {
  if (ends.length === 0) return NO_LINKS;
  return ends.map(([otherId, supports, premise = false, unconfirmed = false]) => ({
    fromId: fromId ?? otherId,
    toId: toId ?? otherId,
    stance: supports ? 'SUPPORTS' : 'OPPOSES',
    premise,
    unconfirmed,
  }));
}

type DateAt = (milliseconds: number | undefined) => Date | undefined;

/** Equal instants are common, and get one object between them. */
function sharedDates(): DateAt {
  const dates = new Map<number, Date>();
  return (milliseconds) => {
    if (milliseconds === undefined) return undefined;
    if (!dates.has(milliseconds)) dates.set(milliseconds, new Date(milliseconds));
    return dates.get(milliseconds);
  };
}

function decodeRow(
  [id, authorId, plain, instants, reasons, targets]: StatementRow,
  dateAt: DateAt,
): StatementWithLinks {
  const node: Properties = { ...BLANK, id, authorId };
  PLAIN.forEach((name, index) => {
    if (plain[index] !== undefined) node[name] = plain[index];
  });
  INSTANTS.forEach((name, index) => (node[name] = dateAt(instants[index])));
  node.kind = WORDS.get(node.kind);
  node.lifecycle = WORDS.get(node.lifecycle);
  return {
    id,
    node: node as unknown as StoredStatement,
    reasons: linksOf(reasons, undefined, id),
    targets: linksOf(targets, id, undefined),
  };
}

export function decodeRows(rows: readonly StatementRow[]): StatementWithLinks[] {
  const dateAt = sharedDates();
  return rows.map((row) => decodeRow(row, dateAt));
}

/** On the high side for V8: a character is counted at its widest, and nothing as shared. */
const BYTES = { node: 1_180, link: 96, item: 40, character: 2 };

function bytesOfValue(value: unknown): number {
  if (typeof value === 'string') return value.length * BYTES.character;
  return Array.isArray(value)
    ? value.reduce<number>((total, item) => total + BYTES.item + bytesOfValue(item), 0)
    : 0;
}

export function bytesOf({ id, node, reasons, targets }: StatementWithLinks): number {
  let bytes = BYTES.node + (reasons.length + targets.length) * (BYTES.link + id.length);
  for (const value of Object.values(node)) bytes += bytesOfValue(value);
  return bytes;
}

/** What reading it would give once the properties are set. */
export function withProperties(stored: StatementWithLinks, properties: Properties): StatementWithLinks {
  const node: Properties = { ...stored.node };
  for (const [name, value] of Object.entries(properties))
    node[name] = typeof value === 'bigint' ? Number(value) : value;
  return { ...stored, node: node as unknown as StoredStatement };
}
