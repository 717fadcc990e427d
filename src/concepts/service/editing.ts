// Each returns the id, or the name, of what it wrote.

import { randomUUID } from 'node:crypto';
import { authorize } from '../../access/permissions.js';
import type { RequestContext } from '../../api/request-context.js';
import { digest, isRepeat } from '../../common/digest.js';
import { badInput, notFound, PublicError } from '../../common/errors.js';
import { plural } from '../../common/text.js';
import { id as anId, validate } from '../../common/validation.js';
import {
  bundleInput,
  conceptChanges,
  conceptInput,
  conceptLinkInput,
  DEFAULT_INFERENCE,
} from '../core/records.js';
import { saveBundles } from '../store/bundles.js';
import { conceptsById, conceptUses, deleteConcepts, saveConcepts } from '../store/concepts.js';
import { createConceptLinks, deleteConceptLinks, storedLinks } from '../store/links.js';
import { requireConcepts } from './lookup.js';

export function createConcept(context: RequestContext, unchecked: unknown): Promise<string> {
  authorize(context.viewer, 'createConcept');
  const { id = randomUUID(), name, description } = validate(conceptInput, unchecked, 'input');
  const inputDigest = digest([name, description]);
  return context.write(async (tx) => {
    if (!isRepeat(id, (await conceptsById(tx, [id])).get(id), inputDigest))
      await saveConcepts(tx, [{ id, name, description, inputDigest }]);
    return id;
  });
}

export function updateConcept(context: RequestContext, unchecked: unknown): Promise<string> {
  authorize(context.viewer, 'updateConcept');
  const changes = validate(conceptChanges, unchecked);
  return context.write(async (tx) => {
    await requireConcepts(tx, [changes.id]);
    await saveConcepts(tx, [changes]);
    return changes.id;
  });
}

export function deleteConcept(context: RequestContext, id: string): Promise<string> {
  authorize(context.viewer, 'deleteConcept');
  validate(anId, id, 'id');
  const inUse = (cause: string): PublicError =>
    new PublicError('CONFLICT', `The concept ${JSON.stringify(id)} cannot be deleted: ${cause}.`);
  return context.write(async (tx) => {
    const uses = (await conceptUses(tx, [id])).get(id);
    if (!uses) throw notFound('concept', id);
    if (uses.events > 0)
      throw inUse(`it has ${plural(uses.events, 'event')}, and the log is never shortened`);
    // Otherwise people would pass a bundle that they had failed.
    if (uses.bundles.length > 0)
      throw inUse(`the bundle ${JSON.stringify(uses.bundles[0])} requires it. Save that without it first`);
    await deleteConcepts(tx, [id]);
    return id;
  });
}

/** Linking again changes the strength, if one is given. */
export function linkConcepts(context: RequestContext, unchecked: unknown): Promise<string> {
  authorize(context.viewer, 'linkConcepts');
  const { inferenceStrength: given, ...link } = validate(conceptLinkInput, unchecked);
  if (link.fromId === link.toId) throw badInput('toId', 'must differ from fromId: nothing leads to itself');
  return context.write(async (tx) => {
    await requireConcepts(tx, [link.fromId, link.toId]);
    const [stored] = await storedLinks(tx, [link]);
    const inferenceStrength = given ?? stored?.inferenceStrength ?? DEFAULT_INFERENCE[link.type];
    await deleteConceptLinks(tx, [link]);
    await createConceptLinks(tx, [{ ...link, inferenceStrength }]);
    return link.toId;
  });
}

export function unlinkConcepts(context: RequestContext, unchecked: unknown): Promise<string> {
  authorize(context.viewer, 'unlinkConcepts');
  const link = validate(conceptLinkInput, unchecked);
  return context.write(async (tx) => {
    await requireConcepts(tx, [link.fromId, link.toId]);
    if ((await deleteConceptLinks(tx, [link])) > 0) return link.toId;
    const [from, to] = [JSON.stringify(link.fromId), JSON.stringify(link.toId)];
    throw new PublicError('NOT_FOUND', `There is no ${link.type} link from ${from} to ${to}.`);
  });
}

export function saveBundle(context: RequestContext, unchecked: unknown): Promise<string> {
  authorize(context.viewer, 'saveConceptBundle');
  const bundle = validate(bundleInput, unchecked);
  return context.write(async (tx) => {
    await requireConcepts(
      tx,
      bundle.required.map(({ conceptId }) => conceptId),
    );
    await saveBundles(tx, [bundle]);
    return bundle.name;
  });
}
