import { authorize } from '../../access/permissions.js';
import type { RequestContext } from '../../api/request-context.js';
import { badInput, notFound } from '../../common/errors.js';
import { type Page, type PageRequest, readPage } from '../../common/paging.js';
import { flag, id as anId, label, object, optional, validate } from '../../common/validation.js';
import { publicContent } from '../../debate/service/log-entries.js';
import { existingStatement, visibilityOf } from '../../debate/service/lookups.js';
import { idsWithin } from '../../debate/service/scope.js';
import { logChanges } from '../../debate/store/changes.js';
import { linksFrom } from '../../debate/store/links.js';
import { contentProperties, type StoredStatement } from '../../debate/store/nodes.js';
import { setProperties } from '../../debate/store/statements.js';
import { saveActors } from '../../people/store/people.js';
import { erase } from '../store/erasure.js';
import { merge } from '../store/merging.js';
import { statementCount, statementRows } from '../store/queue.js';

export interface StatementsRequest extends PageRequest {
  held?: boolean | null;
  authorId?: string | null;
  within?: string | null;
}

const holdInput = object({ id: anId, held: flag, reason: optional(label) });
const mergeInput = object({ duplicateId: anId, intoId: anId });

export async function listStatements(
  context: RequestContext,
  request: StatementsRequest,
): Promise<Page<StoredStatement>> {
  const filter = {
    visibility: visibilityOf(context.viewer),
    held: request.held ?? undefined,
    authorId: validate(optional(anId), request.authorId, 'authorId'),
    ids: await idsWithin(context, request.within),
  };
  return readPage(request, {
    order: 'statements',
    read: (window) => statementRows(context.view, filter, window),
    count: () => statementCount(context.view, filter),
  });
}

/** Holding again changes the reason, if one is given. Returns the statement's id. */
export function holdStatement(context: RequestContext, unchecked: unknown): Promise<string> {
  const viewer = authorize(context.viewer, 'holdStatement');
  const { id: givenId, held, reason } = validate(holdInput, unchecked);
  return context.write(async (tx) => {
    const { id, ...statement } = await existingStatement(tx, viewer, givenId);
    const before = { held: statement.held ?? false, reason: statement.holdReason };
    const holdReason = held ? (reason ?? before.reason) : undefined;
    if (held === before.held && holdReason === before.reason) return id;
    await saveActors(tx, viewer);
    await setProperties(tx, [{ id, ...contentProperties({ held, holdReason }) }]);
    await logChanges(tx, viewer, [
      { kind: held ? 'HELD' : 'RELEASED', statementId: id, before, after: { held, reason } },
    ]);
    if (held !== before.held) tx.touch([id, ...(await linksFrom(tx, [id])).map(({ toId }) => toId)]);
    return id;
  });
}

/** Returns the survivor's id. */
export function mergeStatements(context: RequestContext, unchecked: unknown): Promise<string> {
  const viewer = authorize(context.viewer, 'mergeStatements');
  const { duplicateId, intoId } = validate(mergeInput, unchecked);
  return context.write(async (tx) => {
    const duplicate = await existingStatement(tx, viewer, duplicateId);
    const survivor = await existingStatement(tx, viewer, intoId);
    if (duplicateId === intoId) throw badInput('intoId', 'must differ from duplicateId');
    // They have been merged before, as by an attempt whose answer was lost.
    if (duplicate.id === survivor.id) return survivor.id;
    if (duplicate.kind !== survivor.kind)
      throw badInput(
        'intoId',
        `must name a statement of the duplicate's kind, ${duplicate.kind.toLowerCase()}`,
      );
    await saveActors(tx, viewer);
    await logChanges(tx, viewer, [
      {
        kind: 'MERGED',
        statementId: duplicate.id,
        before: publicContent(duplicate),
        after: { intoId: survivor.id },
      },
    ]);
    await merge(tx, duplicate.id, survivor.id);
    return survivor.id;
  });
}

export function erasePerson(context: RequestContext, id: string): Promise<string> {
  authorize(context.viewer, 'erasePerson');
  validate(anId, id, 'id');
  return context.writeExclusive(async (tx) => {
    if (!(await erase(tx, id))) throw notFound('person', id);
    return id;
  });
}
