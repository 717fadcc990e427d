// Each command returns the id of what it wrote. The scores are there only once the transaction has ended.

import { randomUUID } from 'node:crypto';
import { authorize, may } from '../../access/permissions.js';
import type { Viewer } from '../../access/viewer.js';
import type { RequestContext } from '../../api/request-context.js';
import { digest, isRepeat } from '../../common/digest.js';
import { badInput } from '../../common/errors.js';
import { assertNotFuture, id as anId, validate } from '../../common/validation.js';
import { requireConcepts } from '../../concepts/service/lookup.js';
import type { QueryRunner } from '../../db/database.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import type { ReceiptSigner } from '../../receipts/service/signer.js';
import type { PlacedEvidence } from '../events.js';
import { editedFields } from '../log-entries.js';
import {
  type ArgumentInput,
  argumentInput,
  assertFieldsOfKind,
  assertPremiseFits,
  beliefInput,
  statementChanges,
} from '../model/inputs.js';
import { HELD_ALONG } from '../model/records.js';
import { isCopy } from '../model/wording.js';
import type { StoredStatement } from '../nodes.js';
import { type DebateReader, readerIn, readerOf } from '../reader.js';
import { applyEvent } from '../writer.js';
import { evidenceOfNewArgument } from './evidence.js';
import { ratingsBy, withFiguresAsRatings, withoutFigures } from './opinions.js';
import {
  assertMayChangePremises,
  assertNoCopy,
  assertOwnStatements,
  assertRoomForOptions,
  mayRetitle,
} from './rules.js';
import { assertNoFiguresFromAgent, firstHold, isAgent, judgeArgument, judgingSigner } from './vetting.js';

/** Whether this very input has been stored before. Another under the same id is a conflict. */
async function isRetry(reader: DebateReader, input: { id?: string }): Promise<boolean> {
  return (
    input.id !== undefined &&
    isRepeat(input.id, (await reader.takenIds([input.id])).get(input.id), digest(input))
  );
}

export function createBelief(context: RequestContext, unchecked: unknown): Promise<string> {
  const viewer = authorize(context.viewer, 'createBelief');
  const input = validate(beliefInput, unchecked, 'input');
  const { id = randomUUID(), questionId, ...fields } = input;
  return context.write(async (tx) => {
    const reader = readerIn(tx, viewer);
    if (await isRetry(reader, input)) return id;
    await requireConcepts(tx, input.conceptIds ?? []);
    const question = questionId === undefined ? undefined : await reader.questions.get(questionId);
    const option = question && { before: question, record: question, addedIds: [id], removedIds: [] };
    if (option) assertRoomForOptions(option);
    const record = { ...fields, id, kind: 'BELIEF', authorId: viewer.id } as const;
    await applyEvent(tx, { type: 'statementCreated', actor: viewer, record, input });
    if (option) await applyEvent(tx, { type: 'questionsSaved', actor: viewer, changes: [option] });
    return id;
  });
}

/** Returns the statement that the argument is to bear on, and its evidence. */
async function checkedArgument(
  reader: DebateReader,
  runner: QueryRunner,
  viewer: Viewer,
  input: ArgumentInput & { id: string },
  now: Date,
): Promise<{ target: StoredStatement; evidence: PlacedEvidence[] }> {
  const target = await reader.get(input.toId);
  assertPremiseFits(input, target.kind, 'input.premise');
  if (input.premise) await assertMayChangePremises(reader, viewer, target);
  await assertNoCopy(reader, input, await reader.reasonTexts([target]));
  await requireConcepts(runner, input.conceptIds ?? []);
  return {
    target,
    evidence: await evidenceOfNewArgument(reader, viewer, input.id, input.evidence ?? [], now),
  };
}

/** Its author can still reply to it, which must not be a way back into search. */
async function isHeldWithReplies(reader: DebateReader, target: StoredStatement): Promise<boolean> {
  return (
    target.held === true && (target.holdReason === HELD_ALONG || (await reader.hasReasonsHeldAlong(target)))
  );
}

