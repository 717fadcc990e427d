import { byId, compareText, required, sortInPlace } from '../../common/collections.js';
import { connectedGroups, type VisitState } from '../../common/graph.js';
import type { Link, Stance } from '../model/records.js';
import { NEUTRAL } from './inputs.js';
import type { IntrinsicScores } from './intrinsic-scores.js';
import type { Lifecycle } from './lifecycle.js';

/** What only a scenario gives an argument. */
export interface Overrides {
  /** Takes the place of the multiplier of CONDITIONAL. */
  assumedValidity?: number;
  /** Scales what it contributes to a strength or a standing. */
  recency?: number;
}

export interface BeliefSubject {
  kind: 'BELIEF';
  prior: number;
}

export interface ArgumentSubject extends IntrinsicScores, Overrides {
  kind: 'ARGUMENT';
}

/** What scoring takes from a statement itself. */
export type Subject = BeliefSubject | ArgumentSubject;

/** A statement to be scored. One that is held bears on nothing. */
export interface Candidate {
  id: string;
  held?: boolean;
  intrinsic: Subject;
  /** Fixes its strength and standing at 100 or 0, whatever is beneath it. */
  supposed?: boolean;
}

/** What ReasonRank and the conclusion score take from a reason. */
export interface Rank {
  weightedScore: number;
  lifecycle: Lifecycle;
  pageRank: number;
}

/** The scores that a statement has, as far as what it bears on takes them. */
export interface FixedScores extends Rank {
  strength: number;
  standing: number;
  converged: boolean;
}

/** A statement in its role as a reason. Scoring fills in its figures, from the leaves up. */
export interface Source {
  id: string;
  subject: Subject;
  /** How many statements it supports, in the whole graph. */
  supportedCount: number;
  /** What its score is multiplied by where it contributes. */
  weight: number;
  recency: number;
  rank: Rank;
  strength: number;
  standing: number;
  converged: boolean;
}

export interface ScoringGraph<Given extends Candidate = Candidate> {
  statements: readonly Given[];
  /** All that leave the statements, since one that leads outside still divides a PageRank, and those of the settled. */
  links: readonly Link[];
  /** Reasons that are not scored again, because nothing beneath them has changed. */
  settled?: readonly Source[];
}

export interface Reason {
  source: Source;
  stance: Stance;
  premise: boolean;
  unconfirmed: boolean;
}

/** Strongly connected groups, each after everything that bears on it. Most have one member. */
export type Network = Vertex[][];

const UNRANKED: Rank = { weightedScore: NEUTRAL, lifecycle: 'ACTIVE', pageRank: 1 };

const NO_REASONS: readonly Reason[] = [];

function weightOf(subject: Subject): number {
  return subject.kind === 'ARGUMENT' ? subject.relevance / NEUTRAL : 1;
}

/** A statement that has its scores, as a reason. */
export function sourceOf(id: string, subject: Subject, scores: FixedScores, supportedCount: number): Source {
  const { strength, standing, converged } = scores;
  const weight = weightOf(subject);
  return { id, subject, supportedCount, weight, recency: 1, rank: scores, strength, standing, converged };
}

/** `leaving` has all the links from the statement. */
export function settledSource(
  id: string,
  subject: Subject,
  scores: FixedScores,
  leaving: readonly Link[],
): Source {
  return sourceOf(id, subject, scores, leaving.filter(({ stance }) => stance === 'SUPPORTS').length);
}

function bySourceId(a: Reason, b: Reason): number {
  return compareText(a.source.id, b.source.id);
}

/** A source that is to be scored. */
export class Vertex<Given extends Candidate = Candidate> implements Source {
  readonly id: string;
  readonly weight: number;
  readonly recency: number;
  subject: Subject;
  supposed?: boolean;
  supportedCount = 0;
  rank = UNRANKED;
  strength = NEUTRAL;
  standing = NEUTRAL;
  converged = true;
  reasons = NO_REASONS;
  /** Its reasons in two parts, as strength and standing take them. */
  premises = NO_REASONS;
  otherReasons = NO_REASONS;
  /** In a cycle, the figures by which the other members count it. */
  firstPass?: Rank = undefined;
  /** Names the cycle that it is in: the least id among the members. */
  cycle?: string = undefined;
  mark?: number = undefined;

  constructor(readonly given: Given) {
    const { id, intrinsic, supposed } = given;
    this.id = id;
    this.weight = weightOf(intrinsic);
    this.recency = intrinsic.kind === 'ARGUMENT' ? (intrinsic.recency ?? 1) : 1;
    this.subject = intrinsic;
    this.supposed = supposed;
  }

  addReason(source: Source, { stance, premise, unconfirmed }: Link): void {
    const reason = {
      source,
      stance,
      // A link that was made by hand can have the flag where it means nothing.
      premise: premise === true && stance === 'SUPPORTS' && this.subject.kind === 'ARGUMENT',
      unconfirmed: unconfirmed === true,
    };
    if (this.reasons === NO_REASONS) this.reasons = [reason];
    else (this.reasons as Reason[]).push(reason);
  }

  /** Orders its reasons by id, so that neither a sum of doubles nor a score depends on the order of the input. */
  arrangeReasons(): void {
    const { reasons } = this;
    if (reasons.length > 1) sortInPlace(reasons as Reason[], bySourceId);
    this.otherReasons = reasons;
    if (!reasons.some(({ premise }) => premise)) return;
    this.premises = reasons.filter(({ premise }) => premise);
    this.otherReasons = reasons.filter(({ premise }) => !premise);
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

const VISIT_STATE: VisitState<Vertex> = {
  get: (vertex) => vertex.mark,
  set: (vertex, mark) => (vertex.mark = mark),
};

export function verticesOf<Given extends Candidate>({
  statements,
  links,
  settled = [],
}: ScoringGraph<Given>): Map<string, Vertex<Given>> {
  const sources = byId(settled);
  const vertices = new Map<string, Vertex<Given>>();
  for (const statement of statements) vertices.set(statement.id, new Vertex(statement));
  for (const link of links) {
    const { fromId, toId, stance } = link;
    const from = vertices.get(fromId);
    if (from && stance === 'SUPPORTS') from.supportedCount++;
    if (from?.given.held) continue;
    // Only a link made by hand leads from a statement to itself.
    if (from && fromId === toId) from.cycle = fromId;
    vertices.get(toId)?.addReason(from ?? required(sources, fromId), link);
  }
  for (const vertex of vertices.values()) vertex.arrangeReasons();
  return vertices;
}

/** Orders the members by id, and names the cycle after the first. */
export function arrangeCycle(members: Vertex[]): void {
  members.sort((a, b) => compareText(a.id, b.id));
  for (const member of members) member.cycle = members[0]?.id;
}

/** The groups of these vertices, and of all beneath them. */
export function groupsOf(vertices: Iterable<Vertex>): Network {
  const network = connectedGroups(vertices, verticesBeneath, VISIT_STATE);
  for (const group of network) if (group.length > 1) arrangeCycle(group);
  return network;
}
