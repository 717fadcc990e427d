import type { OwnArgumentFigures, OwnBeliefFigures, OwnFigures } from './appraisal.js';
import { effectOf, type Effect, NO_EFFECT } from './conclusion.js';
import type { Lifecycle } from './lifecycle.js';
import type { Vertex } from './network.js';
import type { ArgumentRanking, BeliefRanking } from './ranking.js';
import type { Stance } from './records.js';

interface CommonScores {
  standing: number;
  strength: number;
  converged: boolean;
  circular: boolean;
  cycle?: string;
  firstPassScore?: number;
  firstPassLifecycle?: Lifecycle;
}

export type BeliefFigures = OwnBeliefFigures &
  BeliefRanking &
  CommonScores & {
    /** How many direct reasons it has that are not held. With none, it has no verdict. */
    reasonCount: number;
  };
export type ArgumentFigures = OwnArgumentFigures & ArgumentRanking & CommonScores;

/** Everything that is computed of a statement, and stored on its node. */
export type Figures = BeliefFigures | ArgumentFigures;

/** Both must be of the same statement, which has been scored. */
export function figuresOf(
  own: OwnFigures,
  { rank, standing, strength, converged, cycle, firstPass, reasons }: Vertex,
): Figures {
  const circular = cycle !== undefined;
  const [firstPassScore, firstPassLifecycle] = [firstPass?.weightedScore, firstPass?.lifecycle];
  if (own.kind === 'BELIEF') {
    const common = { standing, strength, converged, circular, cycle, firstPassScore, firstPassLifecycle };
    return { ...(rank as BeliefRanking), prior: own.prior, reasonCount: reasons.length, ...common };
  }
  const { weightedScore, lifecycle, pageRank, reasonRank, resistance, networkPosition } =
    rank as ArgumentRanking;
  const { kind, coherence, linkage, importance, upVotes, downVotes, upExpertise, downExpertise } = own;
  const { evidenceStrength, integrity, standingBase, mostVerified, backers, authored } = own;
  const { relevance, impact, evidenceSupport, expertConsensus, credence, freshSince, conditional } = own;
  // prettier-ignore
  return {
    kind, coherence, linkage, importance, upVotes, downVotes, upExpertise, downExpertise,
    evidenceStrength, integrity, standingBase, mostVerified, backers, authored,
    relevance, impact, evidenceSupport, expertConsensus, credence, freshSince, conditional,
    weightedScore, lifecycle, pageRank, reasonRank, resistance, networkPosition,
    standing, strength, converged, circular, cycle, firstPassScore, firstPassLifecycle,
  };
}

/** What one reason does to a belief's conclusion score. Within a cycle, a reason counts by its first pass. */
export function effectOn(belief: BeliefFigures, reason: Figures, stance: Stance, held = false): Effect {
  if (held) return NO_EFFECT;
  const inSameCycle = belief.circular && belief.cycle === reason.cycle;
  const weightedScore = (inSameCycle ? reason.firstPassScore : undefined) ?? reason.weightedScore;
  const lifecycle = (inSameCycle ? reason.firstPassLifecycle : undefined) ?? reason.lifecycle;
  return effectOf({ stance, weightedScore, lifecycle }, belief);
}
