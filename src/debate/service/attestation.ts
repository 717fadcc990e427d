import { forbidden } from '../../access/permissions.js';
import type { Viewer } from '../../access/viewer.js';
import { badInput, notFound } from '../../common/errors.js';
import type { QueryRunner } from '../../db/database.js';
import { statusOf } from '../../receipts/core/principles.js';
import { hashOf } from '../../receipts/core/wire.js';
import { receiptsByHash } from '../../receipts/store/receipts.js';
import type { ArgumentInput } from '../model/fields.js';
import type { StatementRecord } from '../model/records.js';

/** Checks a new argument's receipt, and returns the hold that it starts with, if any. */
export async function holdByReceipt(
  runner: QueryRunner,
  viewer: Viewer,
  { receiptHash, text }: ArgumentInput,
): Promise<Pick<StatementRecord, 'held' | 'holdReason'>> {
  if (receiptHash === undefined) {
    if (!viewer.roles.includes('agent')) return {};
    throw forbidden(
      'An agent must give input.receiptHash: the hash of a receipt whose response is this text.',
    );
  }
  const receipt = (await receiptsByHash(runner, [receiptHash])).get(receiptHash);
  if (!receipt) throw notFound('receipt', receiptHash, 'hash');
  if (receipt.responseHash !== hashOf(text))
    throw badInput(
      'input.receiptHash',
      'must name a receipt whose response is exactly input.text, but that one was made for another text',
    );
  const { overall } = receipt.scores;
  return statusOf(overall) === 'FAIL'
    ? { held: true, holdReason: `Its receipt is a FAIL, at ${overall} of 100.` }
    : {};
}
