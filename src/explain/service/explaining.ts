import type { Call } from '../../api/call.js';
import { type BeliefScores, type ScoreBasis, scoreOn } from '../../beliefs/core/interpretation.js';
import type { Lifecycle } from '../../beliefs/core/lifecycle.js';
import { type Vertex, verticesOf } from '../../beliefs/core/network.js';
import type { ScoredGraph } from '../../beliefs/core/score-graph.js';
import { downwards } from '../../beliefs/core/topology.js';
import { findStatement, findStatements, getStatement } from '../../beliefs/service/reading.js';
import type { StoredBelief, StoredStatement } from '../../beliefs/store/nodes.js';
import { type Neighbourhood, neighbourhoods } from '../../beliefs/store/neighbourhoods.js';
import { scoringGraphOf } from '../../beliefs/store/scoring-graph.js';
import { talliedStatements } from '../../beliefs/store/scoring.js';
import { byId, compareText, required } from '../../common/collections.js';
import { notFound } from '../../common/errors.js';
import { reachable } from '../../common/graph.js';
import { limitExceeded } from '../../common/limits.js';
import { checkFirst } from '../../common/paging.js';
import { denoised } from '../../common/rounding.js';
import type { Steps } from '../../common/steps.js';
import { validate } from '../../common/validation.js';
import type { View } from '../../neo4j/view.js';
import { type Share, standingShares, strengthShares } from '../core/attribution.js';
import { type Breakpoint, breakpointOf, type Direction } from '../core/breakpoint.js';
import { type Crux, standingCruxes, strengthCruxes } from '../core/cruxes.js';
import { STEPS } from '../core/evaluate.js';
import { type Interval, intervalOf } from '../core/interval.js';
import { type Cast, play, type Scenario, scenarioInput } from '../core/scenario.js';
import type { Scene } from '../core/scene.js';
import { summarize, type VerdictSummary } from '../core/verdict.js';
import { beneathEach, opinionsIn, sceneOf, type StoredStaged } from '../store/scenes.js';
import { paced } from './pacing.js';

type StoredScene = Scene<StoredStaged>;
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

export interface Outcome extends BeliefScores {
  moved: (first: number) => Promise<Moved[]>;
}

/** The statements beneath a belief are read once, however many questions a request asks of it. */
async function sceneFor({ reader }: Call, beliefId: string): Promise<StoredScene> {
  const beneath = await reader.require(beneathEach, beliefId);
  if (beneath === 'tooLarge')
    throw limitExceeded('explainStatements', 'What lies beneath the beliefs to be explained');
  function* cutting(statements: Neighbourhood[]): Steps<StoredScene> {
    yield statements.length * STEPS.perTrial;
    return sceneOf(beliefId, statements);
  }
  const scene = await paced(reader, cutting(beneath));
  return scene.statements.has(beliefId) ? scene : Promise.reject(notFound('belief', beliefId));
}

async function explain<Value>(
  call: Call,
  beliefId: string,
  question: (scene: StoredScene) => Steps<Value>,
): Promise<Value> {
  return paced(call.reader, question(await sceneFor(call, beliefId)));
}

/** An id in a scenario means what it would in a mutation: a held statement is unknown, and a merged one its survivor. */
async function castOf(
  call: Call,
  { add = [], change = [], remove = [], suppose = [] }: Scenario,
): Promise<Cast> {
  const named = [...add.map(({ toId }) => toId), ...[...change, ...suppose].map(({ id }) => id), ...remove];
  const ids = new Map(
    await Promise.all(named.map(async (id) => [id, (await findStatement(call, id))?.id] as const)),
  );
  const changed = await talliedStatements(
    call.reader,
    change.flatMap(({ id }) => ids.get(id) ?? []),
  );
  const records = new Map(changed.map((each) => [each.record.id, each]));
  return { idOf: (given) => ids.get(given), recordOf: (id) => required(records, id) };
}

