// Parsing a large file takes seconds, and the parsers cannot pause. So it runs in a pool of worker threads.

import { pathToFileURL } from 'node:url';
import { Tinypool } from 'tinypool';
import { atLine, PublicError } from '../../common/errors.js';
import { packagePath } from '../../common/package-path.js';
import { allOf } from '../../formats/bad-rows.js';
import { PlacedError } from '../core/places.js';
import type { Outcome, ReadFile, Reading } from './reading-worker.js';

let pool: Tinypool | undefined;

async function inWorker(name: 'read' | 'findLines', task: object): Promise<unknown> {
  pool ??= new Tinypool({
    filename: pathToFileURL(packagePath('dist/import-export/service/reading-worker.js')).href,
    minThreads: 0,
    // Each has a heap of its own. A second one keeps a small file from waiting for a large one.
    maxThreads: 2,
    idleTimeout: 30_000,
    // The process's own flags, such as --input-type, may not suit a thread.
    execArgv: [],
  });
  try {
    return await pool.run(task, { name });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
    const message =
      'Reading the file took more memory than the service has, and nothing was stored. Split the file.';
    throw new PublicError('LIMIT_EXCEEDED', message, { limit: 'memory' }, { cause: error });
  }
}

/** Reads a file, and uses it. If that fails for some of its entries, the error says on which lines. */
export async function withFile<Value>(
  reading: Reading,
  use: (read: ReadFile) => Promise<Value>,
): Promise<Value> {
  const outcome = (await inWorker('read', reading)) as Outcome;
  if (!('file' in outcome)) throw new PublicError(outcome.code, outcome.message, outcome.details);
  try {
    return await use(outcome);
  } catch (error) {
    if (!(error instanceof PlacedError)) throw error;
    const places = [error.place, ...error.others.map(({ place }) => place)];
    const [line, ...lines] = (await inWorker('findLines', { ...reading, places })) as (number | undefined)[];
    throw allOf(
      atLine(line, error),
      error.others.map((other, index) => atLine(lines[index], other.error)),
    );
  }
}
