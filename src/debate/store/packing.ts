// How a statement with its links comes from Neo4j, and how it lies in memory.

import { type Link, STATEMENT_KINDS } from '../model/records.js';
import { LIFECYCLES } from '../scoring/lifecycle.js';
import type { StatementOrigin, StoredArgument, StoredBelief, StoredStatement } from './nodes.js';

export interface StatementWithLinks {
  id: string;
  /** Without its caption and its origin, which only writes ask for. */
  node: StoredStatement;
  /** The links into it, from held statements too. */
  reasons: readonly Required<Link>[];
  targets: readonly Required<Link>[];
}

type Property =
  Exclude<keyof StoredBelief | keyof StoredArgument, keyof StatementOrigin | 'name'> | 'standingCaption';

/** Every node is a copy of this, so that all have one shape. V8 would make a dictionary of one built key by key. */
// prettier-ignore
const BLANK: Record<Property, undefined> = {
  id: undefined, kind: undefined, text: undefined, title: undefined, authorId: undefined, createdAt: undefined,
  held: undefined, holdReason: undefined, moderated: undefined, prior: undefined, givenCoherence: undefined,
  givenLinkage: undefined, givenImportance: undefined, fallacies: undefined, conditions: undefined,
  conditionValidities: undefined, otherwiseValidity: undefined, stakeholders: undefined,
  stakeholderMagnitudes: undefined, authorExpertise: undefined, coherence: undefined, linkage: undefined,
  importance: undefined, upVotes: undefined, downVotes: undefined, evidenceStrength: undefined,
  integrity: undefined, relevance: undefined, impact: undefined, evidenceSupport: undefined,
  expertConsensus: undefined, credence: undefined, freshSince: undefined, agesAt: undefined,
  conditional: undefined, resistance: undefined, networkPosition: undefined, pageRank: undefined,
  reasonRank: undefined, lifecycle: undefined, weightedScore: undefined, conclusionScore: undefined,
  countedReasons: undefined, strength: undefined, converged: undefined, circular: undefined, cycle: undefined,
  firstPassScore: undefined, firstPassLifecycle: undefined, lifecycleSince: undefined,
  lifecycleReason: undefined, killedBy: undefined, lastReasonRank: undefined, upExpertise: undefined,
  downExpertise: undefined, standing: undefined, standingBase: undefined, mostVerified: undefined,
  backers: undefined, authored: undefined, reasonCount: undefined, standingCaption: undefined,
};

const INSTANTS: Property[] = ['createdAt', 'freshSince', 'agesAt', 'lifecycleSince'];
const PLAIN = (Object.keys(BLANK) as Property[]).filter(
  (name) => name !== 'id' && name !== 'authorId' && !INSTANTS.includes(name),
);

/** The query's parameters: which properties a row lists, in order. */
export const LAYOUT = { plain: PLAIN, instants: INSTANTS };

/** One string for each of these words, and not one for each statement. */
const WORDS = new Map<unknown, string>([...STATEMENT_KINDS, ...LIFECYCLES].map((word) => [word, word]));
const NO_LINKS: readonly Required<Link>[] = [];

type Ends = [otherId: string, supports: boolean, premise?: boolean, unconfirmed?: boolean][];
export type Row = [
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

function unpack([id, authorId, plain, instants, reasons, targets]: Row, dateAt: DateAt): StatementWithLinks {
  const node: Record<Property, unknown> = { ...BLANK, id, authorId };
  PLAIN.forEach((name, index) => {
    if (plain[index] !== undefined) node[name] = plain[index];
  });
  INSTANTS.forEach((name, index) => (node[name] = dateAt(instants[index])));
  node.kind = WORDS.get(node.kind);
  node.lifecycle = WORDS.get(node.lifecycle);
  return {
    id,
    node: node as StoredStatement,
    reasons: linksOf(reasons, undefined, id),
    targets: linksOf(targets, id, undefined),
  };
}

export function unpackAll(rows: readonly Row[]): StatementWithLinks[] {
  const dateAt = sharedDates();
  return rows.map((row) => unpack(row, dateAt));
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
