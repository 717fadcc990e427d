import { compareText } from '../../common/collections.js';
import { denoised } from '../../common/rounding.js';
import type { Steps } from '../../common/steps.js';
import { type ScoreBasis, type Verdict, verdictOf, VERDICTS } from '../../debate/scoring/interpretation.js';
import type { DebateSlice } from './slice.js';
import { type Trials, trialsOf } from './trials.js';

export type Direction = 'UP' | 'DOWN';

export interface Breakpoint {
  removeIds: string[];
  score: number;
  verdict: Verdict;
}

/** Every set of reasons is tried if that goes through no more statements than this. */
const EXHAUSTIVE_WORK = 500_000;

interface Search extends Trials {
  reasonIds: string[];
  /** 1 if a higher score is wanted, else -1. */
  sign: number;
  movesVerdict(score: number): boolean;
}

/** Removes ever more reasons, the most telling first. Where none depends on another, no other set can do better. */
function* inOrder(search: Search): Steps<{ found?: string[]; best: string[] }> {
  const gains: { id: string; gain: number; resists: number }[] = [];
  for (const { fromId: id, stance } of search.reasons) {
    const gain = denoised(search.sign * (yield* search.scoreWithout([id])));
    gains.push({ id, gain, resists: stance === 'OPPOSES' ? search.sign : -search.sign });
  }
  // In a standing, one of many like reasons gains nothing on its own. Its side then tells whether it is in the way.
  const ids = gains
    .sort((a, b) => b.gain - a.gain || b.resists - a.resists || compareText(a.id, b.id))
    .map(({ id }) => id);
  let best = { count: 0, gain: -Infinity };
  for (let count = 1; count <= ids.length; count++) {
    const score = yield* search.scoreWithout(ids.slice(0, count));
    if (search.movesVerdict(score)) return { found: ids.slice(0, count), best: [] };
    if (search.sign * score > best.gain) best = { count, gain: search.sign * score };
  }
  return { best: ids.slice(0, best.count) };
}

function* amongAllSets(search: Search): Steps<string[] | undefined> {
  for (let bits = 1; bits < 2 ** search.reasonIds.length; bits++) {
    const ids = search.reasonIds.filter((_, place) => (bits >> place) & 1);
    if (search.movesVerdict(yield* search.scoreWithout(ids))) return ids;
  }
  return undefined;
}

/** Takes one reason out or puts one back, for as long as that helps. */
function* byClimbing(search: Search, start: string[]): Steps<string[] | undefined> {
  let [ids, score] = [start, yield* search.scoreWithout(start)];
  for (let before = NaN; before !== score;) {
    before = score;
    for (const id of search.reasonIds) {
      const tried = ids.includes(id) ? ids.filter((each) => each !== id) : [...ids, id];
      const triedScore = yield* search.scoreWithout(tried);
      if (search.movesVerdict(triedScore)) return tried;
      if (search.sign * (triedScore - score) > 0) [ids, score] = [tried, triedScore];
    }
  }
  return undefined;
}

/** Dropping one can make another spare that was not, so this goes round until none is. */
function* withoutSpares(search: Search, found: string[]): Steps<string[]> {
  let ids = found;
  for (let before = Infinity; ids.length < before;) {
    before = ids.length;
    for (const id of ids.toReversed()) {
      const others = ids.filter((each) => each !== id);
      if (search.movesVerdict(yield* search.scoreWithout(others))) ids = others;
    }
  }
  return ids;
}

/** Direct reasons whose removal moves the verdict in that direction, none of them spare. */
export function* breakpointOf(
  slice: DebateSlice,
  direction: Direction,
  basis: ScoreBasis,
  now: Date,
): Steps<Breakpoint | undefined> {
  const trials = yield* trialsOf(slice, basis, now);
  const sign = direction === 'UP' ? 1 : -1;
  const placeOf = (score: number): number => -sign * VERDICTS.indexOf(verdictOf(score));
  const start = placeOf(yield* trials.scoreWithout([]));
  const reasonIds = trials.reasons.map(({ fromId }) => fromId);
  const search = { ...trials, reasonIds, sign, movesVerdict: (score: number) => placeOf(score) > start };
  if (!search.movesVerdict(direction === 'UP' ? 100 : 0)) return undefined;

  const ordered = yield* inOrder(search);
  let { found } = ordered;
  if (!found && search.entangled) {
    const isSmall = 2 ** search.reasonIds.length * search.size <= EXHAUSTIVE_WORK;
    found = yield* isSmall ? amongAllSets(search) : byClimbing(search, ordered.best);
  }
  if (!found) return undefined;
  const removeIds = yield* withoutSpares(search, found);
  const score = yield* search.scoreWithout(removeIds);
  return { removeIds, score, verdict: verdictOf(score) };
}
