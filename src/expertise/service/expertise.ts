import { assertTakesPart, authorize } from '../../access/permissions.js';
import type { RequestContext } from '../../api/request-context.js';
import { badInput } from '../../common/errors.js';
import { getConcept } from '../../concepts/service/lookup.js';
import { readerOf } from '../../debate/reader.js';
import { EXPERTISE_MODEL, expertiseOn } from '../../debate/scoring/expertise.js';
import { saveActors, setSharing, sharing } from '../../people/store/people.js';
import { readLearningPath } from '../../trust/service/guidance.js';
import { assertTrustAccess } from '../../trust/service/privacy.js';
import { readReplay } from '../../trust/service/replays.js';

export interface Goal {
  conceptId?: string | null;
  beliefId?: string | null;
}

export async function readExpertise(
  context: RequestContext,
  personId: string,
  statementId: string,
): Promise<number> {
  assertTrustAccess(context.viewer, personId);
  const [{ view }, reader] = [context, readerOf(context)];
  const statement = await reader.get(statementId);
  const [conceptIds, replay] = await Promise.all([
    reader.subjectConceptIds(statement),
    readReplay(context, personId, view.now, EXPERTISE_MODEL),
  ]);
  return expertiseOn(conceptIds, replay, view.now.getTime());
}

export async function readSharing({ viewer, view }: RequestContext, personId: string): Promise<boolean> {
  assertTrustAccess(viewer, personId);
  return (await view.load(sharing, personId)) ?? false;
}

async function conceptsOfGoal(context: RequestContext, goal: Goal): Promise<string[]> {
  const [conceptId, beliefId] = [goal.conceptId ?? undefined, goal.beliefId ?? undefined];
  if (conceptId !== undefined && beliefId === undefined) return [(await getConcept(context, conceptId)).id];
  if (conceptId !== undefined || beliefId === undefined)
    throw badInput('conceptId', 'or beliefId must be given, and not both');
  const reader = readerOf(context);
  return reader.conceptIds(await reader.getBelief(beliefId));
}

export async function readPathTo(context: RequestContext, personId: string, goal: Goal): Promise<string[][]> {
  assertTrustAccess(context.viewer, personId);
  return readLearningPath(context, personId, await conceptsOfGoal(context, goal));
}

/** Opting in counts for the person's earlier votes and arguments too, and so does opting out. Returns their id. */
export function shareExpertise(context: RequestContext, share: boolean): Promise<string> {
  const viewer = authorize(context.viewer, 'shareExpertise');
  return context.write(async (tx) => {
    const shares = (await sharing(tx, [viewer.id])).has(viewer.id);
    if (share && shares) return viewer.id;
    // Someone who has left may still withdraw.
    if (!shares) assertTakesPart(viewer, 'shareExpertise');
    await saveActors(tx, viewer);
    await setSharing(tx, viewer.id, share);
    return viewer.id;
  });
}
