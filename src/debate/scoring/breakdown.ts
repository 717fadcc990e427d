import { mean, sum } from '../../common/collections.js';
import type { Stance } from '../model/records.js';
import type { Figures } from './figures.js';
import { type Health, healthOf } from './health.js';
import { type Lifecycle, LIFECYCLES } from './lifecycle.js';

export interface SideSummary {
  count: number;
  averageOverall?: number;
  averageReasonRank?: number;
  averageHealth?: Health;
  lifecycles: { lifecycle: Lifecycle; count: number }[];
}

export interface Breakdown {
  supporting: SideSummary;
  opposing: SideSummary;
}

function meanHealth(healths: Health[]): Health | undefined {
  if (healths.length === 0) return undefined;
  const meanOf = (metric: keyof Health): number => sum(healths, (health) => health[metric]) / healths.length;
  return {
    strength: meanOf('strength'),
    integrity: meanOf('integrity'),
    freshness: meanOf('freshness'),
    relevance: meanOf('relevance'),
    impact: meanOf('impact'),
    overall: meanOf('overall'),
  };
}

/** A belief among the reasons is counted, and has neither health nor ReasonRank to average. */
function summarize(reasons: Figures[], now: Date): SideSummary {
  const argumentFigures = reasons.filter((reason) => reason.kind === 'ARGUMENT');
  const averageHealth = meanHealth(argumentFigures.map((argument) => healthOf(argument, now)));
  return {
    count: reasons.length,
    averageOverall: averageHealth?.overall,
    averageReasonRank: mean(argumentFigures, ({ reasonRank }) => reasonRank),
    averageHealth,
    lifecycles: LIFECYCLES.map((lifecycle) => ({
      lifecycle,
      count: reasons.filter((reason) => reason.lifecycle === lifecycle).length,
    })),
  };
}

export function breakdownOf(reasons: readonly { stance: Stance; node: Figures }[], now: Date): Breakdown {
  const side = (stance: Stance): SideSummary =>
    summarize(
      reasons.filter((reason) => reason.stance === stance).map(({ node }) => node),
      now,
    );
  return { supporting: side('SUPPORTS'), opposing: side('OPPOSES') };
}
