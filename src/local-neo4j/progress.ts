const INTERVAL_MS = 10_000;

/** Says what is happening, and again now and then until it is done. */
export async function withProgress<T>(
  report: (message: string) => void,
  activity: string,
  work: () => Promise<T>,
): Promise<T> {
  const began = performance.now();
  report(`${activity}…`);
  const timer = setInterval(() => {
    report(`${activity}… ${Math.round((performance.now() - began) / 1000)} s`);
  }, INTERVAL_MS);
  try {
    return await work();
  } finally {
    clearInterval(timer);
  }
}
