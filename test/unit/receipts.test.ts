import { describe, expect, test } from 'vitest';
import { SigningKey } from '../../src/receipts/core/keys.js';
import { overallOf, PRINCIPLE_NAMES, statusOf } from '../../src/receipts/core/principles.js';
import { scoresInput, wireScoresOf } from '../../src/receipts/core/scores.js';
import { problemsOf } from '../../src/receipts/core/verification.js';
import { findingsOf, hashOf, seal } from '../../src/receipts/core/wire.js';
import { range } from '../support/debates.js';
import { PASSING, scoresOf } from '../support/receipts.js';
import { readVectors } from '../support/vectors.js';

const { privateSeedHex, publicKeyHex, vectors } = readVectors('receipts');
const key = new SigningKey(privateSeedHex);
const check = (receipts, head) =>
  problemsOf(receipts, { keys: [key.publicPart], wholeChain: true, headOf: () => head });

test('every combination of whole scores gives the overall of an independent sum', () => {
  const scores = {};
  const wrong = [];
  for (let combination = 0; combination < 11 ** 6; combination++) {
    const figures = PRINCIPLE_NAMES.map(
      (name, place) => (scores[name] = Math.floor(combination / 11 ** place) % 11),
    );
    const [consent, inspection, validation, override, disconnect, moral] = figures;
    // In halves of a point, the weights are 5, 4, 4, 3, 2 and 2.
    const halves = 5 * consent + 4 * (inspection + validation) + 3 * override + 2 * (disconnect + moral);
    if (overallOf(scores) !== (consent && override && (halves + 1) >> 1)) wrong.push(figures);
  }
  expect(wrong).toEqual([]);
});

test.each([
  [[8, 7, 8, 9, 8, 8], 80, 'PASS'],
  [[5, 5, 5, 5, 5, 5], 50, 'PARTIAL'],
  [[10, 10, 10, 0, 10, 10], 0, 'FAIL'],
  [[10, 8, 3, 9, 6, 3], 70, 'PASS'],
  [[5, 5, 4, 2, 3, 3], 40, 'PARTIAL'],
  [[7, 7, 7, 7, 7, 6.5], 70, 'PASS'],
  [[7, 7, 7, 7, 7, 6.4], 69, 'PARTIAL'],
  [[3.9, 3.9, 3.9, 3.9, 3.9, 4.3], 39, 'FAIL'],
])('%j is %d, %s', (figures, overall, status) => {
  expect([wireScoresOf(scoresOf(...figures)).overall, statusOf(overall)]).toEqual([overall, status]);
});

test('every tenth is a score, and nothing finer or out of range is', () => {
  const isScore = (figure) => scoresInput.safeParse({ ...PASSING, moralRecognition: figure }).success;
  expect(range(101).filter((tenths) => !isScore(tenths / 10))).toEqual([]);
  expect([7.25, -0.1, 10.1, NaN, undefined, '5'].filter(isScore)).toEqual([]);
});

test('the vectors are signed to the byte, and verify', () => {
  expect(key.publicPart.publicKey).toBe(publicKeyHex);
  for (const { input, receipt } of vectors) {
    const { prompt, response, ...rest } = input;
    const hashes = {
      promptHash: hashOf(prompt),
      responseHash: hashOf(response),
      prevReceiptHash: receipt.prevReceiptHash,
    };
    expect(seal({ version: '1.0', ...rest, ...hashes }, key)).toEqual(receipt);
  }
  expect(check(vectors.slice(0, 2).map(({ receipt }) => receipt))).toEqual([]);
});

describe('verifying names', () => {
  const resealed = ({ receiptHash, signature, ...body }, changes, signer = key) =>
    seal({ ...body, ...changes }, signer);
  const chain = [];
  for (const n of range(5)) {
    const scores = wireScoresOf(PASSING);
    const metadata = { ...findingsOf(scores), keyId: key.publicPart.id, sequence: n + 1 };
    chain.push(
      resealed(vectors[0].receipt, { scores, metadata, prevReceiptHash: chain.at(-1)?.receiptHash ?? null }),
    );
  }
  const [a, b, c, d, e] = chain;
  const head = { hash: e.receiptHash, number: 5 };
  const short = (problems) =>
    problems.map((problem) =>
      problem.replace(
        /[0-9a-f]{64}/g,
        (hash) => 'abcde'[chain.findIndex(({ receiptHash }) => receiptHash === hash)] ?? '?',
      ),
    );
  const deep = JSON.parse(`${'['.repeat(50_000)}${']'.repeat(50_000)}`);

  test('what comes after a known head', () => {
    expect(short(check(chain, { hash: d.receiptHash }))).toEqual([
      expect.stringContaining('(e) comes after the known head'),
    ]);
  });

  test.each([
    ['nothing in a whole chain', chain],
    [
      'an edit',
      chain.with(1, { ...b, scores: { ...b.scores, MORAL_RECOGNITION: 10 } }),
      'Receipt 2 of the list (b) has been edited',
    ],
    ['an edit too deep to hash', chain.with(1, { ...b, metadata: { deep } }), '(b) has been edited'],
    ['an unsigned addition', chain.with(1, { ...b, approved: true }), '(b) is malformed'],
    ['a forgery', chain.with(2, resealed(c, {}, new SigningKey('1'.repeat(64)))), '(c) is forged'],
    [
      'a signed wrong sum',
      [...chain, resealed(a, { sessionId: 't', scores: { ...a.scores, overall: 99 } })],
      'has the overall 99, but its scores give 80',
    ],
    [
      'a signed wrong status',
      [...chain, resealed(a, { sessionId: 't', metadata: { status: 'FAIL' } })],
      'metadata.status',
    ],
    ['a swap', [a, c, b, d, e], '(c) is out of order'],
    ['a repeat', [...chain, c], '(c) is there twice'],
    ['a fork', [...chain, resealed(e, { agentId: 'other' })], 'forks the session'],
    ['a missing head', [b, c, d, e], 'number 1 (a) is missing before'],
    ['a missing middle', [a, d, e], 'numbers 2 to 3 (c) are missing before receipt 2 of the list (d)'],
    ['a missing tail', [a, b, c, d], 'number 5 (e) is missing at the end'],
    ['what is no receipt', [...chain, null], 'Receipt 6 of the list is malformed'],
    ['an empty list', [], 'no receipts'],
  ])('%s', (_, receipts, ...expected) => {
    expect(short(check(receipts, receipts.length > 5 ? undefined : head))).toEqual(
      expected.filter((each) => typeof each === 'string').map((words) => expect.stringContaining(words)),
    );
  });
});
