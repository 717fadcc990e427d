import { readSettings } from '../app/settings.js';
import type { Embedder } from '../embedding/embedder.js';
import { openEmbedder } from '../embedding/queued-embedder.js';
import { tell } from './terminal.js';

export async function withEmbedder<Value>(work: (embedder: Embedder) => Promise<Value>): Promise<Value> {
  const embedder = openEmbedder(readSettings(process.env).model, tell);
  try {
    return await work(embedder);
  } finally {
    await embedder.close();
  }
}
