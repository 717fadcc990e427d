import { mean } from '../../common/collections.js';
import { conclude, type Conclusion } from './conclusion.js';
import { isStale } from './health.js';
import { lifecycleOf, multiplierOf } from './lifecycle.js';
import {
  type ArgumentSubject,
  isCycle,
  type Reason,
  type Standing,
  type Subject,
  type Vertex,
} from './network.js';
import {
  networkPositionOf,
  pageRankOf,
  type RankedReason,
  reasonRankOf,
  resistanceOf,
  type Sides,
} from './reason-rank.js';

export interface BeliefRanking extends Standing, Conclusion {
  kind: 'BELIEF';
}

export interface ArgumentRanking extends Standing {
  kind: 'ARGUMENT';
  reasonRank: number;
  resistance: number;
  networkPosition: number;
}

export type Ranking = BeliefRanking | ArgumentRanking;

export interface RankedVertex {
  vertex: Vertex;
  ranking: Ranking;
  /** In a cycle, the figures by which the other members counted it. */
  firstPass?: Standing;
}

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

function rank(subject: Subject, reasons: Reason[], now: Date): Ranking {
  const ranked = reasons.map(({ stance, source: { kind, standing, supportedCount } }): RankedReason => ({
    kind,
    stance,
    weightedScore: standing.weightedScore,
    lifecycle: standing.lifecycle,
    passedRank: standing.pageRank / supportedCount,
  }));
  const sides = {
    supporters: ranked.filter(({ stance }) => stance === 'SUPPORTS'),
    opposers: ranked.filter(({ stance }) => stance === 'OPPOSES'),
  };
  if (subject.kind === 'ARGUMENT') return rankArgument(subject, sides, now);
  const conclusion = conclude(ranked);
  const weightedScore = conclusion.conclusionScore;
  return { kind: 'BELIEF', weightedScore, lifecycle: 'ACTIVE', pageRank: pageRankOf(sides), ...conclusion };
}

/**
 * Ranks a group whose outside reasons are ranked. A cycle takes two passes: its members are first ranked
 * by their outside reasons alone, and then by all, with those first figures standing for each other.
 */
export function rankGroup(group: Vertex[], now: Date): RankedVertex[] {
  const circular = isCycle(group);
  if (circular) {
    const members = new Set(group.map(({ source }) => source));
    for (const { subject, source, reasons } of group) {
      const outside = reasons.filter((reason) => !members.has(reason.source));
      source.standing = rank(subject, outside, now);
    }
  }
  const ranked = group.map((vertex) => ({
    vertex,
    ranking: rank(vertex.subject, vertex.reasons, now),
    firstPass: circular ? vertex.source.standing : undefined,
  }));
  for (const { vertex, ranking } of ranked) vertex.source.standing = ranking;
  return ranked;
}
