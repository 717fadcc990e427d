// Whether the service is there. A failed request only raises the suspicion, since it may have a cause of its own.

import { signal } from '../parts/signal.js';

const PROBE_PAUSE_MS = 2_000;
const PROBE_TIMEOUT_MS = 10_000;

export const isAway = signal(false);
const returns = signal(0);
let isProbing = false;

export const onServiceBack = returns.subscribe;

export function announceReturn(): void {
  returns.set(returns.get() + 1);
}

function isReady(): Promise<boolean> {
  return fetch('/ready', { cache: 'no-store', signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) }).then(
    ({ ok }) => ok,
    () => false,
  );
}

export async function suspectAbsence(): Promise<void> {
  if (isProbing) return;
  isProbing = true;
  while (!(await isReady())) {
    isAway.set(true);
    await new Promise((resolve) => setTimeout(resolve, PROBE_PAUSE_MS));
  }
  isProbing = false;
  if (!isAway.get()) return;
  isAway.set(false);
  announceReturn();
}
