// How an argument from an AI gets in: with a receipt that it brings, with one from the judge, or as a proposal.

import { authorize, forbidden } from '../../access/permissions.js';
import type { Viewer } from '../../access/viewer.js';
import { badInput, notFound, PublicError } from '../../common/errors.js';
import type { QueryRunner } from '../../db/database.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { saveActors } from '../../people/store/people.js';
import { statusOf } from '../../receipts/core/principles.js';
import { hashOf } from '../../receipts/core/wire.js';
import { prepareReceipt } from '../../receipts/service/issuing.js';
import type { ReceiptSigner } from '../../receipts/service/signer.js';
import { pseudonymOf, receiptsByHash } from '../../receipts/store/receipts.js';
import type { ArgumentInput } from '../model/inputs.js';
import { PROPOSED, type StatementRecord } from '../model/records.js';
import { RATED_FIGURES, type RatedFigures } from './opinions.js';

export function isAgent({ roles }: Viewer): boolean {
  return roles.includes('agent');
}

/** A figure is its author's rating, with which an agent would raise its own standing. */
export function assertNoFiguresFromAgent(viewer: Viewer, inputs: readonly RatedFigures[]): void {
  const figure = RATED_FIGURES.find((name) => inputs.some((input) => input[name] !== undefined));
  if (figure && isAgent(viewer)) throw forbidden(`An agent does not rate its own work. Leave out ${figure}.`);
}

/** The signer whose judge is to score the input, if one is. Refuses an input that asks for a judge and cannot have one. */
export function judgingSigner(
  viewer: Viewer,
  signer: ReceiptSigner | undefined,
  { receiptHash, judge, propose }: ArgumentInput,
): ReceiptSigner | undefined {
  if (!judge) return undefined;
  if (receiptHash !== undefined) throw badInput('input.judge', 'cannot be set beside input.receiptHash');
  authorize(viewer, 'judge', 'Setting input.judge');
  if (signer?.judge !== undefined) return signer;
  if (propose) return undefined;
  throw new PublicError(
    'UNAVAILABLE',
    'This service has no judge. Set input.propose, to have a moderator look at it.',
  );
}

/** Asks the judge, and returns what stores its receipt. That goes in the argument's own transaction, so neither exists without the other. */
export async function judgeArgument(
  runner: QueryRunner,
  signer: ReceiptSigner,
  viewer: Viewer,
  { text, stance }: ArgumentInput,
  targetText: string,
): Promise<(tx: WriteTransaction) => Promise<string>> {
  const issue = await prepareReceipt(runner, signer, viewer, {
    prompt: `Give a reason ${stance === 'SUPPORTS' ? 'for' : 'against'} this statement: ${targetText}`,
    response: text,
    // What is signed can never be erased, so it names an agent but no issuer, who may be a person.
    agentId: isAgent(viewer) ? viewer.id : undefined,
  });
  return async (tx) => {
    // The session is named by the pseudonym, which someone gets when they are first stored.
    await saveActors(tx, viewer);
    return issue(tx, `judged-${(await pseudonymOf(tx, viewer.id)) ?? ''}`);
  };
}

/** Checks a new argument's receipt, and returns the hold that it starts with, if any. */
export async function firstHold(
  runner: QueryRunner,
  viewer: Viewer,
  text: string,
  receiptHash: string | undefined,
  isProposed: boolean,
): Promise<Pick<StatementRecord, 'held' | 'holdReason'>> {
  if (receiptHash !== undefined) {
    const receipt = (await receiptsByHash(runner, [receiptHash])).get(receiptHash);
    if (!receipt) throw notFound('receipt', receiptHash, 'hash');
    if (receipt.responseHash !== hashOf(text))
      throw badInput(
        'input.receiptHash',
        'must name a receipt whose response is exactly input.text, but that one was made for another text',
      );
    const { overall } = receipt.scores;
    if (statusOf(overall) === 'FAIL')
      return { held: true, holdReason: `Its receipt is a FAIL, at ${overall} of 100.` };
  }
  if (isAgent(viewer) && receiptHash === undefined && !isProposed)
    throw forbidden(
      'An agent must set input.judge or input.propose, or give input.receiptHash: the hash of a receipt whose response is this text.',
    );
  return isProposed ? { held: true, holdReason: PROPOSED } : {};
}
