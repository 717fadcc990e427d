const WARM_UP_RUNS = 10;
const RUNS = 30;

export const range = (count) => Array.from({ length: count }, (_, index) => index);

/** The latency of some work for one client, in milliseconds. */
export async function latencyOf(work) {
  const times = [];
  for (const run of range(WARM_UP_RUNS + RUNS)) {
    const start = performance.now();
    await work();
    if (run >= WARM_UP_RUNS) times.push(performance.now() - start);
  }
  times.sort((a, b) => a - b);
  return { p50: Math.round(times[RUNS / 2]), max: Math.round(times.at(-1)) };
}
