import { byId, compareText, required } from '../../common/collections.js';
import { connectedGroups, type Marks } from '../../common/graph.js';
import type { Lifecycle } from './lifecycle.js';
import type { Merits } from './merits.js';
import type { Link, Stance, StatementKind } from './records.js';
import { NEUTRAL } from './share.js';

/** What only a scenario gives an argument. */
export interface Suppositions {
  /** Takes the place of the multiplier of CONDITIONAL. */
  assumedValidity?: number;
  /** Scales its weight in the strength model. */
  recency?: number;
}

export interface BeliefSubject {
  kind: 'BELIEF';
  prior: number;
}

export interface ArgumentSubject extends Merits, Suppositions {
  kind: 'ARGUMENT';
}

/** What scoring takes from a statement itself. */
export type Subject = BeliefSubject | ArgumentSubject;

/** A statement to be scored. One that is held bears on nothing. */
export interface Candidate {
  id: string;
  held?: boolean;
  own: Subject;
}

/** What ReasonRank and the conclusion score take from a reason. */
export interface Standing {
  weightedScore: number;
  lifecycle: Lifecycle;
  pageRank: number;
}

/** A reason that is not scored again, because nothing beneath it has changed. */
export interface SettledReason extends Standing, Suppositions {
  id: string;
  kind: StatementKind;
  /** How many statements it supports, in the whole graph. */
  supportedCount: number;
  relevance?: number;
  strength: number;
  converged: boolean;
}

export interface ScoringGraph<Given extends Candidate = Candidate> {
  statements: readonly Given[];
  /** All that leave the statements, since one that leads outside still divides a PageRank, and those of the settled. */
  links: readonly Link[];
  settled?: readonly SettledReason[];
}

/** A statement in its role as a reason. Scoring fills in its figures, from the leaves up. */
export interface Source {
  id: string;
  kind: StatementKind;
  supportedCount: number;
  /** What its strength is multiplied by where it contributes. */
  weight: number;
  standing: Standing;
  strength: number;
  converged: boolean;
}

export interface Reason {
  source: Source;
  stance: Stance;
}

/** Strongly connected groups, each after everything that bears on it. Most have one member. */
export type Network = Vertex[][];

const UNSCORED: Standing = { weightedScore: NEUTRAL, lifecycle: 'ACTIVE', pageRank: 1 };

const NO_REASONS: readonly Reason[] = [];

function weightOf({
  kind,
  relevance = NEUTRAL,
  recency = 1,
}: Pick<SettledReason, 'kind' | 'relevance' | 'recency'>): number {
  return kind === 'ARGUMENT' ? (relevance / NEUTRAL) * recency : 1;
}

/** The scores that a statement has, as far as what it bears on takes them. */
export type Settled = Standing & Pick<Source, 'strength' | 'converged'>;

export function settledReason(
  id: string,
  own: Subject,
  scores: Settled,
  supportedCount: number,
): SettledReason {
  const { weightedScore, lifecycle, pageRank, strength, converged } = scores;
  const relevance = own.kind === 'ARGUMENT' ? own.relevance : undefined;
  return {
    id,
    kind: own.kind,
    relevance,
    supportedCount,
    weightedScore,
    lifecycle,
    pageRank,
    strength,
    converged,
  };
}

function sourceOf(reason: SettledReason): Source {
  const { id, kind, supportedCount, strength, converged } = reason;
  return { id, kind, supportedCount, weight: weightOf(reason), standing: reason, strength, converged };
}

/** A source that is to be scored. */
export class Vertex<Given extends Candidate = Candidate> implements Source {
  readonly id: string;
  readonly kind: StatementKind;
  readonly weight: number;
  subject: Subject;
  supportedCount = 0;
  standing = UNSCORED;
  strength = NEUTRAL;
  converged = true;
  reasons: readonly Reason[] = NO_REASONS;
  /** In a cycle, the figures by which the other members count it. */
  firstPass?: Standing = undefined;
  /** Names the cycle that it is in: the least id among the members. */
  cycle?: string = undefined;
  mark?: number = undefined;

  constructor(readonly given: Given) {
    this.id = given.id;
    this.kind = given.own.kind;
    this.weight = weightOf(given.own);
    this.subject = given.own;
  }

  addReason(reason: Reason): void {
    if (this.reasons === NO_REASONS) this.reasons = [reason];
    else (this.reasons as Reason[]).push(reason);
  }
}

export function verticesBeneath({ reasons }: Vertex): Vertex[] {
  const beneath: Vertex[] = [];
  for (const { source } of reasons) if (source instanceof Vertex) beneath.push(source as Vertex);
  return beneath;
}

export function isCycle(group: Vertex[]): boolean {
  return group[0]?.cycle !== undefined;
}

const MARKS: Marks<Vertex> = { get: (vertex) => vertex.mark, set: (vertex, mark) => (vertex.mark = mark) };

function bySourceId(a: Reason, b: Reason): number {
  return compareText(a.source.id, b.source.id);
}

/** Orders reasons by id, so that neither a sum of doubles nor a score depends on the order of the input. */
export function verticesOf<Given extends Candidate>({
  statements,
  links,
  settled = [],
}: ScoringGraph<Given>): Map<string, Vertex<Given>> {
  const sources = byId(settled.map(sourceOf));
  const vertices = new Map<string, Vertex<Given>>();
  for (const statement of statements) vertices.set(statement.id, new Vertex(statement));
  for (const { fromId, toId, stance } of links) {
    const from = vertices.get(fromId);
    if (from && stance === 'SUPPORTS') from.supportedCount++;
    if (from?.given.held) continue;
    // Only a link made by hand leads from a statement to itself.
    if (from && fromId === toId) from.cycle = fromId;
    vertices.get(toId)?.addReason({ source: from ?? required(sources, fromId), stance });
  }
  for (const { reasons } of vertices.values()) if (reasons.length > 1) (reasons as Reason[]).sort(bySourceId);
  return vertices;
}

export function groupsOf(vertices: ReadonlyMap<string, Vertex>): Network {
  const network = connectedGroups(vertices.values(), verticesBeneath, MARKS);
  for (const cycle of network.filter(({ length }) => length > 1)) {
    cycle.sort((a, b) => compareText(a.id, b.id));
    for (const member of cycle) member.cycle = cycle[0]?.id;
  }
  return network;
}
