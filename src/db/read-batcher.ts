import { setImmediate as nextLoopIteration, setTimeout as sleep } from 'node:timers/promises';
import DataLoader from 'dataloader';

/** A read of more keys would hold up the others, and so goes alone. */
const MOST_SHARED_KEYS = 200;
const MOST_READS_PER_BATCH = 8;
const MOST_WAIT_MS = 20;

/**
 * Lets the small reads of different requests share a query, which by itself costs as much as dozens of rows. Those that
 * arrive while one query runs share the next. None joins a query that has begun, which could miss an acknowledged write.
 */
export class ReadBatcher<Value> {
  private running?: Promise<unknown>;
  private readonly batches = new DataLoader<readonly string[], ReadonlyMap<string, Value>>(
    async (wanted) => {
      const reading = this.read([...new Set(wanted.flat())]);
      this.running = reading.then(
        () => undefined,
        () => undefined,
      );
      const found = await reading;
      return wanted.map(() => found);
    },
    {
      cache: false,
      maxBatchSize: MOST_READS_PER_BATCH,
      batchScheduleFn: (dispatch) => void this.untilNextBatch().then(dispatch),
    },
  );

  constructor(private readonly read: (keys: readonly string[]) => Promise<ReadonlyMap<string, Value>>) {}

  /** The map may have others' keys too. */
  load(keys: readonly string[]): Promise<ReadonlyMap<string, Value>> {
    return keys.length > MOST_SHARED_KEYS ? this.read(keys) : this.batches.load(keys);
  }

  private async untilNextBatch(): Promise<void> {
    await Promise.race([this.running, sleep(MOST_WAIT_MS, undefined, { ref: false })]);
    await nextLoopIteration();
  }
}
