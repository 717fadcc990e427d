import { authorize } from '../../access/permissions.js';
import type { RequestContext } from '../../api/request-context.js';
import { notFound } from '../../common/errors.js';
import type { Page, PageRequest } from '../../common/paging.js';
import { caption } from '../../common/text.js';
import { id as anId, validate } from '../../common/validation.js';
import { readerOf, type StoredOpinion } from '../../debate/reader.js';
import { applyEvent } from '../../debate/writer.js';
import { peopleById } from '../../people/store/people.js';

export function opinionsOf(
  context: RequestContext,
  personId: string,
  page: PageRequest,
): Promise<Page<StoredOpinion>> {
  if (context.viewer?.id !== personId)
    authorize(context.viewer, 'readOpinions', "Reading another person's opinions");
  return readerOf(context).opinionsOf(personId, page);
}

export function describeOpinion({
  direction,
  review,
  figure,
  value,
  sourceTitle = '',
}: StoredOpinion): string {
  const source = `the source “${caption(sourceTitle)}”`;
  if (direction) return `Voted ${direction.toLowerCase()}.`;
  if (review) return `${review === 'VERIFIED' ? 'Verified' : 'Disputed'} ${source}.`;
  return `Rated ${figure === 'quality' ? `the quality of ${source}` : `its ${String(figure)}`} at ${String(value)}.`;
}

/** Returns how many there were. */
export function discardOpinions(context: RequestContext, personId: string): Promise<number> {
  const viewer = authorize(context.viewer, 'discardOpinions');
  validate(anId, personId, 'personId');
  return context.writeExclusive(async (tx) => {
    if (!(await tx.load(peopleById, personId))) throw notFound('person', personId);
    const { statementIds } = await applyEvent(tx, { type: 'opinionsDiscarded', actor: viewer, personId });
    return statementIds.length;
  });
}
