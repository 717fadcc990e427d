import { mean, sum } from '../../common/collections.js';
import type { StatementKind } from '../model/records.js';
import { conclude, type Conclusion, type Term } from './conclusion.js';
import { isStale } from './health.js';
import { NEUTRAL, share } from './inputs.js';
import { verdictOf } from './interpretation.js';
import { lifecycleOf, multiplierOf } from './lifecycle.js';
import {
  type ArgumentSubject,
  isCycle,
  type Rank,
  type Reason,
  type Source,
  type Subject,
  type Vertex,
} from './network.js';

export interface Factors {
  evidenceSupport: number;
  resistance: number;
  networkPosition: number;
  expertConsensus: number;
}

/** A reason as the statement that it bears on sees it. */
export interface RankedReason extends Term {
  kind: StatementKind;
  /** Its PageRank, divided among the statements that it supports. */
  passedRank: number;
}

export interface Sides {
  supporters: RankedReason[];
  opposers: RankedReason[];
}

const DAMPING = 0.85;

export function reasonRankOf({
  evidenceSupport,
  resistance,
  networkPosition,
  expertConsensus,
}: Factors): number {
  return 0.4 * evidenceSupport + 0.3 * resistance + 0.2 * networkPosition + 0.1 * expertConsensus;
}

function pageRankOf({ supporters }: Sides): number {
  return 1 + DAMPING * sum(supporters, ({ passedRank }) => passedRank);
}

function shareBy({ supporters, opposers }: Sides, weightOf: (reason: RankedReason) => number): number {
  return share(sum(supporters, weightOf), sum(opposers, weightOf));
}

function resistanceOf(sides: Sides): number {
  return shareBy(sides, ({ weightedScore }) => weightedScore / NEUTRAL);
}

function networkPositionOf(sides: Sides, pageRank: number): number {
  const centrality = (100 * pageRank) / (1 + pageRank);
  const balance = shareBy(sides, () => 1);
  const consistency = shareBy(sides, ({ kind, weightedScore }) =>
    Number(kind === 'BELIEF' && verdictOf(weightedScore) === 'STRONGLY_SUPPORTED'),
  );
  return (centrality + balance + consistency) / 3;
}

export interface BeliefRanking extends Rank, Conclusion {
  kind: 'BELIEF';
}

export interface ArgumentRanking extends Rank {
  kind: 'ARGUMENT';
  reasonRank: number;
  resistance: number;
  networkPosition: number;
}

export type Ranking = BeliefRanking | ArgumentRanking;

const NO_SIDES: Sides = { supporters: [], opposers: [] };

function rankArgument(argument: ArgumentSubject, sides: Sides, now: Date): ArgumentRanking {
  const { evidenceSupport, expertConsensus, conditional } = argument;
  const pageRank = pageRankOf(sides);
  const resistance = resistanceOf(sides);
  const networkPosition = networkPositionOf(sides, pageRank);
  const reasonRank = reasonRankOf({ evidenceSupport, resistance, networkPosition, expertConsensus });
  const lifecycle = lifecycleOf({
    support: mean(sides.supporters, ({ weightedScore }) => weightedScore) ?? 0,
    opposition: mean(sides.opposers, ({ weightedScore }) => weightedScore) ?? 0,
    stale: isStale(argument, now),
    conditional,
  });
  const weightedScore = reasonRank * multiplierOf(lifecycle, argument);
  return { kind: 'ARGUMENT', weightedScore, lifecycle, pageRank, reasonRank, resistance, networkPosition };
}

function rankedReason({ stance, source: { subject, rank, supportedCount } }: Reason): RankedReason {
  const { weightedScore, lifecycle, pageRank } = rank;
  return { kind: subject.kind, stance, weightedScore, lifecycle, passedRank: pageRank / supportedCount };
}

function rankOf(subject: Subject, reasons: readonly Reason[], now: Date): Ranking {
  if (reasons.length === 0 && subject.kind === 'ARGUMENT') return rankArgument(subject, NO_SIDES, now);
  const ranked = reasons.map(rankedReason);
  const sides: Sides = { supporters: [], opposers: [] };
  for (const reason of ranked)
    (reason.stance === 'SUPPORTS' ? sides.supporters : sides.opposers).push(reason);
  if (subject.kind === 'ARGUMENT') return rankArgument(subject, sides, now);
  const conclusion = conclude(ranked);
  const weightedScore = conclusion.conclusionScore;
  return { kind: 'BELIEF', weightedScore, lifecycle: 'ACTIVE', pageRank: pageRankOf(sides), ...conclusion };
}

/**
 * Sets the ranks of a group whose outside reasons have theirs. A cycle takes two passes: its members are first
 * ranked by their outside reasons alone, and then by all, with those first figures standing for each other.
 */
export function rankGroup(group: Vertex[], now: Date): void {
  if (!isCycle(group)) {
    for (const vertex of group) vertex.rank = rankOf(vertex.subject, vertex.reasons, now);
    return;
  }
  const members = new Set<Source>(group);
  for (const vertex of group) {
    const outside = vertex.reasons.filter(({ source }) => !members.has(source));
    vertex.rank = vertex.firstPass = rankOf(vertex.subject, outside, now);
  }
  const rankings = group.map((vertex) => [vertex, rankOf(vertex.subject, vertex.reasons, now)] as const);
  for (const [vertex, ranking] of rankings) vertex.rank = ranking;
}
