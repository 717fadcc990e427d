import { randomUUID } from 'node:crypto';
import { authorize, may } from '../../access/permissions.js';
import type { RequestContext } from '../../api/request-context.js';
import { digest, isRepeat } from '../../common/digest.js';
import { badInput, notFound } from '../../common/errors.js';
import { id as anId, assertNotFuture, validate } from '../../common/validation.js';
import { requireConcepts } from '../../concepts/service/lookup.js';
import { saveActors } from '../../people/store/people.js';
import { attachReceipt, detachReceipt } from '../../receipts/store/receipts.js';
import {
  argumentInput,
  beliefInput,
  assertFieldsOfKind,
  assertPremiseFits,
  statementChanges,
} from '../model/fields.js';
import { isCopy } from '../model/wording.js';
import { logChanges } from '../store/changes.js';
import { moves } from '../store/deeds.js';
import { createLinks, idsBeneath, linksFrom } from '../store/links.js';
import { captionOf, contentProperties } from '../store/nodes.js';
import { saveRatings } from '../store/opinions.js';
import { createStatements, deleteStatements, setProperties, statementsByAnyId } from '../store/statements.js';
import { replaceTopics } from '../store/topics.js';
import { holdByReceipt } from './attestation.js';
import { assertNoCopy } from './copies.js';
import { attachEvidence, checkNewEvidence } from './evidence.js';
import { deletionOf, editOf } from './log-entries.js';
import { existingStatement, ifVisible } from './lookups.js';
import { requireOwnStatements, requireSayInPremises } from './ownership.js';
import { ratingsBy, withoutFigures } from './ratings.js';
import { strandedWithout } from './stranding.js';

// Each returns the id of what it wrote. The scores are there only once the transaction has ended.

export function createBelief(context: RequestContext, unchecked: unknown): Promise<string> {
  const viewer = authorize(context.viewer, 'createBelief');
  const input = validate(beliefInput, unchecked, 'input');
  const { id = randomUUID() } = input;
  const inputDigest = digest(input);
  return context.write(async (tx) => {
    if (input.id && isRepeat(id, (await statementsByAnyId(tx, [id])).get(id), inputDigest)) return id;
    await requireConcepts(tx, input.conceptIds ?? []);
    await saveActors(tx, viewer);
    const record = { ...input, id, kind: 'BELIEF', authorId: viewer.id } as const;
    await createStatements(tx, [{ record, origin: { inputDigest } }]);
    await logChanges(tx, viewer, [{ kind: 'CREATED', statementId: id, after: input }]);
    return id;
  });
}

export function createArgument(context: RequestContext, unchecked: unknown): Promise<string> {
  const viewer = authorize(context.viewer, 'createArgument');
  const input = validate(argumentInput, unchecked, 'input');
  if (input.createdAt) authorize(viewer, 'backdate', 'Setting input.createdAt');
  const { id = randomUUID(), toId, stance, premise, evidence = [], receiptHash, ...fields } = input;
  if (id === toId) throw badInput('input.toId', 'must differ from input.id: nothing bears on itself');
  const inputDigest = digest(input);
  return context.write(async (tx) => {
    assertNotFuture(input.createdAt, tx.now, 'input', 'createdAt');
    const known = await statementsByAnyId(tx, [id, toId]);
    if (isRepeat(id, known.get(id), inputDigest)) return id;
    const target = ifVisible(viewer, known.get(toId));
    if (!target) throw notFound('statement', toId);
    assertPremiseFits(input, target.kind, 'input.premise');
    if (premise) await requireSayInPremises(tx, viewer, target);
    const hold = await holdByReceipt(tx, viewer, input);
    await assertNoCopy(tx, viewer, { id, text: input.text }, [target.id]);
    await requireConcepts(tx, input.conceptIds ?? []);
    await checkNewEvidence(tx, evidence, (index) => ['input', 'evidence', index]);

    await saveActors(tx, viewer);
    const record = { ...withoutFigures(fields), ...hold, id, kind: 'ARGUMENT', authorId: viewer.id } as const;
    await createStatements(tx, [{ record, origin: { inputDigest } }]);
    await createLinks(tx, [{ fromId: id, toId: target.id, stance, premise, authorId: viewer.id }]);
    await saveRatings(tx, ratingsBy(viewer, id, fields));
    if (receiptHash !== undefined) await attachReceipt(tx, id, receiptHash);
    await attachEvidence(tx, viewer, id, evidence, 0);
    await logChanges(tx, viewer, [{ kind: 'CREATED', statementId: id, after: input }]);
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
    const statement = await existingStatement(tx, viewer, givenId);
    const { id } = statement;
    await requireOwnStatements(tx, viewer, [statement]);
    assertFieldsOfKind(statement.kind, changes, 'input');
    await requireConcepts(tx, changes.conceptIds ?? []);
    if (changes.text !== undefined && !isCopy(changes.text, statement.text)) {
      const targetIds = (await linksFrom(tx, [id])).map(({ toId }) => toId);
      await assertNoCopy(tx, viewer, { id, text: changes.text }, targetIds);
    }

    await logChanges(tx, viewer, await editOf(tx, statement, changes));
    await saveActors(tx, viewer);
    const moderated = statement.authorId === viewer.id ? statement.moderated : true;
    // A figure becomes a rating, but a moderator's null also clears the one that was imported.
    const cleared = Object.fromEntries(
      Object.entries<unknown>(changes).filter(([, value]) => value === undefined),
    );
    const content = contentProperties({
      ...withoutFigures(changes),
      ...(may(viewer, 'moderate') && cleared),
    });
    await setProperties(tx, [{ id, ...content, name: captionOf({ ...statement, ...changes }), moderated }]);
    if ((changes.text ?? statement.text) !== statement.text) await detachReceipt(tx, id);
    if ('conceptIds' in changes) await replaceTopics(tx, [{ id, conceptIds: changes.conceptIds }]);
    await saveRatings(tx, ratingsBy(viewer, id, changes));
    tx.touch([id]);
    return id;
  });
}

/** Also deletes the arguments that then reach no belief. */
export function deleteStatement(context: RequestContext, givenId: string): Promise<string> {
  const viewer = authorize(context.viewer, 'deleteStatement');
  validate(anId, givenId, 'id');
  return context.write(async (tx) => {
    const statement = await existingStatement(tx, viewer, givenId);
    const { id } = statement;
    await requireOwnStatements(tx, viewer, [statement]);
    const { orphaned, survivorIds } = await strandedWithout(
      tx,
      [id],
      (link) => link.toId === id || link.fromId === id,
    );
    await requireOwnStatements(
      tx,
      viewer,
      orphaned.filter((argument) => ifVisible(viewer, argument)),
    );
    const deleted = [statement, ...orphaned.filter((argument) => argument.id !== id)];
    await logChanges(tx, viewer, deleted.map(deletionOf));
    await deleteStatements(
      tx,
      deleted.map((each) => each.id),
    );
    moves.post(
      tx,
      survivorIds.map((statementId) => ({ personId: viewer.id, statementId })),
    );
    return id;
  });
}

/** Scores the belief and all beneath it from their records, trusting none of their stored figures. */
export function recalculateBelief(context: RequestContext, id: string): Promise<string> {
  authorize(context.viewer, 'recalculateBelief');
  validate(anId, id, 'id');
  return context.writeExclusive(async (tx) => {
    const belief = (await statementsByAnyId(tx, [id])).get(id);
    if (belief?.kind !== 'BELIEF') throw notFound('belief', id);
    tx.touch(await idsBeneath(tx, [belief.id]));
    return id;
  });
}
