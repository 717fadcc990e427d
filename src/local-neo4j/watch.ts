import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from './launch.js';

const POLL_MS = 1_000;
const LONGEST_PAUSE_MS = 30_000;
/** A server that dies sooner than this after a restart is given longer pauses. */
const SETTLED_MS = 60_000;

export interface Watched {
  hasDied: () => Promise<boolean>;
  restart: (signal: AbortSignal) => Promise<unknown>;
  report: (message: string) => void;
}

/** Brings a server back whenever it dies. Returns the function that ends the watch. */
export function watch({ hasDied, restart, report }: Watched): () => Promise<void> {
  const ending = new AbortController();
  const { signal } = ending;

  async function loop(): Promise<void> {
    let pause = POLL_MS;
    let settledAt = 0;
    for (;;) {
      try {
        await sleep(pause, undefined, { signal, ref: false });
        if (!(await hasDied())) {
          if (performance.now() > settledAt) pause = POLL_MS;
          continue;
        }
        report('Neo4j has stopped unexpectedly. Bringing it back.');
        pause = Math.min(2 * pause, LONGEST_PAUSE_MS);
        await restart(signal);
        settledAt = performance.now() + SETTLED_MS;
        report('Neo4j is back.');
      } catch (error) {
        if (signal.aborted) return;
        report(`${messageOf(error)}\nTrying again in ${pause / 1000} s.`);
      }
    }
  }

  const ended = loop();
  return () => {
    ending.abort();
    return ended;
  };
}
