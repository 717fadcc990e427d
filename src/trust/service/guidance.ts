import type { Call } from '../../api/call.js';
import { compareText } from '../../common/collections.js';
import { badInput } from '../../common/errors.js';
import type { RequirementRecord } from '../../concepts/core/records.js';
import { getBundle, getConcept } from '../../concepts/service/reading.js';
import { prerequisiteIds, prerequisitesBehind } from '../../concepts/store/links.js';
import type { Runner } from '../../neo4j/database.js';
import { calibrate, type Calibration } from '../core/calibration.js';
import { learningPath } from '../core/learning-path.js';
import type { TrustModel } from '../core/models.js';
import { type Gate, gateOf } from '../core/readiness.js';
import { requireTrustAccess } from './privacy.js';
import { ledgersOf, readClaims, readReplay } from './replays.js';

export interface ReadinessRequest {
  bundle?: string | null;
  conceptId?: string | null;
  model: TrustModel;
}

async function requirementsFor(call: Call, request: ReadinessRequest): Promise<RequirementRecord[]> {
  const [bundle, conceptId] = [request.bundle ?? undefined, request.conceptId ?? undefined];
  if (bundle !== undefined && conceptId === undefined) return (await getBundle(call, bundle)).required;
  if (bundle !== undefined || conceptId === undefined)
    throw badInput('bundle', 'or conceptId must be given, and not both');
  await getConcept(call, conceptId);
  const ids = await call.reader.require(prerequisiteIds, conceptId);
  return ids.toSorted(compareText).map((id) => ({ conceptId: id, minLevel: 'INFERRED' }));
}

export async function readGates(call: Call, personId: string, request: ReadinessRequest): Promise<Gate[]> {
  requireTrustAccess(call.viewer, personId);
  const { now } = call.reader;
  const [requirements, replay] = await Promise.all([
    requirementsFor(call, request),
    readReplay(call, personId, now, request.model),
  ]);
  return requirements.map((each) => gateOf(each, replay.stateOf(each.conceptId, now.getTime())));
}

/** Every id gets the same answer: the part of the graph behind all that were asked for together. */
async function groundBehind(
  runner: Runner,
  ids: readonly string[],
): Promise<Map<string, Map<string, string[]>>> {
  const prerequisites = await prerequisitesBehind(runner, ids);
  return new Map(ids.map((id) => [id, prerequisites]));
}

/** The ids of each step's concepts. */
export async function readLearningPath(
  call: Call,
  personId: string,
  goalIds: readonly string[],
): Promise<string[][]> {
  requireTrustAccess(call.viewer, personId);
  const { reader } = call;
  const [replay, ...grounds] = await Promise.all([
    readReplay(call, personId, reader.now, 'CLASSIC'),
    ...goalIds.map((id) => reader.require(groundBehind, id)),
  ]);
  const prerequisites = new Map([...new Set(grounds)].flatMap((ground) => [...ground]));
  return learningPath(
    goalIds,
    prerequisites,
    (id) => replay.stateOf(id, reader.now.getTime()).level === 'VERIFIED',
  );
}

export async function readCalibration(call: Call, personId: string, model: TrustModel): Promise<Calibration> {
  requireTrustAccess(call.viewer, personId);
  const { reader } = call;
  const [ledger, claims] = await Promise.all([
    reader.require(ledgersOf, personId),
    readClaims(call, personId, reader.now),
  ]);
  return calibrate(ledger(model), claims, reader.now.getTime());
}
