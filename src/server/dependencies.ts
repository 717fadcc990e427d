import type { Response } from 'express';
import type { Logger } from 'pino';
import type { Audience } from '../access/audience.js';
import type { Bearer } from '../access/viewer.js';
import type { Graph } from '../app/graph.js';
import type { CacheDependencies } from '../db/revision-cache.js';
import type { Access } from '../spaces/service/access.js';
import type { Authenticator, RateLimiter } from './admission.js';
import type { Services } from './context.js';
import type { ErrorBoundary } from './error-boundary.js';
import type { CallerAccount } from './limits/accounts.js';
import type { Metrics } from './metrics.js';

/** What a transport knows of a request before it is let into its space. */
export interface Applicant {
  spaceId: string;
  token?: Bearer;
  account: CallerAccount;
  requestId?: string;
}

/** An answer stays right, for its audience, for as long as its dependencies do. */
export interface Reuse {
  dependencies: CacheDependencies;
  audience: Audience;
}

export interface Caller extends Applicant, Access {
  /** For the transport to call if nobody waits for the answer any longer. */
  onAbandoned?: () => void;
  /** Set once the answer is known to be fit for the response cache. */
  reuse?: Reuse;
}

/** It is filled in as the request passes the middleware. */
export function callerOf(response: Response): Caller {
  return response.locals as Caller;
}

/** What the transports share. */
export interface ServerDependencies {
  graph: Graph;
  services: Services;
  authenticator: Authenticator;
  rateLimiter: RateLimiter;
  errors: ErrorBoundary;
  metrics: Metrics;
  log: Logger;
  socketOperations: number;
  allowsOrigin: (origin: string) => boolean;
}
