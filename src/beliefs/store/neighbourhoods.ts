// What the cache keeps: each statement with its links. Pages, rescoring and explanations are all made of these.

import { byId } from '../../common/collections.js';
import type { EntrySource } from '../../neo4j/cache.js';
import { queriesIn } from '../../neo4j/queries.js';
import { runForRows } from '../../neo4j/rows.js';
import type { View } from '../../neo4j/view.js';
import { LIFECYCLES } from '../core/lifecycle.js';
import { type Link, STATEMENT_KINDS } from '../core/records.js';
import { idsAbove, idsBeneath } from './links.js';
import type { Properties, StatementOrigin, StoredArgument, StoredBelief, StoredStatement } from './nodes.js';
import { survivorIds } from './statements.js';

const cypher = queriesIn('beliefs/statements', ['neighbourhoods']);

export interface Neighbourhood {
  id: string;
  /** Without its caption and its origin, which only writes ask for. */
  node: StoredStatement;
  /** The links into it, from held statements too. */
  reasons: readonly Link[];
  targets: readonly Link[];
}

type Property = Exclude<keyof StoredBelief | keyof StoredArgument, keyof StatementOrigin | 'name'>;

/** Every node is a copy of this, so that all have one shape: a third of the memory, and faster to read. */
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
  downExpertise: undefined,
};

const INSTANTS: Property[] = ['createdAt', 'freshSince', 'agesAt', 'lifecycleSince'];
const PLAIN = (Object.keys(BLANK) as Property[]).filter(
  (name) => name !== 'id' && name !== 'authorId' && !INSTANTS.includes(name),
);

/** One string for each of these words, and not one for each statement. */
const WORDS = new Map<unknown, string>([...STATEMENT_KINDS, ...LIFECYCLES].map((word) => [word, word]));
const NO_LINKS: readonly Link[] = [];

type Ends = [otherId: string, supports: boolean][];
type Row = [
  id: string,
  authorId: string | undefined,
  plain: unknown[],
  instants: (number | undefined)[],
  reasons: Ends,
  targets: Ends,
];

function linksOf(ends: Ends, link: (otherId: string, stance: Link['stance']) => Link): readonly Link[] {
  if (ends.length === 0) return NO_LINKS;
  return ends.map(([otherId, supports]) => link(otherId, supports ? 'SUPPORTS' : 'OPPOSES'));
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

function unpack([id, authorId, plain, instants, reasons, targets]: Row, dateAt: DateAt): Neighbourhood {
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
    reasons: linksOf(reasons, (fromId, stance) => ({ fromId, toId: id, stance })),
    targets: linksOf(targets, (toId, stance) => ({ fromId: id, toId, stance })),
  };
}

/** Measured on V8. A character is counted at its widest. */
const BYTES = { node: 1_100, link: 80, item: 40, character: 2 };

function bytesOfValue(value: unknown): number {
  if (typeof value === 'string') return value.length * BYTES.character;
  return Array.isArray(value)
    ? value.reduce<number>((total, item) => total + BYTES.item + bytesOfValue(item), 0)
    : 0;
}

function bytesOf({ id, node, reasons, targets }: Neighbourhood): number {
  let bytes = BYTES.node + (reasons.length + targets.length) * (BYTES.link + id.length);
  for (const value of Object.values(node)) bytes += bytesOfValue(value);
  return bytes;
}

export const NEIGHBOURHOODS: EntrySource<Neighbourhood> = {
  async read(runner, ids) {
    const parameters = { plain: PLAIN, instants: INSTANTS };
    const rows = await runForRows<{ value: Row }>(runner, cypher.neighbourhoods, ids, parameters);
    const dateAt = sharedDates();
    return rows.map(({ value }) => unpack(value, dateAt));
  },
  bytesOf,
};

/** Those of the statements that exist, in the order of the ids. */
export function neighbourhoods(view: View, ids: readonly string[]): Promise<Neighbourhood[]> {
  return view.recall(NEIGHBOURHOODS, ids);
}

/** What reading it would give once the properties are set. */
export function withProperties(stored: Neighbourhood, properties: Properties): Neighbourhood {
  const node: Properties = { ...stored.node };
  for (const [name, value] of Object.entries(properties))
    node[name] = typeof value === 'bigint' ? Number(value) : value;
  return { ...stored, node: node as unknown as StoredStatement };
}

/** The id of a statement that was merged away gives the survivor. */
export async function recallStatements(
  view: View,
  ids: readonly string[],
): Promise<Map<string, StoredStatement>> {
  const found = new Map((await neighbourhoods(view, ids)).map(({ id, node }) => [id, node]));
  const missing = ids.filter((id) => !found.has(id));
  if (missing.length === 0) return found;
  const merged = await survivorIds(view, missing);
  const survivors = byId(await neighbourhoods(view, [...merged.values()]));
  for (const [id, survivorId] of merged) {
    const survivor = survivors.get(survivorId);
    if (survivor) found.set(id, survivor.node);
  }
  return found;
}

const WAYS = {
  up: { next: ({ targets }: Neighbourhood) => targets.map(({ toId }) => toId), query: idsAbove },
  down: { next: ({ reasons }: Neighbourhood) => reasons.map(({ fromId }) => fromId), query: idsBeneath },
};

type Way = keyof typeof WAYS;

/** The statements and all above or beneath them, nearest first, if that takes no query and they are few enough. */
export function walkInMemory(
  view: View,
  ids: readonly string[],
  way: Way,
  most = Infinity,
): Neighbourhood[] | undefined {
  const reached = new Set(ids);
  const found: Neighbourhood[] = [];
  for (const id of reached) {
    const each = view.peek(NEIGHBOURHOODS, id);
    if (!each || found.push(each) > most) return undefined;
    for (const nextId of WAYS[way].next(each)) reached.add(nextId);
  }
  return found;
}

/** Those of the statements that exist, and all above or beneath them. It takes a few queries at any depth. */
export async function walk(view: View, ids: readonly string[], way: Way): Promise<Neighbourhood[]> {
  const starts = (await neighbourhoods(view, ids)).map(({ id }) => id);
  return walkInMemory(view, starts, way) ?? neighbourhoods(view, [...(await WAYS[way].query(view, starts))]);
}