/** The signer is needed only for `input.judge`. */
export async function createArgument(
  context: RequestContext,
  unchecked: unknown,
  signer?: ReceiptSigner,
): Promise<string> {
  const viewer = authorize(context.viewer, 'createArgument');
  const input = validate(argumentInput, unchecked, 'input');
  if (input.createdAt) authorize(viewer, 'backdate', 'Setting input.createdAt');
  const {
    id = randomUUID(),
    toId,
    stance,
    premise,
    evidence,
    receiptHash,
    judge,
    propose,
    ...fields
  } = input;
  if (id === toId) throw badInput('input.toId', 'must differ from input.id: nothing bears on itself');

  if (judge || propose) assertNoFiguresFromAgent(viewer, [input, ...(evidence ?? [])]);

  // The judge is slow and costs money. So it is asked outside the lock, and only about what would be accepted.
  let issueReceipt: ((tx: WriteTransaction) => Promise<string>) | undefined;
  const judging = judgingSigner(viewer, signer, input);
  if (judging) {
    const { view } = context;
    if (await isRetry(readerOf(context), input)) return id;
    const { target } = await checkedArgument(readerOf(context), view, viewer, { ...input, id }, view.now);
    issueReceipt = await judgeArgument(view, judging, viewer, input, target.text);
  }

  return context.write(async (tx) => {
    const reader = readerIn(tx, viewer);
    assertNotFuture(input.createdAt, tx.now, 'input', 'createdAt');
    if (await isRetry(reader, input)) return id;
    const { target, evidence: sources } = await checkedArgument(reader, tx, viewer, { ...input, id }, tx.now);
    // A judge's pass must not publish a reply to what is hidden, such as its author's own FAIL.
    const isHeldAlong = judging ? target.held === true : await isHeldWithReplies(reader, target);
    const hash = (await issueReceipt?.(tx)) ?? receiptHash;
    const hold = await firstHold(tx, viewer, input.text, hash, propose === true && !issueReceipt);
    await applyEvent(tx, {
      type: 'statementCreated',
      actor: viewer,
      record: {
        ...withFiguresAsRatings(viewer, fields),
        ...(isHeldAlong && { held: true, holdReason: HELD_ALONG }),
        ...hold,
        ...(isAgent(viewer) && { byAgent: true }),
        id,
        kind: 'ARGUMENT',
      },
      input,
      link: { fromId: id, toId: target.id, stance, premise, authorId: viewer.id },
      evidence: sources,
      receiptHash: hash,
    });
    return id;
  });
}

export function updateStatement(
  context: RequestContext,
  givenId: string,
  unchecked: unknown,
): Promise<string> {
  const viewer = authorize(context.viewer, 'updateStatement');
  validate(anId, givenId, 'id');
  const changes = validate(statementChanges, unchecked, 'input');
  return context.write(async (tx) => {
    const reader = readerIn(tx, viewer);
    const statement = await reader.get(givenId);
    const { id } = statement;
    const conceptIds = 'conceptIds' in changes ? await reader.conceptIds(statement) : undefined;
    const before = { ...statement, conceptIds };
    if (!mayRetitle(viewer, statement) || editedFields(before, changes).some(([field]) => field !== 'title'))
      await assertOwnStatements(reader, viewer, [statement]);
    assertFieldsOfKind(statement.kind, changes, 'input');
    await requireConcepts(tx, changes.conceptIds ?? []);
    if (changes.text !== undefined && !isCopy(changes.text, statement.text))
      await assertNoCopy(reader, { id, text: changes.text }, await reader.siblingTexts(statement));

    // A figure becomes a rating, but a moderator's null also clears the one that was imported.
    const cleared = Object.entries<unknown>(changes).filter(([, value]) => value === undefined);
    await applyEvent(tx, {
      type: 'statementEdited',
      actor: viewer,
      before,
      changes,
      content: { ...withoutFigures(changes), ...(may(viewer, 'moderate') && Object.fromEntries(cleared)) },
      ratings: ratingsBy(viewer, id, changes),
    });
    return id;
  });
}

/** Also deletes the arguments that then reach no belief. */
export function deleteStatement(context: RequestContext, givenId: string): Promise<string> {
  const viewer = authorize(context.viewer, 'deleteStatement');
  validate(anId, givenId, 'id');
  return context.write(async (tx) => {
    const reader = readerIn(tx, viewer);
    const statement = await reader.get(givenId);
    const { id } = statement;
    await assertOwnStatements(reader, viewer, [statement]);
    const { orphanIds, survivorIds } = await reader.orphanedWithout(
      statement,
      (link) => link.toId === id || link.fromId === id,
    );
    await assertOwnStatements(reader, viewer, await reader.findMany(orphanIds));
    await applyEvent(tx, {
      type: 'statementsDeleted',
      actor: viewer,
      id,
      ids: [...new Set([id, ...orphanIds])],
      survivorIds,
    });
    return id;
  });
}

/** Scores the belief and all beneath it from their records, trusting none of their stored figures. */
export function recalculateBelief(context: RequestContext, id: string): Promise<string> {
  const viewer = authorize(context.viewer, 'recalculateBelief');
  validate(anId, id, 'id');
  return context.writeExclusive(async (tx) => {
    const reader = readerIn(tx, viewer);
    await applyEvent(tx, {
      type: 'rescoringRequested',
      ids: [...(await reader.idsBeneath(await reader.getBelief(id)))],
    });
    return id;
  });
}
