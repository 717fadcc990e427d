// Loaded into a service under measurement. A heap says something about leaks only just after a collection.
import { isMainThread } from 'node:worker_threads';

const megabytes = (bytes) => Math.round(bytes / 2 ** 20);

let queries;

async function startCountingQueries() {
  const { prototype } = (await import('../dist/db/database.js')).Database;
  const collect = Reflect.get(prototype, 'collect');
  queries = 0;
  Reflect.set(
    prototype,
    'collect',
    /** @this {unknown} */ function (...given) {
      queries++;
      return Reflect.apply(collect, this, given);
    },
  );
}

const PROBES = {
  memory() {
    const residentMb = megabytes(process.memoryUsage.rss());
    globalThis.gc?.();
    const { heapUsed, external } = process.memoryUsage();
    const peakMb = megabytes(process.resourceUsage().maxRSS * 1024);
    return { liveMb: megabytes(heapUsed + external), residentMb, peakMb };
  },
  cpuSeconds() {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1e6;
  },
  /** The queries sent to Neo4j since this was first asked. Until then, counting them costs nothing. */
  async queries() {
    if (queries === undefined) await startCountingQueries();
    return queries;
  },
};

if (isMainThread) {
  process.on('message', async (name) => process.send?.(await PROBES[String(name)]()));
  process.channel?.unref();
}
