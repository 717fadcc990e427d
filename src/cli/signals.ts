export class Interrupted extends Error {}

/** Aborts when the process is asked to stop, so that it can stop what it started first. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  // The handlers stay: under `npm start` one Ctrl-C arrives twice, from the terminal and from npm.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => controller.abort(new Interrupted('Interrupted.')));
  }
  return controller.signal;
}
