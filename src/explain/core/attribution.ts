import { shuffler } from 'd3-array';
import { randomLcg } from 'd3-random';
import type { Reason, Vertex } from '../../beliefs/core/network.js';
import type { Stance } from '../../beliefs/core/records.js';
import { quadraticEnergy } from '../../beliefs/core/strength-models.js';
import { baseOf, contributionOf } from '../../beliefs/core/strength.js';
import { compareText, groupBy, mean } from '../../common/collections.js';
import { clamp, denoised } from '../../common/rounding.js';
import type { Steps } from '../../common/steps.js';

export interface Share {
  id: string;
  stance: Stance;
  points: number;
}

interface Player {
  reason: Reason;
  energy: number;
  value: number;
}

const MOST_EXACT = 12;
/** Beyond that, as many orders of arrival are drawn as this many arrivals allow, within the bounds below. */
const ARRIVALS = 1_000_000;
const FEWEST_ORDERS = 20;
const MOST_ORDERS = 20_000;
const SEED = 0.5;

function factorial(n: number): number {
  return n <= 1 ? 1 : n * factorial(n - 1);
}

/** A coalition is a set of bits. Each player gets what it adds to each, weighted by how often it arrives just then. */
function* valueExactly(players: Player[], worth: (energy: number) => number): Steps<void> {
  for (let coalition = 0; coalition < 2 ** players.length - 1; coalition++) {
    const absent = players.filter((_, place) => (coalition & (1 << place)) === 0);
    const energy = players.reduce(
      (total, player, place) => total + ((coalition >> place) & 1) * player.energy,
      0,
    );
    const chance =
      (factorial(players.length - absent.length) * factorial(absent.length - 1)) / factorial(players.length);
    for (const player of absent) player.value += chance * (worth(energy + player.energy) - worth(energy));
  }
  yield players.length * 2 ** players.length;
}

/** In every order the additions come to the whole, and each has its player's sign. So their means do too. */
function* valueBySampling(players: Player[], worth: (energy: number) => number): Steps<void> {
  const orders = clamp(Math.floor(ARRIVALS / players.length), FEWEST_ORDERS, MOST_ORDERS);
  const random = randomLcg(SEED);
  const waiting = [...players];
  for (let order = 0; order < orders; order++) {
    let energy = 0;
    for (const player of shuffler(random)(waiting)) {
      player.value += (worth(energy + player.energy) - worth(energy)) / orders;
      energy += player.energy;
    }
    yield players.length;
  }
  // Equal reasons have equal shares, whatever was drawn.
  for (const equals of groupBy(players, ({ energy }) => energy).values()) {
    const value = mean(equals, (player) => player.value) ?? 0;
    for (const player of equals) player.value = value;
  }
}

/** The Shapley values of a belief's direct reasons, which have their strengths. The largest come first. */
export function* attribute({ subject, reasons }: Vertex, now: Date): Steps<Share[]> {
  const players = reasons.map((reason) => ({
    reason,
    energy: (reason.stance === 'SUPPORTS' ? 1 : -1) * contributionOf(reason),
    value: 0,
  }));
  const base = baseOf(subject, now);
  const worth = (energy: number): number => 100 * quadraticEnergy(base, energy);
  yield* (players.length <= MOST_EXACT ? valueExactly : valueBySampling)(players, worth);
  const size = ({ points }: Share): number => denoised(Math.abs(points));
  return players
    .map(({ reason, value }) => ({ id: reason.source.id, stance: reason.stance, points: value }))
    .sort((a, b) => size(b) - size(a) || compareText(a.id, b.id));
}
