import type { RequestContext } from '../../api/request-context.js';
import { compareText } from '../../common/collections.js';
import { badInput } from '../../common/errors.js';
import { id as anId, list, validate } from '../../common/validation.js';
import type { RequirementRecord } from '../../concepts/core/records.js';
import { getBundle, getConcept, getConcepts } from '../../concepts/service/lookup.js';
import { prerequisiteIds, prerequisitesBehind } from '../../concepts/store/links.js';
import type { QueryRunner } from '../../db/database.js';
import { calibrate, type Calibration } from '../core/calibration.js';
import { gateOf, type GateResult, learningPath } from '../core/guidance.js';
import { type TrustModel, trustModel } from '../core/models.js';
import { assertTrustAccess } from './privacy.js';
import { replayFactoriesOf, readClaims, readReplay } from './replays.js';

export interface ReadinessRequest {
  bundle?: string | null;
  conceptId?: string | null;
  model: TrustModel;
}

async function requirementsFor(
  context: RequestContext,
  request: ReadinessRequest,
): Promise<RequirementRecord[]> {
  const [bundle, conceptId] = [request.bundle ?? undefined, request.conceptId ?? undefined];
  if (bundle !== undefined && conceptId === undefined) return (await getBundle(context, bundle)).required;
  if (bundle !== undefined || conceptId === undefined)
    throw badInput('bundle', 'or conceptId must be given, and not both');
  await getConcept(context, conceptId);
  const ids = await context.view.require(prerequisiteIds, conceptId);
  return ids.toSorted(compareText).map((id) => ({ conceptId: id, minLevel: 'INFERRED' }));
}

export async function readGates(
  context: RequestContext,
  personId: string,
  request: ReadinessRequest,
): Promise<GateResult[]> {
  assertTrustAccess(context.viewer, personId);
  const model = validate(trustModel, request.model, 'model');
  const { now } = context.view;
  const [requirements, replay] = await Promise.all([
    requirementsFor(context, request),
    readReplay(context, personId, now, model),
  ]);
  return requirements.map((each) => gateOf(each, replay.stateOf(each.conceptId, now.getTime())));
}

/** Every id gets the same answer: the part of the graph behind all that were asked for together. */
async function prerequisiteGraphs(
  runner: QueryRunner,
  ids: readonly string[],
): Promise<Map<string, Map<string, string[]>>> {
  const prerequisites = await prerequisitesBehind(runner, ids);
  return new Map(ids.map((id) => [id, prerequisites]));
}

/** The ids of each step's concepts. */
export async function readLearningPath(
  context: RequestContext,
  personId: string,
  goalIds: readonly string[],
): Promise<string[][]> {
  assertTrustAccess(context.viewer, personId);
  const { view } = context;
  const [replay, ...graphs] = await Promise.all([
    readReplay(context, personId, view.now, 'CLASSIC'),
    ...goalIds.map((id) => view.require(prerequisiteGraphs, id)),
  ]);
  const prerequisites = new Map([...new Set(graphs)].flatMap((graph) => [...graph]));
  return learningPath(
    goalIds,
    prerequisites,
    (id) => replay.stateOf(id, view.now.getTime()).level === 'VERIFIED',
  );
}

export async function readCalibration(
  context: RequestContext,
  personId: string,
  model: TrustModel,
): Promise<Calibration> {
  assertTrustAccess(context.viewer, personId);
  validate(trustModel, model, 'model');
  const { view } = context;
  const [replayBy, claims] = await Promise.all([
    view.require(replayFactoriesOf, personId),
    readClaims(context, personId, view.now),
  ]);
  return view.budget.runTimeSliced(calibrate(replayBy(model), claims, view.now.getTime()));
}

/** Those of the concepts that the person has yet to show, and whose direct prerequisites they have shown. */
export async function readReadyToLearn(
  context: RequestContext,
  personId: string,
  unchecked: unknown,
): Promise<string[]> {
  assertTrustAccess(context.viewer, personId);
  const [{ view }, ids] = [context, [...new Set(validate(list(anId), unchecked, 'conceptIds'))]];
  const [replay] = await Promise.all([
    readReplay(context, personId, view.now, 'PROPORTIONAL'),
    getConcepts(context, ids),
  ]);
  const prerequisites = await Promise.all(ids.map((id) => view.require(prerequisiteIds, id)));
  // A class is not tested on all that comes before its topics.
  const chosen = new Set(ids);
  const isShown = (id: string): boolean => {
    // The level would not do: one partial result makes a concept VERIFIED, and knowing its prerequisite INFERRED.
    const result = replay.latestResultOf(id);
    return result ? result === 'DEMONSTRATED' : !chosen.has(id);
  };
  return ids.filter((id, index) => !isShown(id) && prerequisites[index]?.every(isShown));
}
