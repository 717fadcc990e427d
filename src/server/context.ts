import type { RequestContext } from '../api/request-context.js';
import type { Embedder } from '../embedding/embedder.js';
import type { ReceiptSigner } from '../receipts/service/signer.js';
import type { Indexer } from '../search/service/indexer.js';

/** What a resolver gets. An answer for which it took a facility may change with that, and so is never repeated. */
export class Context implements Services {
  constructor(
    readonly context: RequestContext,
    private readonly services: Services,
  ) {}

  get embedder(): Services['embedder'] {
    return this.take('embedder');
  }

  get indexer(): Services['indexer'] {
    return this.take('indexer');
  }

  get signer(): Services['signer'] {
    return this.take('signer');
  }

  private take<Name extends keyof Services>(name: Name): Services[Name] {
    this.context.markUncacheable();
    return this.services[name];
  }
}

/** What resolvers find in their context beside the call. Each lives as long as the service. */
export interface Services {
  embedder: Embedder;
  indexer: Indexer;
  signer: ReceiptSigner;
}
