import { randomUUID } from 'node:crypto';
import { authorize, may } from '../../access/permissions.js';
import type { Call } from '../../api/call.js';
import { digest, isRepeat } from '../../common/digest.js';
import { badInput, notFound } from '../../common/errors.js';
import { id as anId, refuseFuture, validate } from '../../common/validation.js';
import { requireConcepts } from '../../concepts/service/reading.js';
import { saveActors } from '../../people/store/people.js';
import { attachReceipt, detachReceipt } from '../../receipts/store/receipts.js';
import {
  argumentInput,
  beliefInput,
  refuseFieldsOfOtherKind,
  refuseMisplacedPremise,
  statementChanges,
} from '../core/fields.js';
import { isCopy } from '../core/wording.js';
import { logChanges } from '../store/changes.js';
import { moves } from '../store/deeds.js';
import { createLinks, idsBeneath, linksFrom } from '../store/links.js';
import { captionOf, contentProperties } from '../store/nodes.js';
import { saveRatings } from '../store/opinions.js';
import { createStatements, deleteStatements, setProperties, statementsByAnyId } from '../store/statements.js';
import { replaceTopics } from '../store/topics.js';
import { holdByReceipt } from './attestation.js';
import { refuseCopy } from './copies.js';
import { attachEvidence, checkNewEvidence } from './evidence.js';
import { deletionOf, editOf } from './log-entries.js';
import { existingStatement, ifVisible } from './lookups.js';
import { requireOwnStatements, requireSayInPremises } from './ownership.js';
import { ratingsBy, withoutFigures } from './ratings.js';
import { strandedWithout } from './stranding.js';

// Each returns the id of what it wrote. The scores are there only once the transaction has ended.

export function createBelief(call: Call, unchecked: unknown): Promise<string> {
  const viewer = authorize(call.viewer, 'createBelief');
  const input = validate(beliefInput, unchecked, 'input');
  const { id = randomUUID() } = input;
  const inputDigest = digest(input);
  return call.write(async (write) => {
    if (input.id && isRepeat(id, (await statementsByAnyId(write, [id])).get(id), inputDigest)) return id;
    await requireConcepts(write, input.conceptIds ?? []);
    await saveActors(write, viewer);
    const record = { ...input, id, kind: 'BELIEF', authorId: viewer.id } as const;
    await createStatements(write, [{ record, origin: { inputDigest } }]);
    await logChanges(write, viewer, [{ kind: 'CREATED', statementId: id, after: input }]);
    return id;
  });
}

export function createArgument(call: Call, unchecked: unknown): Promise<string> {
  const viewer = authorize(call.viewer, 'createArgument');
  const input = validate(argumentInput, unchecked, 'input');
  if (input.createdAt) authorize(viewer, 'backdate', 'Setting input.createdAt');
  const { id = randomUUID(), toId, stance, premise, evidence = [], receiptHash, ...fields } = input;
  if (id === toId) throw badInput('input.toId', 'must differ from input.id: nothing bears on itself');
  const inputDigest = digest(input);
  return call.write(async (write) => {
    refuseFuture(input.createdAt, write.now, 'input', 'createdAt');
    const known = await statementsByAnyId(write, [id, toId]);
    if (isRepeat(id, known.get(id), inputDigest)) return id;
    const target = ifVisible(viewer, known.get(toId));
    if (!target) throw notFound('statement', toId);
    refuseMisplacedPremise(input, target.kind, 'input.premise');
    if (premise) await requireSayInPremises(write, viewer, target);
    const hold = await holdByReceipt(write, viewer, input);
    await refuseCopy(write, viewer, { id, text: input.text }, [target.id]);
    await requireConcepts(write, input.conceptIds ?? []);
    await checkNewEvidence(write, evidence, (index) => ['input', 'evidence', index]);

    await saveActors(write, viewer);
    const record = { ...withoutFigures(fields), ...hold, id, kind: 'ARGUMENT', authorId: viewer.id } as const;
    await createStatements(write, [{ record, origin: { inputDigest } }]);
    await createLinks(write, [{ fromId: id, toId: target.id, stance, premise, authorId: viewer.id }]);
    await saveRatings(write, ratingsBy(viewer, id, fields));
    if (receiptHash !== undefined) await attachReceipt(write, id, receiptHash);
    await attachEvidence(write, viewer, id, evidence, 0);
    await logChanges(write, viewer, [{ kind: 'CREATED', statementId: id, after: input }]);
    return id;
  });
}

