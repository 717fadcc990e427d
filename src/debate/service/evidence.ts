import { randomUUID } from 'node:crypto';
import { authorize } from '../../access/permissions.js';
import type { Viewer } from '../../access/viewer.js';
import type { RequestContext } from '../../api/request-context.js';
import { digest, isRepeat } from '../../common/digest.js';
import { idTaken } from '../../common/errors.js';
import { id as anId, type Path, assertNotFuture, validate } from '../../common/validation.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { saveActors } from '../../people/store/people.js';
import { evidenceInput, type EvidenceInput } from '../model/fields.js';
import { logChanges } from '../store/changes.js';
import { deleteEvidence, evidenceById, nextPosition, saveEvidence } from '../store/evidence.js';
import { evidenceRecordOf } from '../store/nodes.js';
import { saveRatings } from '../store/opinions.js';
import { existingArgument, existingEvidence } from './lookups.js';
import { requireOwnEvidence } from './ownership.js';
import { ratingsBy, withoutFigures } from './ratings.js';

export async function checkNewEvidence(
  tx: WriteTransaction,
  inputs: readonly EvidenceInput[],
  pathOf: (index: number) => Path,
): Promise<void> {
  const ids = inputs.flatMap(({ id }) => id ?? []);
  const taken = new Set((await evidenceById(tx, ids)).keys());
  inputs.forEach(({ id, publishedAt }, index) => {
    assertNotFuture(publishedAt, tx.now, ...pathOf(index), 'publishedAt');
    if (id === undefined) return;
    if (taken.has(id)) throw idTaken(id);
    taken.add(id);
  });
}

export async function attachEvidence(
  tx: WriteTransaction,
  viewer: Viewer,
  argumentId: string,
  inputs: readonly EvidenceInput[],
  firstPosition: number,
): Promise<void> {
  const evidence = inputs.map((input, index) => ({
    input,
    id: input.id ?? randomUUID(),
    argumentId,
    position: firstPosition + index,
    record: { ...withoutFigures(input), authorId: viewer.id },
    origin: { inputDigest: digest([argumentId, input]) },
  }));
  await saveEvidence(tx, evidence);
  await saveRatings(
    tx,
    evidence.flatMap(({ id, input }) => ratingsBy(viewer, id, input)),
  );
  tx.touch([argumentId]);
}

/** Returns the id of the evidence. */
export function addEvidence(
  context: RequestContext,
  givenArgumentId: string,
  unchecked: unknown,
): Promise<string> {
  const viewer = authorize(context.viewer, 'addEvidence');
  validate(anId, givenArgumentId, 'argumentId');
  const given = validate(evidenceInput, unchecked, 'input');
  const { id = randomUUID() } = given;
  const input = { ...given, id };
  return context.write(async (tx) => {
    assertNotFuture(input.publishedAt, tx.now, 'input', 'publishedAt');
    const { id: argumentId } = await existingArgument(tx, viewer, givenArgumentId, 'argumentId');
    if (given.id && isRepeat(id, (await evidenceById(tx, [id])).get(id), digest([argumentId, input])))
      return id;
    await saveActors(tx, viewer);
    await attachEvidence(tx, viewer, argumentId, [input], await nextPosition(tx, argumentId));
    await logChanges(tx, viewer, [{ kind: 'EVIDENCE_ADDED', statementId: argumentId, after: input }]);
    return id;
  });
}

/** Returns the id of the argument that it backed. */
export function removeEvidence(context: RequestContext, id: string): Promise<string> {
  const viewer = authorize(context.viewer, 'removeEvidence');
  validate(anId, id, 'id');
  return context.write(async (tx) => {
    const evidence = await existingEvidence(tx, viewer, id);
    await requireOwnEvidence(tx, viewer, evidence);
    await deleteEvidence(tx, [evidence]);
    const { authorId, ...before } = evidenceRecordOf(evidence);
    await logChanges(tx, viewer, [{ kind: 'EVIDENCE_REMOVED', statementId: evidence.argumentId, before }]);
    return evidence.argumentId;
  });
}
