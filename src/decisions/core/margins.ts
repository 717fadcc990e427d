// Which option of a question leads, and whether a decision still holds.

import { max } from 'd3-array';
import { denoised } from '../../common/rounding.js';
import type { DecisionRecord, Option } from '../../debate/model/questions.js';

export type QuestionState = 'OPEN' | 'DECIDED' | 'STALE';

/** The standing of a belief that nothing speaks for or against. */
export const UNDECIDED = 50;
export const LEADING_MARGIN = 5;
export const STALE_DROP = 10;

/** Otherwise anyone could upset a lead or a decision by adding a bare option. */
function isContender({ hasVotes, held }: Option): boolean {
  return hasVotes && !held;
}

function bestStanding(options: readonly Option[], apartFrom?: Option): number {
  return (
    max(options, (option) => (option !== apartFrom && isContender(option) ? option.standing : undefined)) ??
    UNDECIDED
  );
}

/** How far an option, or the choice of none, stands above the best alternative. */
export function marginOf(options: readonly Option[], option: Option | undefined): number {
  return denoised((option?.standing ?? UNDECIDED) - bestStanding(options, option));
}

export function leaderOf(options: readonly Option[]): Option | undefined {
  const best = bestStanding(options);
  const first = options.find((option) => isContender(option) && option.standing === best);
  return first && marginOf(options, first) >= LEADING_MARGIN ? first : undefined;
}

/** The margin of what was chosen, as the options stand. Undefined if it is deleted, held or no longer an option. */
export function presentMargin(
  options: readonly Option[],
  { chosenId, chosenIsGone }: DecisionRecord,
): number | undefined {
  if (chosenId === undefined) return marginOf(options, undefined);
  const chosen = options.find(({ id, held }) => id === chosenId && !held && !chosenIsGone);
  return chosen && marginOf(options, chosen);
}

export function hasGoneStale({ margin }: DecisionRecord, marginNow: number | undefined): boolean {
  return marginNow === undefined || denoised(margin - marginNow) >= STALE_DROP;
}

export function stateOf({
  options,
  latest,
}: {
  options: readonly Option[];
  latest?: DecisionRecord;
}): QuestionState {
  if (!latest) return 'OPEN';
  return hasGoneStale(latest, presentMargin(options, latest)) ? 'STALE' : 'DECIDED';
}
