import type { Call } from '../../api/call.js';
import { sightOf } from '../../beliefs/service/lookups.js';
import { idsWithin } from '../../beliefs/service/scope.js';
import { type Page, type PageRequest, readPage } from '../../common/paging.js';
import { id, optional, validate } from '../../common/validation.js';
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
  { reader }: Call,
  beliefId: string,
  request: PageRequest,
): Promise<Page<StoredScoreChange>> {
  return readPage(request, {
    order: 'history',
    read: (window) => reader.load(scoreRows, beliefId, window),
    count: () => reader.load(scoreCounts, beliefId),
  });
}

export async function listChanges(call: Call, request: ChangesRequest): Promise<Page<StoredChange>> {
  const filter = {
    sight: sightOf(call.viewer),
    actorId: validate(optional(id), request.actorId, 'actorId'),
    ids: await idsWithin(call, request.within),
  };
  return readPage(request, {
    order: 'changes',
    read: (window) => changeRows(call.reader, filter, window),
    count: () => changeCount(call.reader, filter),
  });
}
