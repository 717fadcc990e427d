import type { RequestContext } from '../../api/request-context.js';
import { runTimeSliced } from '../../api/work-budget.js';
import { byId, compareText, required } from '../../common/collections.js';
import { notFound } from '../../common/errors.js';
import { reachable } from '../../common/graph.js';
import { limitExceeded } from '../../common/limits.js';
import { checkFirst } from '../../common/paging.js';
import { denoised } from '../../common/rounding.js';
import type { Steps } from '../../common/steps.js';
import { validate } from '../../common/validation.js';
import type { GraphView } from '../../db/views.js';
import { downwards } from '../../debate/model/topology.js';
import { type BeliefScores, type ScoreBasis, scoreOn } from '../../debate/scoring/interpretation.js';
import type { Lifecycle } from '../../debate/scoring/lifecycle.js';
import { type Vertex, verticesOf } from '../../debate/scoring/network.js';
import type { ScoredGraph } from '../../debate/scoring/score-debate.js';
import { findStatement, findStatements, getStatement } from '../../debate/service/reading.js';
import { neighbourhoods, type StatementWithLinks } from '../../debate/store/neighbourhoods.js';
import type { StoredBelief, StoredStatement } from '../../debate/store/nodes.js';
import { scoringGraphOf } from '../../debate/store/scoring-graph.js';
import { talliedStatements } from '../../debate/store/scoring.js';
import { type Share, standingShares, strengthShares } from '../core/attribution.js';
import { type Breakpoint, breakpointOf, type Direction } from '../core/breakpoint.js';
import { type Crux, standingCruxes, strengthCruxes } from '../core/cruxes.js';
import { type Interval, intervalOf } from '../core/interval.js';
import { evaluateScenario, type IdResolver, type Scenario, scenarioInput } from '../core/scenario.js';
import { type DebateSlice, STEPS } from '../core/slice.js';
import { summarize, type VerdictSummary } from '../core/verdict.js';
import { beneathEach, opinionsIn, sliceOf, type StoredSliceNode } from '../store/scenes.js';

type StoredSlice = DebateSlice<StoredSliceNode>;
type Seen = Pick<ReadonlyMap<string, unknown>, 'has' | 'keys'>;

/** The scores that can be taken apart into cruxes and shares. */
export type GradualBasis = Exclude<ScoreBasis, 'CONCLUSION'>;

export interface Moved {
  statement: StoredStatement;
  standing: number;
  weightedScore: number;
  strength: number;
  lifecycle: Lifecycle;
}

export interface ScenarioScores extends BeliefScores {
  moved: (first: number) => Promise<Moved[]>;
}

/** The statements beneath a belief are read once, however many questions a request asks of it. */
async function sliceFor({ view }: RequestContext, beliefId: string): Promise<StoredSlice> {
  const beneath = await view.require(beneathEach, beliefId);
  if (beneath === 'tooLarge')
    throw limitExceeded('explainStatements', 'What lies beneath the beliefs to be explained');
  function* cutting(statements: StatementWithLinks[]): Steps<StoredSlice> {
    yield statements.length * STEPS.perTrial;
    return sliceOf(beliefId, statements);
  }
  const slice = await runTimeSliced(view, cutting(beneath));
  return slice.statements.has(beliefId) ? slice : Promise.reject(notFound('belief', beliefId));
}

async function explain<Value>(
  context: RequestContext,
  beliefId: string,
  question: (slice: StoredSlice) => Steps<Value>,
): Promise<Value> {
  return runTimeSliced(context.view, question(await sliceFor(context, beliefId)));
}

/** An id in a scenario means what it would in a mutation: a held statement is unknown, and a merged one its survivor. */
async function idResolverOf(
  context: RequestContext,
  { add = [], change = [], remove = [], suppose = [] }: Scenario,
): Promise<IdResolver> {
  const named = [...add.map(({ toId }) => toId), ...[...change, ...suppose].map(({ id }) => id), ...remove];
  const ids = new Map(
    await Promise.all(named.map(async (id) => [id, (await findStatement(context, id))?.id] as const)),
  );
  const changed = await talliedStatements(
    context.view,
    change.flatMap(({ id }) => ids.get(id) ?? []),
  );
  const records = new Map(changed.map((each) => [each.record.id, each]));
  return { idOf: (given) => ids.get(given), recordOf: (id) => required(records, id) };
}

/** What the caller sees of a scene: nothing that is hidden, nor what hangs only on that. */
async function seenOf(context: RequestContext, { topId, statements, links }: StoredSlice): Promise<Seen> {
  const heldIds = [...statements.values()].filter(({ held }) => held).map(({ id }) => id);
  if (heldIds.length === 0) return statements;
  const shown = byId(await findStatements(context, heldIds));
  const hidden = new Set(heldIds.filter((id) => !shown.has(id)));
  return reachable([topId], downwards(links.filter(({ fromId }) => !hidden.has(fromId))));
}

