// Loaded into a service under measurement. A heap says something about leaks only just after a collection.
import { isMainThread } from 'node:worker_threads';

const megabytes = (bytes) => Math.round(bytes / 2 ** 20);

if (isMainThread) {
  process.on('message', () => {
    const residentMb = megabytes(process.memoryUsage.rss());
    globalThis.gc?.();
    const { heapUsed, external } = process.memoryUsage();
    const peakMb = megabytes(process.resourceUsage().maxRSS * 1024);
    process.send?.({ liveMb: megabytes(heapUsed + external), residentMb, peakMb });
  });
  process.channel?.unref();
}
