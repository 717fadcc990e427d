import type { ExecutionResult } from 'graphql';
import type { Tokens } from '../access/tokens.js';
import type { Bearer } from '../access/viewer.js';
import { RequestContext } from '../api/request-context.js';
import type { WorkBudget } from '../common/work-budget.js';
import type { Runtimes } from '../db/runtimes.js';
import type { Embedder } from '../embedding/embedder.js';
import type { ReceiptSigner } from '../receipts/service/signer.js';
import type { Indexer } from '../search/service/indexer.js';
import type { Access } from '../spaces/service/access.js';
import type { Authenticator } from './admission.js';
import { AnswerMeter } from './limits/answer-meter.js';

/** What resolvers use beside their space. Each lives as long as the service. */
export interface Services {
  embedder: Embedder;
  indexer: Indexer;
  signer: ReceiptSigner;
  tokens: Tokens;
  /** For the few operations that reach beyond the request's space. */
  runtimes: Runtimes;
}

/** What a resolver gets. A response that has used a service may change with that, and so is never cached. */
export class ResolverContext extends RequestContext implements Services {
  /** Counts the answer that is being built. */
  meter?: AnswerMeter;

  constructor(
    { viewer, runtime, syncedRevision }: Access,
    private readonly bearer: Bearer | undefined,
    private readonly services: Services,
    private readonly authenticator: Authenticator,
    budget: WorkBudget,
  ) {
    super(viewer, runtime, budget, syncedRevision);
  }

  override admitAgain(): Promise<Access> {
    return this.authenticator.admitAgain(this.runtime, this.bearer);
  }

  /** As it was sent, even if it does not count in this space. */
  get token(): Bearer | undefined {
    this.markUncacheable();
    return this.bearer;
  }

  get tokens(): Services['tokens'] {
    return this.use('tokens');
  }

  get runtimes(): Services['runtimes'] {
    return this.use('runtimes');
  }

  get embedder(): Services['embedder'] {
    return this.use('embedder');
  }

  get indexer(): Services['indexer'] {
    return this.use('indexer');
  }

  get signer(): Services['signer'] {
    return this.use('signer');
  }

  /** Runs an execution, and rejects as soon as its answer is over a limit. */
  answer(execute: () => ExecutionResult | Promise<ExecutionResult>): Promise<ExecutionResult> {
    return (this.meter = new AnswerMeter(this.budget)).watch(execute);
  }

  private use<Name extends keyof Services>(name: Name): Services[Name] {
    this.markUncacheable();
    return this.services[name];
  }
}
