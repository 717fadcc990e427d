import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';

const AT_ONCE = 2;
const LONGEST_TURN_MS = 100;
const LONGEST_WAIT_MS = 200;
const BUSY = { utilization: 0.7, sampleMs: 100 };

/** Makes a function that tells whether the event loop has of late had little time to spare. */
function eventLoopGauge(): () => boolean {
  let [last, isBusy] = [performance.eventLoopUtilization(), false];
  return () => {
    const now = performance.eventLoopUtilization();
    const { idle, active, utilization } = performance.eventLoopUtilization(now, last);
    if (idle + active >= BUSY.sampleMs) [last, isBusy] = [now, utilization > BUSY.utilization];
    return isBusy;
  };
}

function after(ms: number): Promise<void> {
  return sleep(ms, undefined, { ref: false });
}

/**
 * Has spaces take turns at their transactions while the process is busy. With all at once, each space would start one
 * for every write or two, and their fixed cost would take all the time. While a space waits, its next batch fills. A
 * space that waits for its lock must not hold up the others, so both a turn and the wait for one are bounded.
 */
export class Turns {
  private readonly limit = pLimit(AT_ONCE);

  constructor(private readonly isBusy = eventLoopGauge()) {}

  async take<Value>(work: () => Promise<Value>): Promise<Value> {
    if (!this.isBusy()) return work();
    let endTurn = (): void => undefined;
    const ended = new Promise<void>((resolve) => (endTurn = resolve));
    const begun = new Promise<void>((begin) => {
      void this.limit(() => {
        begin();
        return Promise.race([ended, after(LONGEST_TURN_MS)]);
      });
    });
    await Promise.race([begun, after(LONGEST_WAIT_MS)]);
    return work().finally(endTurn);
  }
}
