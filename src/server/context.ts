import type { Call } from '../api/call.js';
import type { Facilities } from '../app/facilities.js';

/** What a resolver gets. An answer for which it took a facility may change with that, and so is never repeated. */
export class Context implements Facilities {
  constructor(
    readonly call: Call,
    private readonly facilities: Facilities,
  ) {}

  get embedder(): Facilities['embedder'] {
    return this.take('embedder');
  }

  get indexer(): Facilities['indexer'] {
    return this.take('indexer');
  }

  get notary(): Facilities['notary'] {
    return this.take('notary');
  }

  private take<Name extends keyof Facilities>(name: Name): Facilities[Name] {
    this.call.dropBasis();
    return this.facilities[name];
  }
}
