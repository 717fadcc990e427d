import type { RequestContext } from '../../api/request-context.js';
import { badInput, notFound } from '../../common/errors.js';
import { getConcept } from '../../concepts/service/lookup.js';
import { EXPERTISE_MODEL, expertiseOn } from '../../debate/scoring/expertise.js';
import { findStatement, getStatement } from '../../debate/service/reading.js';
import { conceptIdsOf } from '../../debate/store/topics.js';
import { readLearningPath } from '../../trust/service/guidance.js';
import { requireTrustAccess } from '../../trust/service/privacy.js';
import { readReplay } from '../../trust/service/replays.js';
import { sharing, subjectConcepts } from '../store/stamps.js';

export interface Goal {
  conceptId?: string | null;
  beliefId?: string | null;
}

export async function readExpertise(
  context: RequestContext,
  personId: string,
  statementId: string,
): Promise<number> {
  requireTrustAccess(context.viewer, personId);
  const { view } = context;
  const { id } = await getStatement(context, statementId);
  const [conceptIds = [], replay] = await Promise.all([
    view.load(subjectConcepts, id),
    readReplay(context, personId, view.now, EXPERTISE_MODEL),
  ]);
  return expertiseOn(conceptIds, replay, view.now.getTime());
}

export async function readSharing({ viewer, view }: RequestContext, personId: string): Promise<boolean> {
  requireTrustAccess(viewer, personId);
  return (await view.load(sharing, personId)) ?? false;
}

async function conceptsOfGoal(context: RequestContext, goal: Goal): Promise<string[]> {
  const [conceptId, beliefId] = [goal.conceptId ?? undefined, goal.beliefId ?? undefined];
  if (conceptId !== undefined && beliefId === undefined) return [(await getConcept(context, conceptId)).id];
  if (conceptId !== undefined || beliefId === undefined)
    throw badInput('conceptId', 'or beliefId must be given, and not both');
  const belief = await findStatement(context, beliefId);
  if (belief?.kind !== 'BELIEF') throw notFound('belief', beliefId);
  return context.view.require(conceptIdsOf, belief.id);
}

export async function readPathTo(context: RequestContext, personId: string, goal: Goal): Promise<string[][]> {
  requireTrustAccess(context.viewer, personId);
  return readLearningPath(context, personId, await conceptsOfGoal(context, goal));
}
