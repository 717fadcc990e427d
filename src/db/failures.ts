import { isRetryableError, Neo4jError } from 'neo4j-driver';
import { PublicError } from '../common/errors.js';

// Failures are told apart by their codes, never by their messages.

const OUT_OF_MEMORY =
  /\.(MemoryPoolOutOfMemoryError|TransactionMemoryLimit|TransactionOutOfMemoryError|OutOfMemoryError)$/;
const TIMED_OUT = /\.(TransactionTimedOut|LockClientStopped|LockAcquisitionTimeout|Terminated)/;
const REFUSED_LOGIN = /^Neo\.ClientError\.Security\./;
/** The driver's code for a failure of its own, such as a pool that gave no connection in time. */
const NO_CODE = 'N/A';

export function failureCode(error: unknown): string {
  return error instanceof Neo4jError ? error.code : '';
}

/** Neo4j marks running out of memory as transient, but the same work would run out again. */
export function isTransient(error: unknown): boolean {
  return isRetryableError(error) && !OUT_OF_MEMORY.test(failureCode(error));
}

/** Puts a failure of the database in the caller's terms. A fault in our own query is left as it is. */
export function explained(error: unknown): unknown {
  const code = failureCode(error);
  const unavailable = (message: string): PublicError =>
    new PublicError('UNAVAILABLE', message, {}, { cause: error });
  if (OUT_OF_MEMORY.test(code)) {
    const message =
      'Neo4j ran out of memory, and nothing was stored. Give it a larger heap, or send less at once.';
    return new PublicError('LIMIT_EXCEEDED', message, { limit: 'neo4jMemory' }, { cause: error });
  }
  if (TIMED_OUT.test(code))
    return unavailable('Neo4j did not finish in time, and nothing was stored. Try again.');
  if (REFUSED_LOGIN.test(code)) return unavailable("Neo4j refuses this service's username or password.");
  if (isTransient(error) || code === NO_CODE)
    return unavailable('Neo4j cannot be reached. Try again shortly.');
  return error;
}
