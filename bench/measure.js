export const range = (count) => Array.from({ length: count }, (_, index) => index);

/** The latency of some work for one client, in milliseconds, after a third as many runs to warm up. */
export async function latencyOf(work, runs = 30) {
  const times = [];
  for (let left = runs + Math.ceil(runs / 3); left > 0; left--) {
    const start = performance.now();
    await work();
    if (left <= runs) times.push(performance.now() - start);
  }
  times.sort((a, b) => a - b);
  return { p50: Math.round(times[runs >> 1]), max: Math.round(times.at(-1)) };
}