async function mostMoved(
  context: RequestContext,
  { statements }: StoredSlice,
  seen: Seen,
  scores: ScoredGraph,
  first: number,
): Promise<Moved[]> {
  const moves = [...seen.keys()].flatMap((id) => {
    const [figures, { intrinsic: stored }] = [scores.get(id), required(statements, id)];
    if (!figures) return [];
    const [{ weightedScore, lifecycle }, { strength, standing }] = [figures.rank, figures];
    const distance = denoised(
      Math.max(
        Math.abs(weightedScore - stored.weightedScore),
        Math.abs(strength - stored.strength),
        Math.abs(standing - stored.standing),
      ),
    );
    return distance > 0 || lifecycle !== stored.lifecycle
      ? { id, standing, weightedScore, strength, lifecycle, distance }
      : [];
  });
  const most = moves.sort((a, b) => b.distance - a.distance || compareText(a.id, b.id)).slice(0, first);
  return Promise.all(
    most.map(async (move) => ({ ...move, statement: await getStatement(context, move.id) })),
  );
}

export async function readOutcome(
  context: RequestContext,
  beliefId: string,
  unchecked: unknown,
): Promise<ScenarioScores> {
  const scenario = validate(scenarioInput, unchecked, 'scenario');
  const ids_ = await idResolverOf(context, scenario);
  const slice = await sliceFor(context, beliefId);
  const seen = await seenOf(context, slice);
  const idOf: IdResolver['idOf'] = (given) =>
    [ids_.idOf(given)].find((id) => id !== undefined && seen.has(id));
  const scores = await runTimeSliced(
    context.view,
    evaluateScenario(slice, scenario, { ...ids_, idOf }, context.view.now),
  );
  // A belief's weighted score is its conclusion score.
  const { rank, standing, strength } = required(scores, beliefId);
  return {
    standing,
    conclusionScore: rank.weightedScore,
    strength,
    moved: (first) => mostMoved(context, slice, seen, scores, checkFirst(first)),
  };
}

export function readCruxes(
  context: RequestContext,
  beliefId: string,
  basis: GradualBasis,
  first: number,
): Promise<Crux[]> {
  checkFirst(first);
  const cruxesOf = basis === 'STANDING' ? standingCruxes : strengthCruxes;
  return explain(context, beliefId, (slice) => cruxesOf(slice, first, context.view.now));
}

export function readBreakpoint(
  context: RequestContext,
  beliefId: string,
  direction: Direction,
  basis: ScoreBasis,
): Promise<Breakpoint | undefined> {
  return explain(context, beliefId, (slice) => breakpointOf(slice, direction, basis, context.view.now));
}

export async function readInterval(
  context: RequestContext,
  belief: StoredBelief,
  basis: ScoreBasis,
): Promise<Interval> {
  if ((basis === 'STANDING' ? belief.reasonCount : belief.countedReasons) === 0) return { low: 0, high: 100 };
  const slice = await sliceFor(context, belief.id);
  const opinions = await opinionsIn(context.view, slice);
  return runTimeSliced(
    context.view,
    intervalOf(slice, opinions, basis, scoreOn(basis, belief), context.view.now),
  );
}

/** The belief with its direct reasons, which keep their stored scores. */
async function withDirectReasons(view: GraphView, beliefId: string): Promise<Vertex> {
  const vertices = verticesOf(await scoringGraphOf(view, await neighbourhoods(view, [beliefId])));
  return vertices.get(beliefId) ?? Promise.reject(notFound('belief', beliefId));
}

export async function readShares(
  { view }: RequestContext,
  beliefId: string,
  basis: GradualBasis,
  first: number,
): Promise<Share[]> {
  checkFirst(first);
  const sharesOf = basis === 'STANDING' ? standingShares : strengthShares;
  return (await runTimeSliced(view, sharesOf(await withDirectReasons(view, beliefId), view.now))).slice(
    0,
    first,
  );
}

async function summaryOf(view: GraphView, beliefId: string): Promise<VerdictSummary> {
  const { reasons } = await withDirectReasons(view, beliefId);
  const stored = byId(
    await neighbourhoods(
      view,
      reasons.map(({ source }) => source.id),
    ),
  );
  return summarize(reasons, (id) => {
    const { node } = required(stored, id);
    return { title: node.title, text: node.text, figures: node };
  });
}

async function summariesOf(view: GraphView, ids: readonly string[]): Promise<Map<string, VerdictSummary>> {
  return new Map(await Promise.all(ids.map(async (id) => [id, await summaryOf(view, id)] as const)));
}

export function readSummary({ view }: RequestContext, beliefId: string): Promise<VerdictSummary> {
  return view.require(summariesOf, beliefId);
}
