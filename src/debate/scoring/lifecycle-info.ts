import { compareText, mean } from '../../common/collections.js';
import { whole } from '../../common/rounding.js';
import type { Stance } from '../model/records.js';
import { type Term, termOf } from './conclusion.js';
import type { ArgumentFigures } from './figures.js';
import { LEAST_FRESHNESS, staleFrom } from './health.js';
import { isDead, type Lifecycle } from './lifecycle.js';
import type { Vertex } from './network.js';

/** When an argument entered its status, and why. One that has been as it is from the start has none. */
export interface LifecycleInfo {
  lifecycleSince: Date;
  lifecycleReason: string;
  killedBy?: string[];
  lastReasonRank?: number;
}

/** The figures before a change. A new argument has none. */
export interface Earlier {
  lifecycle?: Lifecycle;
  reasonRank?: number;
  lastReasonRank?: number;
}

/** An obituary names at most this many of the strongest objections. */
const MOST_KILLERS = 20;

export function reasonAtStart(lifecycle: Lifecycle): string {
  return lifecycle === 'CONDITIONAL'
    ? 'It holds only under its conditions.'
    : 'It is fresh, has no conditions, and no objections outweigh it.';
}

function reasonFor(
  { lifecycle, freshSince }: ArgumentFigures,
  reasons: readonly Term[],
  earlier?: Lifecycle,
): string {
  const averageOf = (stance: Stance): number =>
    whole(
      mean(
        reasons.filter((reason) => reason.stance === stance),
        ({ weightedScore }) => weightedScore,
      ) ?? 0,
    );
  const balance = `its objections averaged ${averageOf('OPPOSES')} and its support ${averageOf('SUPPORTS')}`;
  switch (lifecycle) {
    case 'REFUTED':
      return `It was refuted: ${balance}.`;
    case 'WEAKENED':
      return `It was outweighed: ${balance}.`;
    case 'OUTDATED':
      return `Its freshness fell below ${LEAST_FRESHNESS}: neither it nor its evidence is newer than ${freshSince.toISOString().slice(0, 10)}.`;
    default:
      return `${reasonAtStart(lifecycle)} It was ${earlier?.toLowerCase() ?? 'new'} before.`;
  }
}

/** What is recorded of an argument that has just entered its status, or undefined if it has not. */
export function lifecycleInfoAfter(
  earlier: Earlier,
  argument: ArgumentFigures,
  vertex: Vertex,
  at: Date,
): LifecycleInfo | undefined {
  const { lifecycle } = argument;
  const isNew = earlier.lifecycle === undefined;
  if (lifecycle === earlier.lifecycle || (isNew && (lifecycle === 'ACTIVE' || lifecycle === 'CONDITIONAL')))
    return undefined;
  const terms = vertex.reasons.map(({ source, stance }) => ({
    id: source.id,
    ...termOf(source, stance, vertex.cycle),
  }));
  const objections = terms
    .filter(({ stance }) => stance === 'OPPOSES')
    .sort((a, b) => b.weightedScore - a.weightedScore || compareText(a.id, b.id));
  return {
    lifecycleSince: isNew && lifecycle === 'OUTDATED' ? staleFrom(argument.freshSince) : at,
    lifecycleReason: reasonFor(argument, terms, earlier.lifecycle),
    killedBy: lifecycle === 'REFUTED' ? objections.slice(0, MOST_KILLERS).map(({ id }) => id) : undefined,
    lastReasonRank: isDead(lifecycle)
      ? (earlier.lastReasonRank ?? earlier.reasonRank ?? argument.reasonRank)
      : undefined,
  };
}
