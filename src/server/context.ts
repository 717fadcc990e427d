import type { ExecutionResult } from 'graphql';
import type { Viewer } from '../access/viewer.js';
import { RequestContext } from '../api/request-context.js';
import type { WorkBudget } from '../common/work-budget.js';
import type { Runtime } from '../db/request-view.js';
import type { Embedder } from '../embedding/embedder.js';
import type { ReceiptSigner } from '../receipts/service/signer.js';
import type { Indexer } from '../search/service/indexer.js';
import { AnswerMeter } from './limits/answer-meter.js';

/** What resolvers use beside the graph. Each lives as long as the service. */
export interface Services {
  embedder: Embedder;
  indexer: Indexer;
  signer: ReceiptSigner;
}

/** What a resolver gets. A response that has used a service may change with that, and so is never cached. */
export class ResolverContext extends RequestContext implements Services {
  /** Counts the answer that is being built. */
  meter?: AnswerMeter;

  constructor(
    viewer: Viewer | undefined,
    runtime: Runtime,
    private readonly services: Services,
    budget: WorkBudget,
    syncedRevision?: number,
  ) {
    super(viewer, runtime, budget, syncedRevision);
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
