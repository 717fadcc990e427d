import { authorize } from '../../access/permissions.js';
import type { Call } from '../../api/call.js';
import { publicContent } from '../../beliefs/service/log-entries.js';
import { existingStatement, sightOf } from '../../beliefs/service/lookups.js';
import { idsWithin } from '../../beliefs/service/scope.js';
import { logChanges } from '../../beliefs/store/changes.js';
import { linksFrom } from '../../beliefs/store/links.js';
import { contentProperties, type StoredStatement } from '../../beliefs/store/nodes.js';
import { setProperties } from '../../beliefs/store/statements.js';
import { badInput, notFound } from '../../common/errors.js';
import { type Page, type PageRequest, readPage } from '../../common/paging.js';
import { flag, id as anId, label, object, optional, validate } from '../../common/validation.js';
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

export async function listStatements(call: Call, request: StatementsRequest): Promise<Page<StoredStatement>> {
  const filter = {
    sight: sightOf(call.viewer),
    held: request.held ?? undefined,
    authorId: validate(optional(anId), request.authorId, 'authorId'),
    ids: await idsWithin(call, request.within),
  };
  return readPage(request, {
    order: 'statements',
    read: (window) => statementRows(call.reader, filter, window),
    count: () => statementCount(call.reader, filter),
  });
}

/** Holding again changes the reason, if one is given. Returns the statement's id. */
export function holdStatement(call: Call, unchecked: unknown): Promise<string> {
  const viewer = authorize(call.viewer, 'holdStatement');
  const { id: givenId, held, reason } = validate(holdInput, unchecked);
  return call.write(async (write) => {
    const { id, ...statement } = await existingStatement(write, viewer, givenId);
    const before = { held: statement.held ?? false, reason: statement.holdReason };
    const holdReason = held ? (reason ?? before.reason) : undefined;
    if (held === before.held && holdReason === before.reason) return id;
    await saveActors(write, viewer);
    await setProperties(write, [{ id, ...contentProperties({ held, holdReason }) }]);
    await logChanges(write, viewer, [
      { kind: held ? 'HELD' : 'RELEASED', statementId: id, before, after: { held, reason } },
    ]);
    if (held !== before.held) write.touch([id, ...(await linksFrom(write, [id])).map(({ toId }) => toId)]);
    return id;
  });
}

/** Returns the survivor's id. */
export function mergeStatements(call: Call, unchecked: unknown): Promise<string> {
  const viewer = authorize(call.viewer, 'mergeStatements');
  const { duplicateId, intoId } = validate(mergeInput, unchecked);
  return call.write(async (write) => {
    const duplicate = await existingStatement(write, viewer, duplicateId);
    const survivor = await existingStatement(write, viewer, intoId);
    if (duplicateId === intoId) throw badInput('intoId', 'must differ from duplicateId');
    // They have been merged before, as by an attempt whose answer was lost.
    if (duplicate.id === survivor.id) return survivor.id;
    if (duplicate.kind !== survivor.kind)
      throw badInput(
        'intoId',
        `must name a statement of the duplicate's kind, ${duplicate.kind.toLowerCase()}`,
      );
    await saveActors(write, viewer);
    await logChanges(write, viewer, [
      {
        kind: 'MERGED',
        statementId: duplicate.id,
        before: publicContent(duplicate),
        after: { intoId: survivor.id },
      },
    ]);
    await merge(write, duplicate.id, survivor.id);
    return survivor.id;
  });
}

export function erasePerson(call: Call, id: string): Promise<string> {
  authorize(call.viewer, 'erasePerson');
  validate(anId, id, 'id');
  return call.writeAlone(async (write) => {
    if (!(await erase(write, id))) throw notFound('person', id);
    return id;
  });
}