/** What the caller sees of a scene: nothing that is hidden, nor what hangs only on that. */
async function seenOf(call: Call, { topId, statements, links }: StoredScene): Promise<Seen> {
  const heldIds = [...statements.values()].filter(({ held }) => held).map(({ id }) => id);
  if (heldIds.length === 0) return statements;
  const shown = byId(await findStatements(call, heldIds));
  const hidden = new Set(heldIds.filter((id) => !shown.has(id)));
  return reachable([topId], downwards(links.filter(({ fromId }) => !hidden.has(fromId))));
}

async function mostMoved(
  call: Call,
  { statements }: StoredScene,
  seen: Seen,
  scores: ScoredGraph,
  first: number,
): Promise<Moved[]> {
  const moves = [...seen.keys()].flatMap((id) => {
    const [figures, { own: stored }] = [scores.get(id), required(statements, id)];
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
  return Promise.all(most.map(async (move) => ({ ...move, statement: await getStatement(call, move.id) })));
}

export async function readOutcome(call: Call, beliefId: string, unchecked: unknown): Promise<Outcome> {
  const scenario = validate(scenarioInput, unchecked, 'scenario');
  const cast = await castOf(call, scenario);
  const scene = await sceneFor(call, beliefId);
  const seen = await seenOf(call, scene);
  const idOf: Cast['idOf'] = (given) => [cast.idOf(given)].find((id) => id !== undefined && seen.has(id));
  const scores = await paced(call.reader, play(scene, scenario, { ...cast, idOf }, call.reader.now));
  // A belief's weighted score is its conclusion score.
  const { rank, standing, strength } = required(scores, beliefId);
  return {
    standing,
    conclusionScore: rank.weightedScore,
    strength,
    moved: (first) => mostMoved(call, scene, seen, scores, checkFirst(first)),
  };
}

export function readCruxes(
  call: Call,
  beliefId: string,
  basis: GradualBasis,
  first: number,
): Promise<Crux[]> {
  checkFirst(first);
  const cruxesOf = basis === 'STANDING' ? standingCruxes : strengthCruxes;
  return explain(call, beliefId, (scene) => cruxesOf(scene, first, call.reader.now));
}

export function readBreakpoint(
  call: Call,
  beliefId: string,
  direction: Direction,
  basis: ScoreBasis,
): Promise<Breakpoint | undefined> {
  return explain(call, beliefId, (scene) => breakpointOf(scene, direction, basis, call.reader.now));
}

export async function readInterval(call: Call, belief: StoredBelief, basis: ScoreBasis): Promise<Interval> {
  if ((basis === 'STANDING' ? belief.reasonCount : belief.countedReasons) === 0) return { low: 0, high: 100 };
  const scene = await sceneFor(call, belief.id);
  const opinions = await opinionsIn(call.reader, scene);
  return paced(call.reader, intervalOf(scene, opinions, basis, scoreOn(basis, belief), call.reader.now));
}

/** The belief with its direct reasons, which keep their stored scores. */
async function withDirectReasons(view: View, beliefId: string): Promise<Vertex> {
  const vertices = verticesOf(await scoringGraphOf(view, await neighbourhoods(view, [beliefId])));
  return vertices.get(beliefId) ?? Promise.reject(notFound('belief', beliefId));
}

export async function readShares(
  { reader }: Call,
  beliefId: string,
  basis: GradualBasis,
  first: number,
): Promise<Share[]> {
  checkFirst(first);
  const sharesOf = basis === 'STANDING' ? standingShares : strengthShares;
  return (await paced(reader, sharesOf(await withDirectReasons(reader, beliefId), reader.now))).slice(
    0,
    first,
  );
}

async function summaryOf(view: View, beliefId: string): Promise<VerdictSummary> {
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

async function summariesOf(view: View, ids: readonly string[]): Promise<Map<string, VerdictSummary>> {
  return new Map(await Promise.all(ids.map(async (id) => [id, await summaryOf(view, id)] as const)));
}

export function readSummary({ reader }: Call, beliefId: string): Promise<VerdictSummary> {
  return reader.require(summariesOf, beliefId);
}