export function updateStatement(call: Call, givenId: string, unchecked: unknown): Promise<string> {
  const viewer = authorize(call.viewer, 'updateStatement');
  validate(anId, givenId, 'id');
  const changes = validate(statementChanges, unchecked, 'input');
  return call.write(async (write) => {
    const statement = await existingStatement(write, viewer, givenId);
    const { id } = statement;
    await requireOwnStatements(write, viewer, [statement]);
    refuseFieldsOfOtherKind(statement.kind, changes, 'input');
    await requireConcepts(write, changes.conceptIds ?? []);
    if (changes.text !== undefined && !isCopy(changes.text, statement.text)) {
      const targetIds = (await linksFrom(write, [id])).map(({ toId }) => toId);
      await refuseCopy(write, viewer, { id, text: changes.text }, targetIds);
    }

    await logChanges(write, viewer, await editOf(write, statement, changes));
    await saveActors(write, viewer);
    const moderated = statement.authorId === viewer.id ? statement.moderated : true;
    // A figure becomes a rating, but a moderator's null also clears the one that was imported.
    const cleared = Object.fromEntries(
      Object.entries<unknown>(changes).filter(([, value]) => value === undefined),
    );
    const content = contentProperties({
      ...withoutFigures(changes),
      ...(may(viewer, 'moderate') && cleared),
    });
    await setProperties(write, [
      { id, ...content, name: captionOf({ ...statement, ...changes }), moderated },
    ]);
    if ((changes.text ?? statement.text) !== statement.text) await detachReceipt(write, id);
    if ('conceptIds' in changes) await replaceTopics(write, [{ id, conceptIds: changes.conceptIds }]);
    await saveRatings(write, ratingsBy(viewer, id, changes));
    write.touch([id]);
    return id;
  });
}

/** Also deletes the arguments that then reach no belief. */
export function deleteStatement(call: Call, givenId: string): Promise<string> {
  const viewer = authorize(call.viewer, 'deleteStatement');
  validate(anId, givenId, 'id');
  return call.write(async (write) => {
    const statement = await existingStatement(write, viewer, givenId);
    const { id } = statement;
    await requireOwnStatements(write, viewer, [statement]);
    const { stranded, survivorIds } = await strandedWithout(
      write,
      [id],
      (link) => link.toId === id || link.fromId === id,
    );
    await requireOwnStatements(
      write,
      viewer,
      stranded.filter((argument) => ifVisible(viewer, argument)),
    );
    const deleted = [statement, ...stranded.filter((argument) => argument.id !== id)];
    await logChanges(write, viewer, deleted.map(deletionOf));
    await deleteStatements(
      write,
      deleted.map((each) => each.id),
    );
    moves.post(
      write,
      survivorIds.map((statementId) => ({ personId: viewer.id, statementId })),
    );
    return id;
  });
}

/** Scores the belief and all beneath it from their records, trusting none of their stored figures. */
export function recalculateBelief(call: Call, id: string): Promise<string> {
  authorize(call.viewer, 'recalculateBelief');
  validate(anId, id, 'id');
  return call.writeAlone(async (write) => {
    const belief = (await statementsByAnyId(write, [id])).get(id);
    if (belief?.kind !== 'BELIEF') throw notFound('belief', id);
    write.touch(await idsBeneath(write, [belief.id]));
    return id;
  });
}
