import { authorize } from '../../access/permissions.js';
import type { RequestContext } from '../../api/request-context.js';
import { badInput, notFound } from '../../common/errors.js';
import { reachable } from '../../common/graph.js';
import { flag, id as anId, label, object, optional, validate } from '../../common/validation.js';
import { HELD_ALONG } from '../../debate/model/records.js';
import { downwards } from '../../debate/model/topology.js';
import type { StoredStatement } from '../../debate/nodes.js';
import { type DebateReader, readerIn } from '../../debate/reader.js';
import { applyEvent } from '../../debate/writer.js';
import { endMembership } from '../../spaces/service/members.js';

const holdInput = object({ id: anId, held: flag, reason: optional(label), beneath: optional(flag) });
const mergeInput = object({ duplicateId: anId, intoId: anId });

/** The arguments beneath it that reach no belief except through what is held, apart from those that are held already. */
async function idsToHoldAlong(reader: DebateReader, top: StoredStatement): Promise<string[]> {
  const links = await reader.linksOutOf(await reader.findMany([...(await reader.idsBeneath(top))]));
  const targets = await reader.findAll(links.map(({ toId }) => toId));
  const { orphanIds } = await reader.orphanedWithout(
    top,
    ({ fromId, toId }) => toId === top.id || fromId === top.id || targets.get(toId)?.held === true,
  );
  return (await reader.findMany(orphanIds)).flatMap(({ id, held }) => (held || id === top.id ? [] : id));
}

/** What is held for a reason of its own stays held, and so does what is held along with that. */
async function idsToReleaseAlong(reader: DebateReader, top: StoredStatement): Promise<string[]> {
  const beneath = (await reader.findMany([...(await reader.idsBeneath(top))])).filter(
    ({ id, held, holdReason }) => id !== top.id && (!held || holdReason === HELD_ALONG),
  );
  const freed = reachable([top.id], downwards(await reader.linksOutOf(beneath)));
  return beneath.flatMap(({ id, held }) => (held && freed.has(id) ? id : []));
}

/** Holding again changes the reason, if one is given. Returns the statement's id. */
export function holdStatement(context: RequestContext, unchecked: unknown): Promise<string> {
  const viewer = authorize(context.viewer, 'holdStatement');
  const { id: givenId, held, reason, beneath } = validate(holdInput, unchecked);
  return context.write(async (tx) => {
    const reader = readerIn(tx, viewer);
    const before = await reader.get(givenId);
    const wasHeld = before.held ?? false;
    let alongIds: string[] = [];
    if (held && beneath) alongIds = await idsToHoldAlong(reader, before);
    else if (!held && wasHeld) alongIds = await idsToReleaseAlong(reader, before);
    const holdReason = held ? (reason ?? before.holdReason) : undefined;
    if (held !== wasHeld || holdReason !== before.holdReason || alongIds.length > 0)
      await applyEvent(tx, { type: 'holdChanged', actor: viewer, before, held, reason, alongIds });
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
