import type { GraphQLFormattedError } from 'graphql';
import type { Logger } from 'pino';
import type { Viewer } from '../access/viewer.js';
import type { Graph } from '../app/graph.js';
import type { Context } from './execute.js';
import type { Gate } from './gate.js';
import type { Metrics } from './metrics.js';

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
