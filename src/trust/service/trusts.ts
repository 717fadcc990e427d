import type { RequestContext } from '../../api/request-context.js';
import { compareText } from '../../common/collections.js';
import { checkFirst, mapPage, type Page, pageOf, type PageRequest } from '../../common/paging.js';
import { id as anId, instant, list, oneOf, optional, validate } from '../../common/validation.js';
import { TRUST_LEVELS, type TrustLevel } from '../../concepts/core/records.js';
import { getConcepts, listConcepts } from '../../concepts/service/lookup.js';
import type { VerificationResult } from '../core/events.js';
import { type TrustModel, trustModel } from '../core/models.js';
import { chronologically, type Provenance, type TrustState } from '../core/replay.js';
import { type StoredVerification, verificationsById } from '../store/events.js';
import { assertTrustAccess } from './privacy.js';
import { readClaims, readReplay } from './replays.js';

/** One person's trust on one concept, at one instant. */
export interface ConceptTrust extends TrustState {
  /** The concept's. */
  id: string;
  latestResult?: VerificationResult;
  calibrationGap: () => Promise<number | undefined>;
  provenance: () => Provenance;
}

export interface Viewpoint {
  at?: unknown;
  model: TrustModel;
}

export interface TrustsRequest extends Viewpoint, PageRequest {
  conceptIds?: string[] | null;
  level?: TrustLevel | null;
}

interface Trusts {
  on: (conceptId: string) => ConceptTrust;
  /** Those that an event or a signal has reached. */
  reached: () => ConceptTrust[];
}

async function trustsOf(context: RequestContext, personId: string, viewpoint: Viewpoint): Promise<Trusts> {
  assertTrustAccess(context.viewer, personId);
  const at = validate(optional(instant), viewpoint.at, 'at') ?? context.view.now;
  const replay = await readReplay(context, personId, at, validate(trustModel, viewpoint.model, 'model'));
  const on = (id: string): ConceptTrust => {
    const state = replay.stateOf(id, at.getTime());
    const calibrationGap = async (): Promise<number | undefined> => {
      const claim = (await readClaims(context, personId, at)).get(id);
      return claim === undefined ? undefined : claim - state.decayedConfidence;
    };
    const latestResult = replay.latestResultOf(id);
    return { id, ...state, latestResult, calibrationGap, provenance: () => replay.provenanceOf(id) };
  };
  return { on, reached: () => replay.conceptIds().map(on) };
}

export async function readTrust(
  context: RequestContext,
  personId: string,
  conceptId: string,
  viewpoint: Viewpoint,
): Promise<ConceptTrust> {
  const trusts = await trustsOf(context, personId, viewpoint);
  await getConcepts(context, [validate(anId, conceptId, 'conceptId')]);
  return trusts.on(conceptId);
}

/** The given concepts in their order. With none, those that the person has any trust or event on, by id. */
export async function listTrusts(
  context: RequestContext,
  personId: string,
  request: TrustsRequest,
): Promise<Page<ConceptTrust>> {
  const trusts = await trustsOf(context, personId, request);
  const level = validate(optional(oneOf(TRUST_LEVELS)), request.level, 'level');
  const conceptIds = validate(optional(list(anId)), request.conceptIds, 'conceptIds');
  const isWanted = (trust: ConceptTrust): boolean => !level || trust.level === level;
  if (conceptIds) {
    await getConcepts(context, conceptIds);
    const rows = [...new Set(conceptIds)].map((id, key) => ({ key, node: trusts.on(id) }));
    return pageOf(
      request,
      'given trusts',
      rows.filter(({ node }) => isWanted(node)),
    );
  }
  if (level === 'UNTESTED') {
    const exceptIds = trusts.reached().flatMap((trust) => (isWanted(trust) ? [] : trust.id));
    return mapPage(await listConcepts(context, { exceptIds }, request), ({ id }) => trusts.on(id));
  }
  return pageOf(
    request,
    'trusts',
    trusts
      .reached()
      .filter(isWanted)
      .map((node) => ({ key: 0, node })),
  );
}

export async function readDueForReview(
  context: RequestContext,
  personId: string,
  model: TrustModel,
  first: number,
): Promise<ConceptTrust[]> {
  const lost = (trust: ConceptTrust): number => trust.confidence - trust.decayedConfidence;
  return (await trustsOf(context, personId, { model }))
    .reached()
    .filter((trust) => lost(trust) > 0)
    .sort((a, b) => lost(b) - lost(a) || compareText(a.id, b.id))
    .slice(0, checkFirst(first));
}

/** The events behind a trust, the latest first. */
export async function listEventsBehind(
  { view }: RequestContext,
  trust: ConceptTrust,
  request: PageRequest,
): Promise<Page<StoredVerification>> {
  // Counted from the earliest, an event keeps its place when later ones arrive.
  const rows = trust
    .provenance()
    .events.sort(chronologically)
    .map((node, place) => ({ key: -place, node }));
  return mapPage(pageOf(request, 'events', rows), ({ id }) => view.require(verificationsById, id));
}
