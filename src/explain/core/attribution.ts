import { shuffler } from 'd3-array';
import { randomLcg } from 'd3-random';
import { compareText, groupBy, mean } from '../../common/collections.js';
import { clamp, denoised } from '../../common/rounding.js';
import type { Steps } from '../../common/steps.js';
import type { Stance } from '../../debate/model/records.js';
import type { Reason, Vertex } from '../../debate/scoring/network.js';
import { standingAt, voiceOf, Voices } from '../../debate/scoring/standing.js';
import { baseOf, contributionOf, quadraticEnergy } from '../../debate/scoring/strength.js';

export interface Share {
  id: string;
  stance: Stance;
  points: number;
}

interface Player {
  reason: Reason;
  /** What it brings: positive for a supporter, negative for an opposer. */
  force: number;
  value: number;
}

/** The belief's score as a game among its direct reasons. */
interface Game {
  forceOf(reason: Reason): number;
  /** The score with no reasons. */
  start: number;
  /** Begins with no reasons. The function that it returns adds one, and gives the score with all so far. */
  coalition(): (player: Player) => number;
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
function* valueExactly(players: Player[], game: Game): Steps<void> {
  const absentFrom = (bits: number): Player[] => players.filter((_, place) => (bits & (1 << place)) === 0);
  const worths = Array.from({ length: 2 ** players.length }, (_, bits) => {
    const join = game.coalition();
    return players.reduce((worth, player, place) => ((bits >> place) & 1 ? join(player) : worth), game.start);
  });
  worths.forEach((worth, bits) => {
    const { length: absent } = absentFrom(bits);
    const chance = (factorial(players.length - absent) * factorial(absent - 1)) / factorial(players.length);
    // A player who is in the coalition already adds nothing to it.
    players.forEach(
      (player, place) => (player.value += chance * ((worths[bits | (1 << place)] ?? 0) - worth)),
    );
  });
  yield players.length * 2 ** players.length;
}

/** In every order the additions come to the whole, and each has its player's sign. So their means do too. */
function* valueBySampling(players: Player[], game: Game): Steps<void> {
  const orders = clamp(Math.floor(ARRIVALS / players.length), FEWEST_ORDERS, MOST_ORDERS);
  const random = randomLcg(SEED);
  const waiting = [...players];
  for (let order = 0; order < orders; order++) {
    const join = game.coalition();
    let before = game.start;
    for (const player of shuffler(random)(waiting)) {
      const after = join(player);
      player.value += (after - before) / orders;
      before = after;
    }
    yield players.length;
  }
  // Equal reasons have equal shares, whatever was drawn.
  for (const equals of groupBy(players, ({ force }) => force).values()) {
    const value = mean(equals, (player) => player.value) ?? 0;
    for (const player of equals) player.value = value;
  }
}

/** The Shapley values of the reasons, the largest first. */
function* sharesIn(reasons: readonly Reason[], game: Game): Steps<Share[]> {
  const players = reasons.map((reason) => ({
    reason,
    force: (reason.stance === 'SUPPORTS' ? 1 : -1) * game.forceOf(reason),
    value: 0,
  }));
  yield* (players.length <= MOST_EXACT ? valueExactly : valueBySampling)(players, game);
  const size = ({ points }: Share): number => denoised(Math.abs(points));
  return players
    .map(({ reason: { source, stance }, value }) => ({
      id: source.id,
      stance,
      // Rounding must not give a share of next to nothing the wrong sign.
      points: stance === 'SUPPORTS' ? Math.max(0, value) : Math.min(0, value),
    }))
    .sort((a, b) => size(b) - size(a) || compareText(a.id, b.id));
}

/** What each direct reason, which has its strength, adds to the belief's prior. */
export function strengthShares({ subject, reasons }: Vertex, now: Date): Steps<Share[]> {
  const base = baseOf(subject, now);
  return sharesIn(reasons, {
    forceOf: contributionOf,
    start: 100 * base,
    coalition() {
      let energy = 0;
      return ({ force }) => 100 * quadraticEnergy(base, (energy += force));
    },
  });
}

/** What each direct reason, which has its standing, adds to the belief's 50. */
export function standingShares(belief: Vertex, now: Date): Steps<Share[]> {
  const base = standingAt(now).baseOf(belief);
  return sharesIn(belief.reasons, {
    forceOf: voiceOf,
    start: 100 * base,
    coalition() {
      const voices = new Voices();
      let standing = base;
      return ({ reason, force }) => {
        if (voices.add(reason.stance, Math.abs(force))) standing = voices.standing('BELIEF', base);
        return 100 * standing;
      };
    },
  });
}
