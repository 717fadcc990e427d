// What a cluster or Aura would answer. Neither runs here, so these errors are made with the driver's own class.
import { Neo4jError } from 'neo4j-driver';
import { expect, test } from 'vitest';
import { explained, retryDelayOf } from '../../src/db/failures.js';

const failure = (code) => new Neo4jError('It failed', code, '50N42', 'error');

test.each([
  ['Neo.ClientError.Security.Forbidden', 'UNAVAILABLE', 'lacks a privilege'],
  ['Neo.ClientError.Security.Unauthorized', 'UNAVAILABLE', 'username or password'],
  ['Neo.ClientError.Cluster.NotALeader', 'UNAVAILABLE', 'neo4j://'],
  ['Neo.ClientError.General.ForbiddenOnReadOnlyDatabase', 'UNAVAILABLE', 'no writes'],
  ['Neo.ClientError.Transaction.TransactionHookFailed', 'LIMIT_EXCEEDED', 'as its plan allows'],
  ['Neo.TransientError.General.MemoryPoolOutOfMemoryError', 'LIMIT_EXCEEDED', 'larger instance'],
])('%s is explained', (given, code, words) => {
  expect(explained(failure(given))).toMatchObject({ code, message: expect.stringContaining(words) });
});

/** For how many seconds work that always fails so, and takes that long, is tried. */
function patienceWith(code, workMs = 0) {
  let elapsed = workMs;
  for (
    let attempt = 0, delay;
    (delay = retryDelayOf(failure(code), attempt, elapsed)) !== undefined;
    attempt++
  )
    elapsed += delay + workMs;
  return Math.floor(elapsed / 1000);
}

test('an election is waited for, and a server that is down is not', () => {
  expect([patienceWith('SessionExpired'), patienceWith('ServiceUnavailable')]).toEqual([30, 1]);
});

test('small work is tried again when the shared memory is full, and large work is not', () => {
  const code = 'Neo.TransientError.General.MemoryPoolOutOfMemoryError';
  expect([patienceWith(code), patienceWith(code, 20_000)]).toEqual([1, 20]);
});
