import type { Stance } from '../model/records.js';
import { type Effect, effectOf, NO_EFFECT, termOf } from './conclusion.js';
import type {
  IntrinsicArgumentFigures,
  IntrinsicBeliefFigures,
  IntrinsicFigures,
} from './intrinsic-figures.js';
import type { Lifecycle } from './lifecycle.js';
import type { Vertex } from './network.js';
import type { ArgumentRanking, BeliefRanking } from './reason-rank.js';

interface CommonScores {
  standing: number;
  strength: number;
  converged: boolean;
  circular: boolean;
  cycle?: string;
  firstPassScore?: number;
  firstPassLifecycle?: Lifecycle;
}

export type BeliefFigures = IntrinsicBeliefFigures &
  BeliefRanking &
  CommonScores & {
    /** How many direct reasons it has that are not held. With none, it has no verdict. */
    reasonCount: number;
  };
export type ArgumentFigures = IntrinsicArgumentFigures & ArgumentRanking & CommonScores;

/** Everything that is computed of a statement, and stored on its node. */
export type Figures = BeliefFigures | ArgumentFigures;

/** Both must be of the same statement, which has been scored. */
export function figuresOf(
  intrinsic: IntrinsicFigures,
  { rank, standing, strength, converged, cycle, firstPass, reasons }: Vertex,
): Figures {
  const circular = cycle !== undefined;
  const firstPassScore = firstPass?.weightedScore;
  const firstPassLifecycle = firstPass?.lifecycle;
  if (intrinsic.kind === 'BELIEF') {
    const { kind, weightedScore, lifecycle, pageRank, conclusionScore, countedReasons } =
      rank as BeliefRanking;
    // prettier-ignore
    return {
      kind, weightedScore, lifecycle, pageRank, conclusionScore, countedReasons,
      prior: intrinsic.prior, reasonCount: reasons.length,
      standing, strength, converged, circular, cycle, firstPassScore, firstPassLifecycle,
    };
  }
  const { weightedScore, lifecycle, pageRank, reasonRank, resistance, networkPosition } =
    rank as ArgumentRanking;
  const { kind, coherence, linkage, importance, upVotes, downVotes, upExpertise, downExpertise } = intrinsic;
  const { evidenceStrength, integrity, standingBase, mostVerified, backers, authored } = intrinsic;
  const { relevance, impact, evidenceSupport, expertConsensus, credence, freshSince, conditional } =
    intrinsic;
  // prettier-ignore
  return {
    kind, coherence, linkage, importance, upVotes, downVotes, upExpertise, downExpertise,
    evidenceStrength, integrity, standingBase, mostVerified, backers, authored,
    relevance, impact, evidenceSupport, expertConsensus, credence, freshSince, conditional,
    weightedScore, lifecycle, pageRank, reasonRank, resistance, networkPosition,
    standing, strength, converged, circular, cycle, firstPassScore, firstPassLifecycle,
  };
}

/** What one reason does to a belief's conclusion score. */
export function effectOn(belief: BeliefFigures, reason: Figures, stance: Stance, held = false): Effect {
  if (held) return NO_EFFECT;
  const firstPass = { weightedScore: reason.firstPassScore, lifecycle: reason.firstPassLifecycle };
  return effectOf(termOf({ rank: reason, cycle: reason.cycle, firstPass }, stance, belief.cycle), belief);
}
