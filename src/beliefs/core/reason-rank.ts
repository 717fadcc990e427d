import { sum } from '../../common/collections.js';
import type { Term } from './conclusion.js';
import { verdictOf } from './interpretation.js';
import type { StatementKind } from './records.js';
import { NEUTRAL, share } from './share.js';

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

export function pageRankOf({ supporters }: Sides): number {
  return 1 + DAMPING * sum(supporters, ({ passedRank }) => passedRank);
}

function shareBy({ supporters, opposers }: Sides, weightOf: (reason: RankedReason) => number): number {
  return share(sum(supporters, weightOf), sum(opposers, weightOf));
}

export function resistanceOf(sides: Sides): number {
  return shareBy(sides, ({ weightedScore }) => weightedScore / NEUTRAL);
}

export function networkPositionOf(sides: Sides, pageRank: number): number {
  const centrality = (100 * pageRank) / (1 + pageRank);
  const balance = shareBy(sides, () => 1);
  const consistency = shareBy(sides, ({ kind, weightedScore }) =>
    Number(kind === 'BELIEF' && verdictOf(weightedScore) === 'STRONGLY_SUPPORTED'),
  );
  return (centrality + balance + consistency) / 3;
}
