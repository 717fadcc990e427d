import type { Embedder } from '../embedding/embedder.js';
import type { Notary } from '../receipts/service/notary.js';
import type { Indexer } from '../search/service/indexer.js';

/** What resolvers find in their context beside the call. Each lives as long as the service. */
export interface Facilities {
  embedder: Embedder;
  indexer: Indexer;
  notary: Notary;
}
