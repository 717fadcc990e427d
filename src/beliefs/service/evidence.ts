import { randomUUID } from 'node:crypto';
import { authorize } from '../../access/permissions.js';
import type { Viewer } from '../../access/viewer.js';
import type { Call } from '../../api/call.js';
import { digest, isRepeat } from '../../common/digest.js';
import { idTaken } from '../../common/errors.js';
import { id as anId, type Path, refuseFuture, validate } from '../../common/validation.js';
import type { Write } from '../../neo4j/write.js';
import { saveActors } from '../../people/store/people.js';
import { evidenceInput, type EvidenceInput } from '../core/fields.js';
import { logChanges } from '../store/changes.js';
import { deleteEvidence, evidenceById, nextPosition, saveEvidence } from '../store/evidence.js';
import { evidenceRecordOf } from '../store/nodes.js';
import { saveRatings } from '../store/opinions.js';
import { existingArgument, existingEvidence } from './lookups.js';
import { requireOwnEvidence } from './ownership.js';
import { ratingsBy, withoutFigures } from './ratings.js';

export async function checkNewEvidence(
  write: Write,
  inputs: readonly EvidenceInput[],
  pathOf: (index: number) => Path,
): Promise<void> {
  const ids = inputs.flatMap(({ id }) => id ?? []);
  const taken = new Set((await evidenceById(write, ids)).keys());
  inputs.forEach(({ id, publishedAt }, index) => {
    refuseFuture(publishedAt, write.now, ...pathOf(index), 'publishedAt');
    if (id === undefined) return;
    if (taken.has(id)) throw idTaken(id);
    taken.add(id);
  });
}

export async function attachEvidence(
  write: Write,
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
  await saveEvidence(write, evidence);
  await saveRatings(
    write,
    evidence.flatMap(({ id, input }) => ratingsBy(viewer, id, input)),
  );
  write.touch([argumentId]);
}

/** Returns the id of the evidence. */
export function addEvidence(call: Call, givenArgumentId: string, unchecked: unknown): Promise<string> {
  const viewer = authorize(call.viewer, 'addEvidence');
  validate(anId, givenArgumentId, 'argumentId');
  const given = validate(evidenceInput, unchecked, 'input');
  const { id = randomUUID() } = given;
  const input = { ...given, id };
  return call.write(async (write) => {
    refuseFuture(input.publishedAt, write.now, 'input', 'publishedAt');
    const { id: argumentId } = await existingArgument(write, viewer, givenArgumentId, 'argumentId');
    if (given.id && isRepeat(id, (await evidenceById(write, [id])).get(id), digest([argumentId, input])))
      return id;
    await saveActors(write, viewer);
    await attachEvidence(write, viewer, argumentId, [input], await nextPosition(write, argumentId));
    await logChanges(write, viewer, [{ kind: 'EVIDENCE_ADDED', statementId: argumentId, after: input }]);
    return id;
  });
}

/** Returns the id of the argument that it backed. */
export function removeEvidence(call: Call, id: string): Promise<string> {
  const viewer = authorize(call.viewer, 'removeEvidence');
  validate(anId, id, 'id');
  return call.write(async (write) => {
    const evidence = await existingEvidence(write, viewer, id);
    await requireOwnEvidence(write, viewer, evidence);
    await deleteEvidence(write, [evidence]);
    const { authorId, ...before } = evidenceRecordOf(evidence);
    await logChanges(write, viewer, [{ kind: 'EVIDENCE_REMOVED', statementId: evidence.argumentId, before }]);
    return evidence.argumentId;
  });
}
