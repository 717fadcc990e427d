// Loaded into a service under measurement. A heap says something about leaks only just after a collection.
import { isMainThread } from 'node:worker_threads';

const megabytes = (bytes) => Math.round(bytes / 2 ** 20);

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
};

if (isMainThread) {
  process.on('message', (name) => process.send?.(PROBES[String(name)]()));
  process.channel?.unref();
}
