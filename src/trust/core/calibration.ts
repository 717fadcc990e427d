import { mean } from '../../common/collections.js';
import { denoised } from '../../common/rounding.js';
import type { Steps } from '../../common/steps.js';
import { DAY_MS } from '../../common/time.js';
import type { VerificationResult } from './events.js';
import type { Replay } from './replay.js';

export interface Calibration {
  predictions: number;
  brierScore?: number;
  accuracy?: number;
  surpriseRate?: number;
  overconfidence?: number;
  underconfidence?: number;
  staleShare?: number;
  meanClaimGap?: number;
  recommendation: string;
}

const OUTCOMES: Record<VerificationResult, number> = { DEMONSTRATED: 1, PARTIAL: 0.5, FAILED: 0 };
const EVEN_ODDS = 0.5;
const STALE_AFTER_MS = 60 * DAY_MS;
const FEWEST_PREDICTIONS = 5;
/** A mean error in one direction is worth acting on from here. */
const NOTABLE_BIAS = 0.15;

function recommend(figures: Omit<Calibration, 'recommendation'>): string {
  const { predictions, overconfidence = 0, underconfidence = 0, staleShare = 0, meanClaimGap = 0 } = figures;
  if (predictions < FEWEST_PREDICTIONS)
    return 'There are too few predictions to judge the model by. Test some concepts a second time.';
  if (overconfidence - underconfidence > NOTABLE_BIAS)
    return 'The model expects more than this person shows. Test again before relying on it.';
  if (staleShare > 0.5) return 'Most of the evidence is over 60 days old. Review what is due.';
  if (underconfidence - overconfidence > NOTABLE_BIAS)
    return 'This person shows more than the model expects. Give them tasks of a stronger modality.';
  if (Math.abs(meanClaimGap) > NOTABLE_BIAS)
    return `This person rates themselves ${meanClaimGap > 0 ? 'above' : 'below'} the evidence. Go through it with them.`;
  return 'The model shows no bias for this person.';
}

/** Predicts each event from the trust just before it. The replay must not have been played yet. */
export function* calibrate(
  replay: Replay,
  claims: ReadonlyMap<string, number>,
  now: number,
): Steps<Calibration> {
  const trials: { predicted: number; outcome: number; error: number }[] = [];
  yield* replay.playingSteps(now, ({ conceptId, at, result }) => {
    const { level, decayedConfidence } = replay.stateOf(conceptId, at);
    const [predicted, outcome] = [denoised(decayedConfidence), OUTCOMES[result]];
    if (level !== 'UNTESTED') trials.push({ predicted, outcome, error: predicted - outcome });
  });
  const trusted = replay
    .conceptIds()
    .map((id) => replay.stateOf(id, now))
    .filter(({ level }) => level !== 'UNTESTED');
  const figures = {
    predictions: trials.length,
    brierScore: mean(trials, ({ error }) => error ** 2),
    accuracy: mean(trials, ({ predicted, outcome }) =>
      Number(predicted >= EVEN_ODDS === outcome >= EVEN_ODDS),
    ),
    surpriseRate: mean(trials, ({ error }) => Number(Math.abs(error) > EVEN_ODDS)),
    overconfidence: mean(trials, ({ error }) => Math.max(0, error)),
    underconfidence: mean(trials, ({ error }) => Math.max(0, -error)),
    staleShare: mean(trusted, ({ clock = now }) => Number(now - clock > STALE_AFTER_MS)),
    meanClaimGap: mean([...claims], ([id, claim]) => claim - replay.stateOf(id, now).decayedConfidence),
  };
  return { ...figures, recommendation: recommend(figures) };
}
