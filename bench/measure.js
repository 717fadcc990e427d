import { quantileSorted } from 'd3-array';
import { sized } from './smoke.js';

export const range = (count) => Array.from({ length: count }, (_, index) => index);

const ROUNDS = sized(3, 1);
const ROUND_MS = sized(3_000, 100);
const WARM_UP_MS = sized(5_000, 1);

export async function millisecondsOf(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function percentiles(times) {
  const sorted = times.toSorted((a, b) => a - b);
  return { p50: quantileSorted(sorted, 0.5), p99: quantileSorted(sorted, 0.99) };
}

/** The latency of some work for one client, in milliseconds, after a third as many runs to warm up. */
export async function latencyOf(work, fullRuns = 30) {
  const runs = sized(fullRuns, 1);
  const times = [];
  for (let left = runs + Math.ceil(runs / 3); left > 0; left--) {
    const ms = await millisecondsOf(work);
    if (left <= runs) times.push(ms);
  }
  return percentiles(times);
}

/** Keeps clients busy: each asks again as soon as it is answered. */
export async function loadUntil(isOver, clients, work) {
  const times = [];
  const client = async () => {
    do times.push(await millisecondsOf(work));
    while (!isOver());
  };
  return { times, ms: await millisecondsOf(() => Promise.all(range(clients).map(client))) };
}

export function loadFor(ms, clients, work) {
  const end = performance.now() + ms;
  return loadUntil(() => performance.now() >= end, clients, work);
}

/** Rounds that each did `times.length` pieces of work, or `count` items, as one rate. */
export function summary(rounds) {
  const total = (figureOf) => rounds.reduce((sum, round) => sum + figureOf(round), 0);
  const perSecond = (1000 * total(({ count, times }) => count ?? times.length)) / total(({ ms }) => ms);
  return { perSecond, ...percentiles(rounds.flatMap(({ times }) => times)) };
}

/** @returns {Record<'ours' | 'theirs', { ms: number, times: number[], count?: number }[]>} */
export const noRounds = () => ({ ours: [], theirs: [] });

export function comparisonOf(goal, rounds) {
  const [ours, theirs] = [summary(rounds.ours), summary(rounds.theirs)];
  return { ratio: ours.perSecond / theirs.perSecond, goal, ours, theirs };
}

/** Warms both sides up, and then lets them take turns, so that a slow minute of the machine falls on both. */
export async function compare({ goal, clients, ...sides }) {
  const rounds = noRounds();
  for (const work of [sides.ours, sides.theirs]) await loadFor(WARM_UP_MS, clients, work);
  for (const round of range(ROUNDS))
    for (const side of round % 2 ? ['theirs', 'ours'] : ['ours', 'theirs'])
      rounds[side].push(await loadFor(ROUND_MS, clients, sides[side]));
  return comparisonOf(goal, rounds);
}
