import type { Embedder, ModelSettings } from './embedder.js';
import { MODEL } from './model.js';
import { provideModel } from './provide-model.js';
import { QueuedEmbedder } from './queued-embedder.js';
import { startThread } from './thread.js';

/** Nothing is fetched or loaded before the first text. `report` is told of downloads and crashes. */
export function openEmbedder(settings: ModelSettings, report: (message: string) => void): Embedder {
  return new QueuedEmbedder(async (signal) => {
    const paths = await provideModel({ model: MODEL, settings, report, signal });
    signal.throwIfAborted();
    return startThread(paths);
  }, report);
}
