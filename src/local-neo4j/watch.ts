import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from './launch.js';

const POLL_MS = 1_000;
const LONGEST_PAUSE_MS = 30_000;
/** A server that dies sooner than this after a restart is given longer pauses. */
const SETTLED_MS = 60_000;

interface Watched {
  /** Says in a sentence why the server must be restarted, if it must. */
  findFault: (signal: AbortSignal) => Promise<string | undefined>;
  restart: (signal: AbortSignal) => Promise<unknown>;
  report: (message: string) => void;
}

/** Brings a server back whenever it fails. Returns the function that ends the watch. */
export function watch({ findFault, restart, report }: Watched): () => Promise<void> {
  const ending = new AbortController();
  const { signal } = ending;

  async function loop(): Promise<void> {
    let pause = POLL_MS;
    let settledAt = 0;
    /** It is kept until a restart has worked, since one that fails may leave no server to ask. */
    let fault: string | undefined;
    for (;;) {
      try {
        await sleep(pause, undefined, { signal, ref: false });
        fault ??= await findFault(signal);
        if (!fault) {
          if (performance.now() > settledAt) pause = POLL_MS;
          continue;
        }
        report(`${fault} Bringing it back.`);
        pause = Math.min(2 * pause, LONGEST_PAUSE_MS);
        await restart(signal);
        fault = undefined;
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
