import { afterAll, beforeEach } from 'vitest';
import { readSettings } from '../../src/app/settings.js';
import { openEmbedder } from '../../src/embedding/queued-embedder.js';

/**
 * The real model for the tests of a file or a `describe`, fetched once into the cache. Where it cannot be
 * had they are skipped, or fail in CI. `env` lets a command find the same model.
 */
export function useModel() {
  const names = [
    'REASONGRAPH_MODEL',
    'REASONGRAPH_MODEL_DIR',
    'REASONGRAPH_MODEL_HUB',
    'REASONGRAPH_CACHE_DIR',
  ];
  const env = Object.fromEntries(names.map((name) => [name, process.env[name] ?? '']));
  const embedder = openEmbedder(readSettings(env).model, console.error);
  let loading;

  beforeEach(async (context) => {
    try {
      await (loading ??= embedder.embed(['Is the model there?']));
    } catch (error) {
      if (process.env.CI === 'true') throw error;
      context.skip(error.message);
    }
  });
  afterAll(() => embedder.close());

  return { embedder, env };
}
