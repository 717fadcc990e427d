// What would change the result of a question. A statement may bear on several options, so each supposition is
// followed through all of them before they are compared.

import { max } from 'd3-array';
import { byId } from '../../common/collections.js';
import { whole } from '../../common/rounding.js';
import type { Option } from '../../debate/model/questions.js';
import type { BeliefFindings, Quote } from './findings.js';
import { leaderOf, marginOf } from './margins.js';

export interface Upset {
  crux: Quote;
  holds: boolean;
  moves: { option: BeliefFindings; to: number }[];
  changesLeader: boolean;
  /** Who would lead then. */
  leader?: BeliefFindings;
}

const MOST_UPSETS = 4;

/** Those that change the leader come first. Then come those that narrow its lead most or, with none, move an option most. */
export function upsetsOf(shown: readonly BeliefFindings[]): Upset[] {
  const hasVotes = shown.some(({ votes }) => votes > 0);
  const compared = shown.filter(({ votes }) => votes > 0 || !hasVotes);
  const contenders = (standingOf: (option: BeliefFindings) => number): Option[] =>
    compared.map((option) => ({ id: option.id, standing: standingOf(option), hasVotes }));
  const present = contenders(({ standing }) => standing);
  const leader = leaderOf(present);

  function upsetBy(crux: Quote, holds: boolean): Upset & { size: number } {
    const standingOf = ({ cruxes, standing }: BeliefFindings): number =>
      cruxes?.find(({ id }) => id === crux.id)?.[holds ? 'ifTrue' : 'ifFalse'] ?? standing;
    const supposed = contenders(standingOf);
    const leaderId = leaderOf(supposed)?.id;
    const moves = compared
      .map((option) => ({ option, to: standingOf(option) }))
      .filter(({ option, to }) => whole(to) !== whole(option.standing));
    const size = leader
      ? marginOf(present, leader) - marginOf(supposed, supposed[present.indexOf(leader)])
      : (max(moves, ({ option, to }) => Math.abs(to - option.standing)) ?? 0);
    return {
      crux,
      holds,
      moves,
      changesLeader: leaderId !== leader?.id,
      leader: compared.find(({ id }) => id === leaderId),
      size,
    };
  }

  return [...byId(compared.flatMap(({ cruxes = [] }) => cruxes)).values()]
    .flatMap((crux) => [upsetBy(crux, false), upsetBy(crux, true)])
    .filter(({ moves, size }) => moves.length > 0 && size > 0)
    .sort((a, b) => Number(b.changesLeader) - Number(a.changesLeader) || b.size - a.size)
    .slice(0, MOST_UPSETS);
}
