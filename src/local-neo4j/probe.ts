import { setTimeout as sleep } from 'node:timers/promises';
import neo4j from 'neo4j-driver';
import type { Neo4jAddress } from '../db/database.js';
import { failureCode, hasStoreFailed } from '../db/failures.js';
import { messageOf } from './launch.js';

export interface ProbeFailure {
  reason: 'credentials' | 'expired' | 'noDatabase' | 'databaseDown' | 'storeFailed' | 'unreachable' | 'other';
  detail: string;
}

interface ProbeOptions {
  timeoutMs: number;
  signal?: AbortSignal;
  /** Called once, before the first pause. */
  onWait?: () => void;
  shouldGiveUp?: () => Promise<boolean> | undefined;
}

const REASONS: Record<string, ProbeFailure['reason']> = {
  'Neo.ClientError.Security.Unauthorized': 'credentials',
  'Neo.ClientError.Security.AuthenticationRateLimit': 'credentials',
  'Neo.ClientError.Security.CredentialsExpired': 'expired',
  'Neo.ClientError.Database.DatabaseNotFound': 'noDatabase',
  'Neo.TransientError.General.DatabaseUnavailable': 'databaseDown',
  'Neo.TransientError.Database.DatabaseUnavailable': 'databaseDown',
  ServiceUnavailable: 'unreachable',
  SessionExpired: 'unreachable',
};

const RETRY_MS = 250;
const ATTEMPT_MS = 15_000;
/** One attempt can outlast the whole time-out, and a busy server that has just started often misses the first. */
const FEWEST_ATTEMPTS = 3;

/** Runs a query, and tries again while the server may still be starting. Undefined once it succeeds. */
export async function probe(
  address: Neo4jAddress,
  { timeoutMs, signal, onWait, shouldGiveUp }: ProbeOptions,
): Promise<ProbeFailure | undefined> {
  const deadline = performance.now() + timeoutMs;
  for (let attempt = 1; ; attempt++) {
    signal?.throwIfAborted();
    const failure = await query(address, signal);
    signal?.throwIfAborted();
    const mayPass = failure?.reason === 'unreachable' || failure?.reason === 'databaseDown';
    const isOverdue = attempt >= FEWEST_ATTEMPTS && performance.now() > deadline;
    if (!mayPass || isOverdue || (await shouldGiveUp?.())) return failure;
    if (attempt === 1) onWait?.();
    await sleep(RETRY_MS);
  }
}

async function query(address: Neo4jAddress, signal?: AbortSignal): Promise<ProbeFailure | undefined> {
  const { uri, username, password, database } = address;
  const token = password === undefined ? undefined : neo4j.auth.basic(username, password);
  const driver = neo4j.driver(uri, token, { telemetryDisabled: true, connectionTimeout: ATTEMPT_MS / 3 });
  // The driver cannot be aborted, and waits for ever on a server that accepts and then says nothing.
  const finished = new AbortController();
  const silence = async (): Promise<ProbeFailure> => {
    await sleep(ATTEMPT_MS, undefined, {
      signal: AbortSignal.any([finished.signal, signal ?? finished.signal]),
    });
    return { reason: 'unreachable', detail: `no answer in ${ATTEMPT_MS / 1000} s` };
  };
  try {
    const answer = driver.session({ database }).run('RETURN 1');
    return await Promise.race([answer.then(() => undefined), silence()]);
  } catch (error) {
    const reason = hasStoreFailed(error) ? 'storeFailed' : REASONS[failureCode(error)];
    const message = messageOf(error);
    return { reason: reason ?? 'other', detail: /Caused by: (.+)/.exec(message)?.[1] ?? message };
  } finally {
    finished.abort();
    await driver.close();
  }
}
