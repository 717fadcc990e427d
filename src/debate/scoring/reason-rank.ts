import { conclude, type Conclusion, termOf } from './conclusion.js';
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

/** Sums over the reasons on one side of a statement. */
class Side {
  count = 0;
  /** Of their weighted scores. */
  score = 0;
  /** Of their weighted scores, with a neutral one as 1. */
  weight = 0;
  /** Of their PageRanks, each divided among the statements that it supports. */
  passedRank = 0;
  stronglySupportedBeliefs = 0;

  add({ subject, rank: { weightedScore, pageRank }, supportedCount }: Source): void {
    this.count++;
    this.score += weightedScore;
    this.weight += weightedScore / NEUTRAL;
    this.passedRank += pageRank / supportedCount;
    if (subject.kind === 'BELIEF' && verdictOf(weightedScore) === 'STRONGLY_SUPPORTED')
      this.stronglySupportedBeliefs++;
  }

  meanScore(): number {
    return this.count === 0 ? 0 : this.score / this.count;
  }
}

interface Sides {
  supporters: Side;
  opposers: Side;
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

function sidesOf(reasons: readonly Reason[]): Sides {
  const sides = { supporters: new Side(), opposers: new Side() };
  for (const { stance, source } of reasons)
    (stance === 'SUPPORTS' ? sides.supporters : sides.opposers).add(source);
  return sides;
}

function pageRankOf({ supporters }: Sides): number {
  return 1 + DAMPING * supporters.passedRank;
}

function resistanceOf({ supporters, opposers }: Sides): number {
  return share(supporters.weight, opposers.weight);
}

function networkPositionOf({ supporters, opposers }: Sides, pageRank: number): number {
  const centrality = (100 * pageRank) / (1 + pageRank);
  const balance = share(supporters.count, opposers.count);
  const consistency = share(supporters.stronglySupportedBeliefs, opposers.stronglySupportedBeliefs);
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

const NO_SIDES = sidesOf([]);

function rankArgument(argument: ArgumentSubject, sides: Sides, now: Date): ArgumentRanking {
  const { evidenceSupport, expertConsensus, conditional } = argument;
  const pageRank = pageRankOf(sides);
  const resistance = resistanceOf(sides);
  const networkPosition = networkPositionOf(sides, pageRank);
  const reasonRank = reasonRankOf({ evidenceSupport, resistance, networkPosition, expertConsensus });
  const lifecycle = lifecycleOf({
    support: sides.supporters.meanScore(),
    opposition: sides.opposers.meanScore(),
    stale: isStale(argument, now),
    conditional,
  });
  const weightedScore = reasonRank * multiplierOf(lifecycle, argument);
  return { kind: 'ARGUMENT', weightedScore, lifecycle, pageRank, reasonRank, resistance, networkPosition };
}

function rankBelief(reasons: readonly Reason[]): BeliefRanking {
  const { conclusionScore, countedReasons } = conclude(
    reasons.map(({ source, stance }) => termOf({ rank: source.rank }, stance)),
  );
  const pageRank = pageRankOf(sidesOf(reasons));
  const weightedScore = conclusionScore;
  return { kind: 'BELIEF', weightedScore, lifecycle: 'ACTIVE', pageRank, conclusionScore, countedReasons };
}

function rankOf(subject: Subject, reasons: readonly Reason[], now: Date): Ranking {
  if (subject.kind === 'BELIEF') return rankBelief(reasons);
  return rankArgument(subject, reasons.length === 0 ? NO_SIDES : sidesOf(reasons), now);
}

/** Ranks a statement that is in no cycle. */
export function rankVertex(vertex: Vertex, now: Date): void {
  vertex.rank = rankOf(vertex.subject, vertex.reasons, now);
}

/**
 * Sets the ranks of a group whose outside reasons have theirs. A cycle takes two passes: its members are first
 * ranked by their outside reasons alone, and then by all, with those first figures standing for each other.
 */
export function rankGroup(group: Vertex[], now: Date): void {
  if (!isCycle(group)) {
    for (const vertex of group) rankVertex(vertex, now);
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
