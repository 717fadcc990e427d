import { randomUUID } from 'node:crypto';
import { authorize, may } from '../../access/permissions.js';
import type { Call } from '../../api/call.js';
import { digest, isRepeat } from '../../common/digest.js';
import { badInput, notFound } from '../../common/errors.js';
import { id as anId, refuseFuture, validate } from '../../common/validation.js';
import { requireConcepts } from '../../concepts/service/reading.js';
import { saveActors } from '../../people/store/people.js';
import {
  ARGUMENT_FIELDS,
  argumentInput,
  BELIEF_FIELDS,
  beliefInput,
  statementChanges,
} from '../core/fields.js';
import type { StatementChanges } from '../core/fields.js';
import type { StatementKind } from '../core/records.js';
import { createLinks, idsBeneath } from '../store/links.js';
import { captionOf, contentProperties } from '../store/nodes.js';
import { saveRatings } from '../store/opinions.js';
import { createStatements, deleteStatements, setProperties, statementsById } from '../store/statements.js';
import { replaceTopics } from '../store/topics.js';
import { attachEvidence, checkNewEvidence } from './evidence.js';
import { existingStatement } from './lookups.js';
import { requireOwnStatements } from './ownership.js';
import { ratingsBy, withoutFigures } from './ratings.js';
import { strandedWithout } from './stranding.js';

// Each returns the id of what it wrote. The scores are there only once the transaction has ended.

export function createBelief(call: Call, unchecked: unknown): Promise<string> {
  const viewer = authorize(call.viewer, 'createBelief');
  const input = validate(beliefInput, unchecked, 'input');
  const { id = randomUUID() } = input;
  const inputDigest = digest(input);
  return call.write(async (write) => {
    if (input.id && isRepeat((await statementsById(write, [id])).get(id), inputDigest)) return id;
    await requireConcepts(write, input.conceptIds ?? []);
    await saveActors(write, viewer);
    const record = { ...input, id, kind: 'BELIEF', authorId: viewer.id } as const;
    await createStatements(write, [{ record, origin: { inputDigest } }]);
    return id;
  });
}

export function createArgument(call: Call, unchecked: unknown): Promise<string> {
  const viewer = authorize(call.viewer, 'createArgument');
  const input = validate(argumentInput, unchecked, 'input');
  if (input.createdAt) authorize(viewer, 'backdate', 'Setting input.createdAt');
  const { id = randomUUID(), toId, stance, evidence = [], ...fields } = input;
  if (id === toId) throw badInput('input.toId', 'must differ from input.id: nothing bears on itself');
  const inputDigest = digest(input);
  return call.write(async (write) => {
    refuseFuture(input.createdAt, write.now, 'input', 'createdAt');
    const known = await statementsById(write, [id, toId]);
    if (isRepeat(known.get(id), inputDigest)) return id;
    if (!known.has(toId)) throw notFound('statement', toId);
    await requireConcepts(write, input.conceptIds ?? []);
    await checkNewEvidence(write, evidence, (index) => ['input', 'evidence', index]);

    await saveActors(write, viewer);
    const record = { ...withoutFigures(fields), id, kind: 'ARGUMENT', authorId: viewer.id } as const;
    await createStatements(write, [{ record, origin: { inputDigest } }]);
    await createLinks(write, [{ fromId: id, toId, stance, authorId: viewer.id }]);
    await saveRatings(write, ratingsBy(viewer, id, fields));
    await attachEvidence(write, viewer, id, evidence, 0);
    return id;
  });
}

function refuseFieldsOfOtherKind(kind: StatementKind, changes: StatementChanges): void {
  const [others, owner] = kind === 'BELIEF' ? [ARGUMENT_FIELDS, 'an argument'] : [BELIEF_FIELDS, 'a belief'];
  const misplaced = Object.entries<unknown>(changes).find(
    ([field, value]) => field in others && value !== undefined,
  );
  if (misplaced) throw badInput(`input.${misplaced[0]}`, `is allowed only on ${owner}`);
}

export function updateStatement(call: Call, id: string, unchecked: unknown): Promise<string> {
  const viewer = authorize(call.viewer, 'updateStatement');
  validate(anId, id, 'id');
  const changes = validate(statementChanges, unchecked, 'input');
  return call.write(async (write) => {
    const statement = await existingStatement(write, id);
    await requireOwnStatements(write, viewer, [statement]);
    refuseFieldsOfOtherKind(statement.kind, changes);
    await requireConcepts(write, changes.conceptIds ?? []);

    await saveActors(write, viewer);
    const moderated = statement.authorId === viewer.id ? statement.moderated : true;
    const name = captionOf({ ...statement, ...changes });
    // A figure becomes a rating, but a null also clears the one that was imported.
    const cleared = Object.fromEntries(
      Object.entries<unknown>(changes).filter(([, value]) => value === undefined),
    );
    await setProperties(write, [
      {
        id,
        ...contentProperties({ ...withoutFigures(changes), ...(may(viewer, 'moderate') && cleared) }),
        name,
        moderated,
      },
    ]);
    if ('conceptIds' in changes) await replaceTopics(write, [{ id, conceptIds: changes.conceptIds }]);
    await saveRatings(write, ratingsBy(viewer, id, changes));
    write.touch([id]);
    return id;
  });
}

/** Also deletes the arguments that then reach no belief. */
export function deleteStatement(call: Call, id: string): Promise<string> {
  const viewer = authorize(call.viewer, 'deleteStatement');
  validate(anId, id, 'id');
  return call.write(async (write) => {
    const statement = await existingStatement(write, id);
    await requireOwnStatements(write, viewer, [statement]);
    const stranded = await strandedWithout(write, [id], (link) => link.toId === id || link.fromId === id);
    await requireOwnStatements(write, viewer, stranded);
    await deleteStatements(write, [...new Set([id, ...stranded.map((argument) => argument.id)])]);
    return id;
  });
}

/** Scores the belief and all beneath it from their records, trusting none of their stored figures. */
export function recalculateBelief(call: Call, id: string): Promise<string> {
  authorize(call.viewer, 'recalculateBelief');
  validate(anId, id, 'id');
  return call.writeAlone(async (write) => {
    if ((await statementsById(write, [id])).get(id)?.kind !== 'BELIEF') throw notFound('belief', id);
    write.touch(await idsBeneath(write, [id]));
    return id;
  });
}
