import { expect, test } from 'vitest';
import { OPERATOR } from '../../src/access/viewer.js';
import { linkConcepts, saveBundle, unlinkConcepts } from '../../src/concepts/service/editing.js';
import { listReceipts } from '../../src/receipts/service/receipts.js';
import { readCalibration, readGates } from '../../src/trust/service/guidance.js';
import { recordVerifications, retractVerification } from '../../src/trust/service/log.js';
import { listTrusts, readDueForReview, readTrust } from '../../src/trust/service/trusts.js';

// It cannot write, and its reads give nothing.
const context = { viewer: OPERATOR, view: { now: new Date(), require: async () => undefined } };
const event = { personId: 'p', conceptId: 'c', modality: 'GRILL_RECALL', result: 'FAILED' };
const link = { fromId: 'a', toId: 'b', type: 'wrong' };

test.each([
  ['model', () => readTrust(context, 'p', 'c', { model: 'wrong' })],
  ['model', () => readDueForReview(context, 'p', 'wrong', 1)],
  ['model', () => readGates(context, 'p', { bundle: 'b', model: 'wrong' })],
  ['model', () => readCalibration(context, 'p', 'wrong')],
  ['level', () => listTrusts(context, 'p', { model: 'CLASSIC', level: 'wrong' })],
  ['reason', () => retractVerification(context, 'e', 'wrong')],
  ['modality', () => recordVerifications(context, [{ ...event, modality: 'wrong' }])],
  ['result', () => recordVerifications(context, [{ ...event, result: 'wrong' }])],
  ['type', () => linkConcepts(context, link)],
  ['type', () => unlinkConcepts(context, link)],
  ['minLevel', () => saveBundle(context, { name: 'b', required: [{ conceptId: 'c', minLevel: 'wrong' }] })],
  ['status', () => listReceipts(context, { status: 'wrong' })],
])('a service refuses an unknown %s without the help of GraphQL (%#)', async (field, call) => {
  await expect(async () => call()).rejects.toThrow(`${field} must be one of`);
});
