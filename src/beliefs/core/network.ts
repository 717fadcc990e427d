import { compareText, required } from '../../common/collections.js';
import { connectedGroups } from '../../common/graph.js';
import type { Lifecycle } from './lifecycle.js';
import type { Merits } from './merits.js';
import type { Link, Stance, StatementKind } from './records.js';
import { NEUTRAL } from './share.js';

interface Placed {
  id: string;
  /** How many statements it supports, in the whole graph. */
  supportedCount: number;
}

/** What only a scenario gives an argument. */
export interface Suppositions {
  /** Takes the place of the multiplier of CONDITIONAL. */
  assumedValidity?: number;
  /** Scales its weight in the strength model. */
  recency?: number;
}

export interface BeliefSubject extends Placed {
  kind: 'BELIEF';
  prior: number;
}

export interface ArgumentSubject extends Placed, Merits, Suppositions {
  kind: 'ARGUMENT';
}

/** A statement to be scored. */
export type Subject = BeliefSubject | ArgumentSubject;

export type SubjectFigures = Omit<BeliefSubject, keyof Placed> | Omit<ArgumentSubject, keyof Placed>;

/** What ReasonRank and the conclusion score take from a reason. */
export interface Standing {
  weightedScore: number;
  lifecycle: Lifecycle;
  pageRank: number;
}

/** A reason that is not scored again, because nothing beneath it has changed. */
export interface SettledReason extends Placed, Standing, Suppositions {
  kind: StatementKind;
  relevance?: number;
  strength: number;
  converged: boolean;
}

/** The subjects, every link into them, and the reasons at the far ends of those that lead outside. */
export interface ScoringGraph {
  subjects: readonly Subject[];
  links: readonly Link[];
  settled?: readonly SettledReason[];
}

/** A statement in its role as a reason. Scoring fills in its figures, from the leaves up. */
export interface Source extends Placed {
  kind: StatementKind;
  /** What its strength is multiplied by where it contributes. */
  weight: number;
  standing: Standing;
  strength: number;
  converged: boolean;
  /** Set for a subject, and not for a settled reason. */
  vertex?: Vertex;
}

export interface Reason {
  source: Source;
  stance: Stance;
}

export interface Vertex {
  subject: Subject;
  source: Source;
  reasons: Reason[];
}

/** Strongly connected groups, each after everything that bears on it. Most have one member. */
export type Network = Vertex[][];

const UNSCORED = {
  weightedScore: NEUTRAL,
  lifecycle: 'ACTIVE',
  pageRank: 1,
  strength: NEUTRAL,
  converged: true,
} as const;

function sourceOf(
  statement: Subject | SettledReason,
  figures: Standing & Pick<Source, 'strength' | 'converged'>,
): Source {
  const { id, kind, supportedCount } = statement;
  const weight =
    statement.kind === 'ARGUMENT'
      ? ((statement.relevance ?? NEUTRAL) / NEUTRAL) * (statement.recency ?? 1)
      : 1;
  const { strength, converged } = figures;
  return { id, kind, supportedCount, weight, standing: figures, strength, converged, vertex: undefined };
}

export function subjectsBeneath({ reasons }: Vertex): Vertex[] {
  const beneath: Vertex[] = [];
  for (const { source } of reasons) if (source.vertex) beneath.push(source.vertex);
  return beneath;
}

export function isCycle(group: Vertex[]): boolean {
  return (
    group.length > 1 || group.some((vertex) => vertex.reasons.some(({ source }) => source === vertex.source))
  );
}

/** Orders everything by id, so that neither a sum of doubles nor a score depends on the order of the input. */
export function networkOf({ subjects, links, settled = [] }: ScoringGraph): Network {
  const sources = new Map(settled.map((reason) => [reason.id, sourceOf(reason, reason)]));
  const vertices = subjects.map((subject): Vertex => {
    const source = sourceOf(subject, UNSCORED);
    sources.set(subject.id, source);
    return (source.vertex = { subject, source, reasons: [] });
  });
  for (const { fromId, toId, stance } of links) {
    required(sources, toId).vertex?.reasons.push({ source: required(sources, fromId), stance });
  }
  const byId = (a: { source: Source }, b: { source: Source }): number =>
    compareText(a.source.id, b.source.id);
  for (const { reasons } of vertices) if (reasons.length > 1) reasons.sort(byId);
  return connectedGroups(vertices, subjectsBeneath).map((group) =>
    group.length > 1 ? group.sort(byId) : group,
  );
}
