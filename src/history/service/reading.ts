import type { RequestContext } from '../../api/request-context.js';
import { type Page, type PageRequest, readPage } from '../../common/paging.js';
import { id, optional, validate } from '../../common/validation.js';
import { visibilityOf } from '../../debate/service/lookups.js';
import { idsWithin } from '../../debate/service/scope.js';
import {
  changeCount,
  changeRows,
  scoreCounts,
  scoreRows,
  type StoredChange,
  type StoredScoreChange,
} from '../store/history.js';

export interface ChangesRequest extends PageRequest {
  within?: string | null;
  actorId?: string | null;
}

export function listScoreChanges(
  { view }: RequestContext,
  beliefId: string,
  request: PageRequest,
): Promise<Page<StoredScoreChange>> {
  return readPage(request, {
    order: 'history',
    read: (window) => view.load(scoreRows, beliefId, window),
    count: () => view.load(scoreCounts, beliefId),
  });
}

export async function listChanges(
  context: RequestContext,
  request: ChangesRequest,
): Promise<Page<StoredChange>> {
  const filter = {
    visibility: visibilityOf(context.viewer),
    actorId: validate(optional(id), request.actorId, 'actorId'),
    ids: await idsWithin(context, request.within),
  };
  return readPage(request, {
    order: 'changes',
    read: (window) => changeRows(context.view, filter, window),
    count: () => changeCount(context.view, filter),
  });
}
