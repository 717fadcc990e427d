// Each command returns the id of what it wrote. The scores are there only once the transaction has ended.

import { randomUUID } from 'node:crypto';
import { authorize, forbidden, may } from '../../access/permissions.js';
import type { Viewer } from '../../access/viewer.js';
import type { RequestContext } from '../../api/request-context.js';
import { digest, isRepeat } from '../../common/digest.js';
import { badInput, notFound } from '../../common/errors.js';
import { assertNotFuture, id as anId, validate } from '../../common/validation.js';
import { requireConcepts } from '../../concepts/service/lookup.js';
import type { QueryRunner } from '../../db/database.js';
import { statusOf } from '../../receipts/core/principles.js';
import { hashOf } from '../../receipts/core/wire.js';
import { receiptsByHash } from '../../receipts/store/receipts.js';
import { editedFields } from '../log-entries.js';
import {
  type ArgumentInput,
  argumentInput,
  assertFieldsOfKind,
  assertPremiseFits,
  beliefInput,
  statementChanges,
} from '../model/inputs.js';
import type { StatementRecord } from '../model/records.js';
import { isCopy } from '../model/wording.js';
import { type DebateReader, readerIn } from '../reader.js';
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

/** Checks a new argument's receipt, and returns the hold that it starts with, if any. */
async function holdByReceipt(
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

export function createArgument(context: RequestContext, unchecked: unknown): Promise<string> {
  const viewer = authorize(context.viewer, 'createArgument');
  const input = validate(argumentInput, unchecked, 'input');
  if (input.createdAt) authorize(viewer, 'backdate', 'Setting input.createdAt');
  const { id = randomUUID(), toId, stance, premise, evidence = [], receiptHash, ...fields } = input;
  if (id === toId) throw badInput('input.toId', 'must differ from input.id: nothing bears on itself');
  return context.write(async (tx) => {
    const reader = readerIn(tx, viewer);
    assertNotFuture(input.createdAt, tx.now, 'input', 'createdAt');
    if (await isRetry(reader, input)) return id;
    const target = await reader.get(toId);
    assertPremiseFits(input, target.kind, 'input.premise');
    if (premise) await assertMayChangePremises(reader, viewer, target);
    const hold = await holdByReceipt(tx, viewer, input);
    await assertNoCopy(reader, { id, text: input.text }, await reader.reasonTexts([target]));
    await requireConcepts(tx, input.conceptIds ?? []);
    await applyEvent(tx, {
      type: 'statementCreated',
      actor: viewer,
      record: { ...withFiguresAsRatings(viewer, fields), ...hold, id, kind: 'ARGUMENT' },
      input,
      link: { fromId: id, toId: target.id, stance, premise, authorId: viewer.id },
      evidence: await evidenceOfNewArgument(tx, viewer, id, evidence),
      receiptHash,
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
