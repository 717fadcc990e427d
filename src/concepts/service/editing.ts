// Each returns the id, or the name, of what it wrote.

import { randomUUID } from 'node:crypto';
import { authorize } from '../../access/permissions.js';
import type { Call } from '../../api/call.js';
import { digest, isRepeat } from '../../common/digest.js';
import { badInput, notFound, PublicError } from '../../common/errors.js';
import { plural } from '../../common/plural.js';
import { id as anId, validate } from '../../common/validation.js';
import { bundleInput, conceptChanges, conceptInput, conceptLinkInput } from '../core/fields.js';
import { DEFAULT_INFERENCE } from '../core/records.js';
import { saveBundles } from '../store/bundles.js';
import { conceptsById, conceptUses, deleteConcepts, saveConcepts } from '../store/concepts.js';
import { createConceptLinks, deleteConceptLinks, storedLinks } from '../store/links.js';
import { requireConcepts } from './reading.js';

export function createConcept(call: Call, unchecked: unknown): Promise<string> {
  authorize(call.viewer, 'createConcept');
  const { id = randomUUID(), name, description } = validate(conceptInput, unchecked, 'input');
  const inputDigest = digest([name, description]);
  return call.write(async (write) => {
    if (!isRepeat(id, (await conceptsById(write, [id])).get(id), inputDigest))
      await saveConcepts(write, [{ id, name, description, inputDigest }]);
    return id;
  });
}

export function updateConcept(call: Call, unchecked: unknown): Promise<string> {
  authorize(call.viewer, 'updateConcept');
  const changes = validate(conceptChanges, unchecked);
  return call.write(async (write) => {
    await requireConcepts(write, [changes.id]);
    await saveConcepts(write, [changes]);
    return changes.id;
  });
}

export function deleteConcept(call: Call, id: string): Promise<string> {
  authorize(call.viewer, 'deleteConcept');
  validate(anId, id, 'id');
  const inUse = (cause: string): PublicError =>
    new PublicError('CONFLICT', `The concept ${JSON.stringify(id)} cannot be deleted: ${cause}.`);
  return call.write(async (write) => {
    const uses = (await conceptUses(write, [id])).get(id);
    if (!uses) throw notFound('concept', id);
    if (uses.events > 0)
      throw inUse(`it has ${plural(uses.events, 'event')}, and the log is never shortened`);
    // Otherwise people would pass a bundle that they had failed.
    if (uses.bundles.length > 0)
      throw inUse(`the bundle ${JSON.stringify(uses.bundles[0])} requires it. Save that without it first`);
    await deleteConcepts(write, [id]);
    return id;
  });
}

/** Linking again changes the strength, if one is given. */
export function linkConcepts(call: Call, unchecked: unknown): Promise<string> {
  authorize(call.viewer, 'linkConcepts');
  const { inferenceStrength: given, ...link } = validate(conceptLinkInput, unchecked);
  if (link.fromId === link.toId) throw badInput('toId', 'must differ from fromId: nothing leads to itself');
  return call.write(async (write) => {
    await requireConcepts(write, [link.fromId, link.toId]);
    const [stored] = await storedLinks(write, [link]);
    const inferenceStrength = given ?? stored?.inferenceStrength ?? DEFAULT_INFERENCE[link.type];
    await deleteConceptLinks(write, [link]);
    await createConceptLinks(write, [{ ...link, inferenceStrength }]);
    return link.toId;
  });
}

export function unlinkConcepts(call: Call, unchecked: unknown): Promise<string> {
  authorize(call.viewer, 'unlinkConcepts');
  const link = validate(conceptLinkInput, unchecked);
  return call.write(async (write) => {
    await requireConcepts(write, [link.fromId, link.toId]);
    if ((await deleteConceptLinks(write, [link])) > 0) return link.toId;
    const [from, to] = [JSON.stringify(link.fromId), JSON.stringify(link.toId)];
    throw new PublicError('NOT_FOUND', `There is no ${link.type} link from ${from} to ${to}.`);
  });
}

export function saveBundle(call: Call, unchecked: unknown): Promise<string> {
  authorize(call.viewer, 'saveConceptBundle');
  const bundle = validate(bundleInput, unchecked);
  return call.write(async (write) => {
    await requireConcepts(
      write,
      bundle.required.map(({ conceptId }) => conceptId),
    );
    await saveBundles(write, [bundle]);
    return bundle.name;
  });
}
