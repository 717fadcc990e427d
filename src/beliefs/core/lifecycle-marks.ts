import { compareText, groupBy, mean, required } from '../../common/collections.js';
import { whole } from '../../common/rounding.js';
import type { Term } from './conclusion.js';
import { type ArgumentFigures, countedAs, type ScoredStatement } from './figures.js';
import { LEAST_FRESHNESS, staleFrom } from './health.js';
import { isDead, type Lifecycle } from './lifecycle.js';
import type { Debate, Stance } from './records.js';
import { countedLinks } from './topology.js';

/** When an argument entered its status, and why. One that has been as it is from the start has none. */
export interface LifecycleMarks {
  lifecycleSince: Date;
  lifecycleReason: string;
  killedBy?: string[];
  lastReasonRank?: number;
}

export type NamedTerm = Term & { id: string };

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

/** The marks of an argument that has just entered its status, or undefined if it has not. */
export function marksAfter(
  earlier: Earlier,
  argument: ArgumentFigures,
  reasons: () => readonly NamedTerm[],
  at: Date,
): LifecycleMarks | undefined {
  const { lifecycle } = argument;
  const isNew = earlier.lifecycle === undefined;
  if (lifecycle === earlier.lifecycle || (isNew && (lifecycle === 'ACTIVE' || lifecycle === 'CONDITIONAL')))
    return undefined;
  const terms = reasons();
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

/** The marks that the arguments of a debate get when it is first scored. */
export function firstMarks(
  { statements, links }: Debate,
  scored: ReadonlyMap<string, ScoredStatement>,
  now: Date,
): Map<string, LifecycleMarks> {
  const linksTo = groupBy(countedLinks(statements, links), ({ toId }) => toId);
  const all = new Map<string, LifecycleMarks>();
  for (const [id, { figures }] of scored) {
    const reasons = (): NamedTerm[] =>
      (linksTo.get(id) ?? []).map(({ fromId, stance }) => ({
        id: fromId,
        stance,
        ...countedAs(figures, required(scored, fromId).figures),
      }));
    const marks = figures.kind === 'ARGUMENT' && marksAfter({}, figures, reasons, now);
    if (marks) all.set(id, marks);
  }
  return all;
}
