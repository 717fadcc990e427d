import { isRetryableError, Neo4jError } from 'neo4j-driver';
import { PublicError } from '../common/errors.js';

// Failures are told apart by their codes, never by their messages.

const OUT_OF_MEMORY =
  /\.(MemoryPoolOutOfMemoryError|TransactionMemoryLimit|TransactionOutOfMemoryError|OutOfMemoryError)$/;
/** All transactions share this pool, so another may have filled it. */
const POOL_FULL = /\.MemoryPoolOutOfMemoryError$/;
/** What a routing driver says while a cluster has no leader. With no server at all, it says `ServiceUnavailable`. */
const NO_LEADER = 'SessionExpired';
/** Once it has failed to write its files, Neo4j refuses every transaction until it is restarted. */
const STORE_FAILED = /^Neo\.DatabaseError\.(Transaction\.|General\.StorageDamageDetected)/;
/** The driver's code for a failure of its own, such as a pool that gave no connection in time. */
const NO_CODE = 'N/A';

const LIMITS_OF_NEO4J: [code: RegExp, limit: string, message: string][] = [
  [
    OUT_OF_MEMORY,
    'neo4jMemory',
    'Neo4j ran out of memory, and nothing was stored. Send less at once, or give it more: a larger heap, or on Aura a larger instance.',
  ],
  [
    /\.TransactionHookFailed$/,
    'neo4jSize',
    'Neo4j refused the change, and nothing was stored. On Aura, that means that the instance has as many nodes or relationships as its plan allows.',
  ],
];

const OUTAGES: [code: RegExp, message: string][] = [
  [
    /\.(TransactionTimedOut|LockClientStopped|LockAcquisitionTimeout|Terminated)/,
    'Neo4j did not finish in time, and nothing was stored. Try again.',
  ],
  [/\.Security\.Forbidden$/, "This service's Neo4j user lacks a privilege that it needs."],
  [/^Neo\.ClientError\.Security\./, "Neo4j refuses this service's username or password."],
  [
    /\.NotALeader$/,
    "This Neo4j server is not its cluster's writer. NEO4J_URI should begin with neo4j://, not bolt://.",
  ],
  [
    /\.(ForbiddenOnReadOnlyDatabase|WriteOnReadOnlyAccessDatabase)$/,
    'Neo4j takes no writes at present. Its disk may be full, or it may be a read-only member of a cluster.',
  ],
  [STORE_FAILED, 'Neo4j cannot write its files. Its disk may be full.'],
];

/** Short, so that a caller hears within two seconds that the database is down. */
const RETRY_DELAYS_MS = [20, 100, 400, 1_000];
/** A cluster takes over 20 s to notice that its leader is lost. */
const ELECTION = { patienceMs: 30_000, delayMs: 1_000 };
/** Work that has run for longer than this has most likely filled the pool itself. */
export const SMALL_WORK_MS = 2_000;

export function failureCode(error: unknown): string {
  return error instanceof Neo4jError ? error.code : '';
}

export function hasStoreFailed(error: unknown): boolean {
  return STORE_FAILED.test(failureCode(error));
}

/** How long to wait before the next attempt. Undefined if there is to be none. */
export function retryDelayOf(error: unknown, attempt: number, elapsedMs: number): number | undefined {
  const code = failureCode(error);
  if (!isRetryableError(error)) return undefined;
  if (OUT_OF_MEMORY.test(code) && !(POOL_FULL.test(code) && elapsedMs < SMALL_WORK_MS)) return undefined;
  const awaitsLeader = code === NO_LEADER && elapsedMs < ELECTION.patienceMs;
  return RETRY_DELAYS_MS[attempt] ?? (awaitsLeader ? ELECTION.delayMs : undefined);
}

export function noAnswer(): PublicError {
  return new PublicError('UNAVAILABLE', 'Neo4j did not answer in time, and nothing was stored. Try again.');
}

/** Puts a failure of the database in the caller's terms. A fault in our own query is left as it is. */
export function explained(error: unknown): unknown {
  const code = failureCode(error);
  for (const [pattern, limit, message] of LIMITS_OF_NEO4J)
    if (pattern.test(code)) return new PublicError('LIMIT_EXCEEDED', message, { limit }, { cause: error });
  const isAway = isRetryableError(error) || code === NO_CODE;
  const message =
    OUTAGES.find(([pattern]) => pattern.test(code))?.[1] ??
    (isAway ? 'Neo4j cannot be reached. Try again shortly.' : undefined);
  return message ? new PublicError('UNAVAILABLE', message, {}, { cause: error }) : error;
}
