import type { Call } from '../../api/call.js';
import { findStatement, getStatement } from '../../beliefs/service/reading.js';
import { conceptIdsOf } from '../../beliefs/store/topics.js';
import { badInput, notFound } from '../../common/errors.js';
import { getConcept } from '../../concepts/service/reading.js';
import { readLearningPath } from '../../trust/service/guidance.js';
import { requireTrustAccess } from '../../trust/service/privacy.js';
import { readReplay } from '../../trust/service/replays.js';
import { EXPERTISE_MODEL, expertiseOn } from '../core/expertise.js';
import { sharing, subjectConcepts } from '../store/stamps.js';

export interface Goal {
  conceptId?: string | null;
  beliefId?: string | null;
}

export async function readExpertise(call: Call, personId: string, statementId: string): Promise<number> {
  requireTrustAccess(call.viewer, personId);
  const { reader } = call;
  const { id } = await getStatement(call, statementId);
  const [conceptIds = [], replay] = await Promise.all([
    reader.load(subjectConcepts, id),
    readReplay(call, personId, reader.now, EXPERTISE_MODEL),
  ]);
  return expertiseOn(conceptIds, replay, reader.now.getTime());
}

export async function readSharing({ viewer, reader }: Call, personId: string): Promise<boolean> {
  requireTrustAccess(viewer, personId);
  return (await reader.load(sharing, personId)) ?? false;
}

async function conceptsOfGoal(call: Call, goal: Goal): Promise<string[]> {
  const [conceptId, beliefId] = [goal.conceptId ?? undefined, goal.beliefId ?? undefined];
  if (conceptId !== undefined && beliefId === undefined) return [(await getConcept(call, conceptId)).id];
  if (conceptId !== undefined || beliefId === undefined)
    throw badInput('conceptId', 'or beliefId must be given, and not both');
  const belief = await findStatement(call, beliefId);
  if (belief?.kind !== 'BELIEF') throw notFound('belief', beliefId);
  return call.reader.require(conceptIdsOf, belief.id);
}

export async function readPathTo(call: Call, personId: string, goal: Goal): Promise<string[][]> {
  requireTrustAccess(call.viewer, personId);
  return readLearningPath(call, personId, await conceptsOfGoal(call, goal));
}
