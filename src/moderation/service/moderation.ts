import { authorize } from '../../access/permissions.js';
import type { RequestContext } from '../../api/request-context.js';
import { badInput, notFound } from '../../common/errors.js';
import { flag, id as anId, label, object, optional, validate } from '../../common/validation.js';
import { readerIn } from '../../debate/reader.js';
import { applyEvent } from '../../debate/writer.js';
import { endMembership } from '../../spaces/service/members.js';

const holdInput = object({ id: anId, held: flag, reason: optional(label) });
const mergeInput = object({ duplicateId: anId, intoId: anId });

/** Holding again changes the reason, if one is given. Returns the statement's id. */
export function holdStatement(context: RequestContext, unchecked: unknown): Promise<string> {
  const viewer = authorize(context.viewer, 'holdStatement');
  const { id: givenId, held, reason } = validate(holdInput, unchecked);
  return context.write(async (tx) => {
    const before = await readerIn(tx, viewer).get(givenId);
    const holdReason = held ? (reason ?? before.holdReason) : undefined;
    if (held !== (before.held ?? false) || holdReason !== before.holdReason)
      await applyEvent(tx, { type: 'holdChanged', actor: viewer, before, held, reason });
    return before.id;
  });
}

/** Returns the survivor's id. */
export function mergeStatements(context: RequestContext, unchecked: unknown): Promise<string> {
  const viewer = authorize(context.viewer, 'mergeStatements');
  const { duplicateId, intoId } = validate(mergeInput, unchecked);
  return context.write(async (tx) => {
    const reader = readerIn(tx, viewer);
    const [duplicate, survivor] = [await reader.get(duplicateId), await reader.get(intoId)];
    if (duplicateId === intoId) throw badInput('intoId', 'must differ from duplicateId');
    // They have been merged before, as by an attempt whose answer was lost.
    if (duplicate.id === survivor.id) return survivor.id;
    if (duplicate.kind !== survivor.kind)
      throw badInput(
        'intoId',
        `must name a statement of the duplicate's kind, ${duplicate.kind.toLowerCase()}`,
      );
    await applyEvent(tx, { type: 'statementsMerged', actor: viewer, duplicate, survivorId: survivor.id });
    return survivor.id;
  });
}

export function erasePerson(context: RequestContext, id: string): Promise<string> {
  authorize(context.viewer, 'erasePerson');
  validate(anId, id, 'id');
  return context.writeExclusive(async (tx) => {
    await endMembership(tx, id);
    const { weighedIds } = await applyEvent(tx, { type: 'personErased', personId: id });
    if (!weighedIds) throw notFound('person', id);
    return id;
  });
}
