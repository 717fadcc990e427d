import type { Response } from 'express';
import type { GraphQLFormattedError } from 'graphql';
import type { Logger } from 'pino';
import type { Viewer } from '../access/viewer.js';
import type { Graph } from '../app/graph.js';
import type { CacheDependencies } from '../db/revision-cache.js';
import type { Gate } from './admission.js';
import type { Context } from './context.js';
import type { Metrics } from './metrics.js';

export interface Caller {
  viewer?: Viewer;
  requestId: string;
  /** Hears of an answer that will stay right for as long as its basis holds. */
  onRepeatable?: (data: unknown, basis: CacheDependencies) => void;
}

export function contextOf(response: Response): Caller {
  return response.locals as Caller;
}

/** What the two transports share. */
export interface ServerDependencies {
  graph: Graph;
  gate: Gate;
  metrics: Metrics;
  log: Logger;
  contextFor: (viewer: Viewer | undefined) => Context;
  /** Counts an error, and returns what its caller is to see. */
  present: (error: unknown, found?: GraphQLFormattedError) => GraphQLFormattedError;
  /** Logs what the callers of these errors do not see, the first such alone. */
  logFaults: (errors: readonly unknown[] | undefined, requestId: string | undefined) => void;
}
