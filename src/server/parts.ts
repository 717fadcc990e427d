import type { Response } from 'express';
import type { GraphQLFormattedError } from 'graphql';
import type { Logger } from 'pino';
import type { Viewer } from '../access/viewer.js';
import type { Graph } from '../app/graph.js';
import type { Basis } from '../neo4j/cache.js';
import type { Context } from './context.js';
import type { Gate } from './gate.js';
import type { Metrics } from './metrics.js';

export interface RequestContext {
  viewer?: Viewer;
  requestId: string;
  /** Hears of an answer that will stay right for as long as its basis holds. */
  onRepeatable?: (data: unknown, basis: Basis) => void;
}

export function contextOf(response: Response): RequestContext {
  return response.locals as RequestContext;
}

/** What the two transports share. */
export interface Parts {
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
